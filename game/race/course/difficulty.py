"""How much time each difficulty gives the player."""

from typing import Final

from game.errors import InputError
from game.language import tr

# The rival finishes at these multiples of par. They are set so that the `human` bot wins about 99, 90, 55 and 15
# random races in 100.
PAR_MULTIPLES: Final = {"easy": 3.0, "normal": 2.6, "hard": 2.13, "expert": 1.75}
DIFFICULTIES: Final = tuple(PAR_MULTIPLES)


def par_multiple(difficulty: str, pace: float | None = None) -> float:
    """A level's `pace` replaces the multiple at `normal`, and the others scale with it, but never below par."""
    if difficulty not in PAR_MULTIPLES:
        raise InputError(
            tr(
                "there is no difficulty called {difficulty}; choose from {names}",
                difficulty=repr(difficulty),
                names=", ".join(DIFFICULTIES),
            )
        )
    scale = 1.0 if pace is None else pace / PAR_MULTIPLES["normal"]
    return max(1.0, PAR_MULTIPLES[difficulty] * scale)
