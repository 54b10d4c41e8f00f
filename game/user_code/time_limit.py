"""Stopping users' code that takes too long. A call only notes that it is running, and one thread watches them all."""

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sized
from dataclasses import dataclass
from functools import cache
from itertools import count
from types import FrameType
from typing import Final, TypeVar

from game.errors import InputError
from game.language import tr
from game.maze.walkers.user_walker import WalkerTimeoutError

Argument = TypeVar("Argument")
Result = TypeVar("Result")

LIMIT_VARIABLE: Final = "MAZERACE_MOVE_SECONDS"
_USUAL_SECONDS: Final = "10"
_LOOK_SECONDS: Final = 0.1
_SECONDS_TO_TIDY_UP: Final = 0.5
CLOCK_MULTIPLE: Final = 10
"""Limits are in processor time. So that everything ends, the clock may run for only this many times as long."""
_IDLE_SHARE: Final = 0.02
_WAKE: Final = getattr(signal, "SIGURG", None)
"""The signal that interrupts a sleep or a read. It is ignored by default, and hardly any program has a use for it."""

_running: dict[object, tuple[int, float, Sized]] = {}
"""For each call under way, its thread, its limit, and what grows as it makes progress."""


class OutOfTime(BaseException):
    """Raised inside the slow code. It is no `Exception`, so that the code is unlikely to catch it."""


class _StillOutOfTime(OutOfTime):
    """Sent to code that swallowed `OutOfTime` with a bare `except`. It raises again inside that `except` clause."""

    def __init__(self) -> None:
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not call_within.__code__:
            sys.settrace(lambda *_: None)  # Python turns tracing off again when a tracer raises.
            frame.f_trace, frame = _raise_at_line, frame.f_back


def _raise_at_line(_frame: FrameType, event: str, _argument: object) -> None:
    if event == "line":
        raise OutOfTime


def seconds_for_a_move() -> float:
    text = os.environ.get(LIMIT_VARIABLE) or _USUAL_SECONDS
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds >= 0:
        raise InputError(
            tr(
                "{limit_variable} cannot be {text}. Give seconds, such as 2.5, or 0 for no limit.",
                limit_variable=LIMIT_VARIABLE,
                text=repr(text),
            )
        )
    return seconds or math.inf


def seconds_charged(processor: float, clock: float) -> float:
    """What counts against the limit for a move, so that a busy machine does not make a walker too slow.

    A walker that hardly uses the processor is asleep, or waits for input that will never come. It is charged the clock.
    """
    return clock if processor < _IDLE_SHARE * clock else max(min(processor, clock), clock / CLOCK_MULTIPLE)


def call_within(
    seconds: float, function: Callable[[Argument], Result], argument: Argument, progress: Sized = ()
) -> Result:
    """`function(argument)`, or `OutOfTime`. Calls may be nested, and made on any thread.

    The time starts again whenever `progress` grows, so one call can hold each move of a whole walk to the limit.
    """
    call = object()
    _running[call] = _watched(threading.get_ident()), seconds, progress
    try:
        return function(argument)
    finally:
        del _running[call]
        _deliver()  # An `OutOfTime` that was sent at the last moment must be raised here, and not in the caller.


@cache
def _watched(thread: int) -> int:
    if _WAKE and thread == threading.main_thread().ident and signal.getsignal(_WAKE) == signal.SIG_DFL:
        signal.signal(_WAKE, _deliver)
    _start_watching()
    return thread


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="time limit", daemon=True).start()


def _deliver(_signal: int = 0, _frame: object = None) -> None:
    """Entering any Python function is enough for a waiting exception to be raised."""


def _watch() -> None:
    """The clock is measured by counting looks, so a process that was suspended is not charged for the pause."""
    first_seen: dict[object, tuple[int, float]] = {}
    overdue_since: dict[object, int] = {}
    for look in count():
        time.sleep(_LOOK_SECONDS)
        processor = time.process_time()
        # A stretch is the part of a call since it last made progress.
        stretches = {(call, len(done)): (thread, limit) for call, (thread, limit, done) in _running.copy().items()}
        first_seen = {stretch: first_seen.get(stretch, (look, processor)) for stretch in stretches}
        overdue_since = {stretch: since for stretch, since in overdue_since.items() if stretch in stretches}
        for stretch, (thread, seconds) in stretches.items():
            first_look, processor_then = first_seen[stretch]
            charged = seconds_charged(processor - processor_then, (look - first_look) * _LOOK_SECONDS)
            if charged >= seconds or stretch in overdue_since:
                overdue = (look - overdue_since.setdefault(stretch, look)) * _LOOK_SECONDS
                _stop(stretch[0], thread, OutOfTime if overdue < _SECONDS_TO_TIDY_UP else _StillOutOfTime)


def _stop(call: object, thread: int, kind: type[OutOfTime]) -> None:
    import ctypes

    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
    target, error = ctypes.c_ulong(thread), ctypes.py_object(kind)
    if call in _running:  # Python switches threads only at calls and loops, so it cannot end before the next line.
        raise_in(target, error)
        if _WAKE and signal.getsignal(_WAKE) is _deliver and thread == threading.main_thread().ident:
            signal.pthread_kill(thread, _WAKE)


if hasattr(os, "register_at_fork"):  # Threads do not survive a fork.
    os.register_at_fork(after_in_child=_watched.cache_clear)
    os.register_at_fork(after_in_child=_start_watching.cache_clear)


@dataclass(eq=False)
class TooSlowError(WalkerTimeoutError):
    """One move, or the loading of its file, took too long."""

    name: str
    seconds: float
    line: str = ""
    setting: str = LIMIT_VARIABLE
    """What the user can change to allow more."""

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.name, self.seconds, self.line, self.setting)

    def __str__(self) -> str:
        return tr(
            "The walker {name} was stopped at the time limit of {seconds} s. If it is slow and not stuck in a "
            "loop, set {limit_variable} to allow more.{line}",
            name=self.name,
            seconds=f"{self.seconds:g}",
            limit_variable=self.setting,
            line=self.line,
        )
