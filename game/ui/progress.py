"""How a slow job says what it is doing, and learns that it is no longer wanted."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, TypeVar

from game.lab import second_core
from game.lab.engines import engine_for
from game.maze.kernel import Engine, as_engine

_Result = TypeVar("_Result")


class Progress:
    """The job's thread writes `stage`, and the frame's thread reads it."""

    def __init__(self, stage: str = "") -> None:
        self.stage = stage
        self._cancelled = False

    def begin(self, stage: str) -> None:
        self._stop_if_cancelled()
        self.stage = stage

    def cancel(self) -> None:
        """A thread cannot be stopped from outside, so the job ends at its next stage or kernel."""
        self._cancelled = True

    def engine(self, seconds: float) -> Engine:
        """For work that would take about `seconds` interpreted."""
        chosen = engine_for(seconds)

        @as_engine
        def cancellable(function: Callable[..., Any], /, *bound: object) -> Callable[..., Any]:
            self._stop_if_cancelled()
            return chosen(function, *bound)

        return cancellable

    def on_second_core(self, function: Callable[..., _Result], /, *arguments: object) -> _Result:
        """The function, its arguments and its result must pickle."""
        return second_core.call(partial(function, *arguments), lambda: self._cancelled)

    def _stop_if_cancelled(self) -> None:
        if self._cancelled:
            raise CancelledError
