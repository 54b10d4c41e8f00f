"""Grading walkers on the same mazes. Whatever one of them does is its own result."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from game.errors import InputError
from game.kernels.engines import adaptive
from game.lab.grading.submissions import Submission
from game.language import tr
from game.maze.grid import Maze
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.prints_and_marks import Listener
from game.maze.walkers.user_walker import OwnWalker, WalkerTimeoutError
from game.maze.walkers.walking import Walker, describe_fault, walk_to_fault
from game.user_code.finding import RUN, file_and_name, find_walker
from game.user_code.python_in_a_process import WalkerInProcess
from game.user_code.time_limit import TooSlowError, seconds_for_a_move

# A walker that keeps running out of time forfeits its other mazes, or one endless loop would take hours.
MOST_TIMEOUTS_IN_A_ROW: Final = 3
MOST_TIMEOUTS: Final = 10

_SECONDS_A_MAZE: Final = 5
_TILES_A_SECOND: Final = 500
_MAZES_TO_LOAD: Final = 3


class Exercise(NamedTuple):
    maze: Maze
    shortest: int
    arguments: Sequence[str]
    """What names it on a command line."""


@dataclass(frozen=True)
class Standing:
    walker: str
    rank: int
    score: float
    """The mean of shortest over steps, with 0 for a maze that it did not escape."""
    mazes: int
    escaped: int
    crashed: int
    timed_out: int
    forfeited: int
    """Those of the `timed_out` that it was not given."""
    cause: str | None = None
    """Of its first fault."""
    command: Sequence[str] | None = None
    """Shows that fault, or else the first maze that it did not escape."""


class Tournament:
    def __init__(
        self,
        exercises: Sequence[Exercise],
        seed: int,
        seconds: float | None,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        """`seconds` is for each maze. By default it grows with the largest."""
        self._exercises, self._seed, self._progress = exercises, seed, progress
        tiles = max(exercise.maze.tiles.size for exercise in exercises)
        self._seconds = _SECONDS_A_MAZE + tiles // _TILES_A_SECOND if seconds is None else seconds or math.inf
        self._for_a_move = min(seconds_for_a_move(), self._seconds)
        self._walking: list[OwnWalker] = []
        self._cancelled = threading.Event()

    def rank(self, submissions: Sequence[Submission], jobs: int) -> list[Standing]:
        """Best first. Each thread only waits on one submission's process."""
        standings = []
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for standing in pool.map(self._grade, submissions):
                    standings.append(standing)
                    if self._progress:
                        self._progress(len(standings))
            finally:
                self._cancelled.set()
                pool.shutdown(wait=False, cancel_futures=True)
                for walker in self._walking:
                    walker.close()
        standings.sort(key=lambda standing: (-standing.score, standing.walker))
        return [replace(each, rank=1 + sum(other.score > each.score for other in standings)) for each in standings]

    def _grade(self, submission: Submission) -> Standing:
        count = len(self._exercises)
        try:
            walker = self._load(submission)
        except InputError as error:
            if isinstance(error, TooSlowError):
                error.setting = "--seconds"
            timed_out = count if isinstance(error, WalkerTimeoutError) else 0
            command = self._command(submission, self._exercises[0])
            return Standing(submission.name, 0, 0.0, count, 0, count - timed_out, timed_out, 0, str(error), command)
        try:
            return self._walk_all(submission, walker)
        finally:
            if isinstance(walker, OwnWalker):
                walker.close()

    def _load(self, submission: Submission) -> Walker:
        name, typed = submission
        if typed is None:
            raise InputError(
                tr("{name} holds nothing that can be run. Compile it, or ask for a Python file.", name=name)
            )
        if typed in WALKERS or typed.startswith(RUN):
            walker = find_walker(typed)
        else:
            to_load = _MAZES_TO_LOAD * self._seconds
            walker = WalkerInProcess.quiet(name, *file_and_name(typed), self._for_a_move, to_load)
        if isinstance(walker, OwnWalker):
            walker = replace(walker, name=name)
            self._walking.append(walker)
        if isinstance(walker, WalkerInProcess):
            walker.load()
        return walker

    def _walk_all(self, submission: Submission, walker: Walker) -> Standing:
        verdicts, scores, in_a_row = Counter[str](), [], 0
        cause, shown = None, None
        for exercise in self._exercises:
            if self._cancelled.is_set() or in_a_row == MOST_TIMEOUTS_IN_A_ROW or verdicts["timed-out"] == MOST_TIMEOUTS:
                break
            walked = walk_to_fault(exercise.maze, walker, self._seed, adaptive, Listener(), self._seconds)
            verdicts[walked.verdict] += 1
            in_a_row = in_a_row + 1 if walked.verdict == "timed-out" else 0
            if walked.verdict == "escaped":
                scores.append(exercise.shortest / walked.steps)
            elif walked.fault and not cause:
                if isinstance(walked.fault, TooSlowError) and self._seconds <= seconds_for_a_move():
                    walked.fault.setting = "--seconds"
                cause, shown = describe_fault(exercise.maze, walked), exercise
            else:
                shown = shown or exercise
        count = len(self._exercises)
        forfeited = count - verdicts.total()
        return Standing(
            walker=submission.name,
            rank=0,
            score=round(math.fsum(scores) / count, 12),
            mazes=count,
            escaped=len(scores),
            crashed=verdicts["crashed"],
            timed_out=verdicts["timed-out"] + forfeited,
            forfeited=forfeited,
            cause=cause,
            command=self._command(submission, shown) if shown else None,
        )

    def _command(self, submission: Submission, exercise: Exercise) -> list[str] | None:
        if not submission.walker:
            return None
        return ["mazerace", "watch", *exercise.arguments, "--seed", str(self._seed), "--walker", submission.walker]
