"""Progress and cancellation for slow background jobs, and the job that makes a race's course."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from game.kernels.engines import engine_for
from game.kernels.kernel import Engine, as_engine
from game.language import tr
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_line_up, seconds_to_make_course
from game.maze.walkers.walking import Walker
from game.race.course.course import Course
from game.race.make_course import make_course
from game.race.race import Race
from game.system import second_core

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
        """An engine for work that would take about `seconds` interpreted, which stops once the job is cancelled."""
        chosen = engine_for(seconds)

        @as_engine
        def cancellable(function: Callable[..., Any], /, *bound: object) -> Callable[..., Any]:
            self._stop_if_cancelled()
            return chosen(function, *bound)

        return cancellable

    def on_second_core(self, function: Callable[..., _Result], /, *arguments: object) -> _Result:
        """Call `function` in the second process. The function, its arguments and its result must pickle."""
        return second_core.call(partial(function, *arguments), lambda: self._cancelled)

    def _stop_if_cancelled(self) -> None:
        if self._cancelled:
            raise CancelledError


def plan_course(
    level: Level, difficulty: str, progress: Progress, walker: Walker | None = None, seed: int = 0
) -> Course:
    progress.begin(tr("Finding the best route and the robot's"))
    seconds = seconds_to_make_course(level.maze, [walker] if walker else level.rivals)
    course = make_course(level, difficulty, walker, seed, progress.engine(seconds))
    course = replace(course, engine=engine_for(max(seconds, seconds_to_line_up(course.steps_before_the_signal))))
    # Work out the head start, the breach and the exits now, so that the frame's thread does not have to.
    _ = Race(course), course.breach, course.maze.exits
    return course
