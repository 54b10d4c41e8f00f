"""What a walker's process is held to, and how it is heard, whatever its language."""

import signal
import sys
from contextlib import suppress
from typing import Final

from game.errors import printable
from game.language import tr
from game.maze.walkers.prints_and_marks import Listener
from game.maze.walkers.user_walker import WalkerTimeoutError
from game.user_code.time_limit import TooSlowError

POLL_SECONDS: Final = 0.05


class Echo(Listener):
    def printed(self, steps: int, line: str) -> None:
        with suppress(OSError):
            print(printable(line), file=sys.stderr)


class Stopwatch:
    """Looks are counted in place of time, so a process that was suspended is not charged for it."""

    def __init__(self, name: str, for_a_move: float, for_the_walk: float, grace: float = 0.0) -> None:
        """In its `grace` after a limit, the walker's own process may still say on which line it was."""
        self._name, self._for_a_move, self._for_the_walk, self._grace = name, for_a_move, for_the_walk, grace
        self._steps, self._moving, self._walking = 0, 0.0, 0.0

    def look(self, steps: int) -> WalkerTimeoutError | None:
        """To be called every `POLL_SECONDS`."""
        moved = steps != self._steps
        self._steps, self._moving = steps, 0.0 if moved else self._moving + POLL_SECONDS
        self._walking += POLL_SECONDS
        if self._moving > self._for_a_move + self._grace:
            return TooSlowError(self._name, self._for_a_move)
        if self._walking > self._for_the_walk + (0 if moved else self._grace):
            return WalkerTimeoutError(
                tr(
                    "The walker {name} was stopped at the time limit of {for_the_walk} s for one maze.",
                    name=self._name,
                    for_the_walk=f"{self._for_the_walk:g}",
                )
            )
        return None


def describe_status(status: int | None) -> str:
    """An exit status as a number, or as the name of a signal."""
    with suppress(ValueError):
        return signal.Signals(-(status or 0)).name
    return str(status)
