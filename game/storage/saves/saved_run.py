"""The Arcade run that the player has put down, to be taken up later."""

from typing import Final

from msgspec import Struct

from game.modes.arcade.run import FULL_BANK, Run
from game.modes.arcade.runners import RUNNERS
from game.storage.files.versioned_json import Versioned

_MOST_COUNTED: Final = 10**15
"""Far beyond any run, since a run that is being saved is checked too."""
_MOST_STEPS: Final = 10**9
"""Lower, because a heat's number is multiplied into the index of its maze."""


class RunInHand(Struct):
    id: str
    """The run's name in the top ten."""
    run: Run

    def __post_init__(self) -> None:
        run = self.run
        counts = run.step - 1, run.lost, run.score, run.streak, run.meter, run.offers_made, *run.tally.values()
        if run.runner not in RUNNERS or not all(0 <= count < _MOST_COUNTED for count in counts):
            raise ValueError("not a run that could have been played")
        if not (run.lives and 0 <= run.bank <= FULL_BANK and run.step <= _MOST_STEPS):
            raise ValueError("not a run that could go on")


class SavedRun(Versioned, kw_only=True):
    in_hand: RunInHand | None = None
