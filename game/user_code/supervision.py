"""The limits on a walker's process, and the faults that it can end with, whatever its language."""

import signal
import sys
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Final

from game.errors import printable
from game.language import tr
from game.maze.walkers.prints_and_marks import LONGEST_LINE, Listener
from game.maze.walkers.user_walker import WalkerError, WalkerTimeoutError
from game.user_code.time_limit import CLOCK_MULTIPLE, TooSlowError, seconds_charged

if TYPE_CHECKING:
    import psutil

POLL_SECONDS: Final = 0.05
MOST_PRINTED_MEGABYTES: Final = 16
_LINES_QUOTED: Final = 4
# Python and Java end with status 1 after an exception that nothing caught, as a program may also choose to.
_PYTHON_EXCEPTION: Final = "Traceback (most recent", "SyntaxError", "IndentationError", "TabError"
_JAVA_EXCEPTION: Final = "Exception in thread"
_READINGS_BETWEEN_SEARCHES: Final = 10
"""Finding a process's descendants means listing every process, which is slow."""


class Echo(Listener):
    def printed(self, steps: int, line: str) -> None:
        with suppress(OSError):
            print(printable(line), file=sys.stderr)


class _ProcessorTime:
    """The seconds that a process and its descendants have used."""

    def __init__(self, pid: int) -> None:
        self._pid, self._readings, self._seconds = pid, 0, 0.0
        self._family: list[psutil.Process] = []

    def read(self) -> float:
        import psutil  # Slow to import, and few runs start a user's program.

        self._readings += 1
        with suppress(psutil.Error):
            self._family = self._family or [psutil.Process(self._pid)]
            if self._readings % _READINGS_BETWEEN_SEARCHES == 0:
                self._family[1:] = self._family[0].children(recursive=True)
        seconds = 0.0
        for process in self._family:
            with suppress(psutil.Error):
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
        self._seconds = max(self._seconds, seconds)  # The time of a descendant that has ended may be lost.
        return self._seconds


class Stopwatch:
    """Holds a process to its limits, which are in processor time.

    The clock is measured by counting looks, so a process that was suspended is not charged for the pause.
    """

    def __init__(self, name: str, pid: int, for_a_move: float, for_the_walk: float, grace: float = 0.0) -> None:
        """`grace` is extra time after a limit, in which a Python walker can report the line it is stuck on."""
        self._name, self._for_a_move, self._for_the_walk, self._grace = name, for_a_move, for_the_walk, grace
        self._processor, self._steps = _ProcessorTime(pid), 0
        self._move_clock = self._walk_clock = 0.0
        self._move_began = self._walk_began = 0.0
        """The process's processor time at those moments."""

    def look(self, steps: int) -> WalkerTimeoutError | None:
        """To be called every `POLL_SECONDS`."""
        used, moved = self._processor.read(), steps != self._steps
        if not self._walk_clock:
            self._move_began = self._walk_began = used
        self._move_clock += POLL_SECONDS
        self._walk_clock += POLL_SECONDS
        if moved:
            self._steps, self._move_began, self._move_clock = steps, used, 0.0
        if seconds_charged(used - self._move_began, self._move_clock) > self._for_a_move + self._grace:
            return TooSlowError(self._name, self._for_a_move)
        walking = max(used - self._walk_began, self._walk_clock / CLOCK_MULTIPLE)
        if walking > self._for_the_walk + (0 if moved else self._grace):
            return WalkerTimeoutError(
                tr(
                    "The walker {name} was stopped at the time limit of {for_the_walk} s for one maze.",
                    name=self._name,
                    for_the_walk=f"{self._for_the_walk:g}",
                )
            )
        return None


class ExitStatusError(WalkerError):
    """A program chose to end with a status other than 0, which some do to say that there is no way out."""


class LastWords:
    """The few lines of a program's standard error that best say why it ended."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=_LINES_QUOTED)
        self._shows_exception = self._in_java_trace = False

    def add(self, line: str) -> None:
        if line.startswith(_JAVA_EXCEPTION):  # Java names the error first, and its stack may be a thousand lines.
            self._lines.clear()
            self._shows_exception = self._in_java_trace = True
        self._shows_exception |= line.startswith(_PYTHON_EXCEPTION)
        if not (self._in_java_trace and len(self._lines) == _LINES_QUOTED):
            self._lines.append(line[:LONGEST_LINE])

    def fault(self, name: str, status: int) -> WalkerError:
        kind = ExitStatusError if 0 < status < 256 and not self._shows_exception else WalkerError
        return kind(
            tr(
                "The walker {name} ended with status {status}.{last_words}",
                name=name,
                status=describe_status(status),
                last_words="".join(f"\n  {line}" for line in self._lines),
            )
        )


class TooMuchOutputError(WalkerError):
    """It printed so much that it is probably in an endless loop."""


def printed_too_much(name: str) -> WalkerError:
    return TooMuchOutputError(
        tr(
            "The walker {name} printed over {most_printed_megabytes} MB in one maze.",
            name=name,
            most_printed_megabytes=MOST_PRINTED_MEGABYTES,
        )
    )


def describe_status(status: int | None) -> str:
    """An exit status as a number, or as the name of a signal."""
    with suppress(ValueError):
        return signal.Signals(-(status or 0)).name
    return str(status)
