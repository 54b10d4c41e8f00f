"""Grading walkers on the same mazes. A fault in one of them costs the others nothing."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Final

from game.errors import InputError
from game.lab.grading.contestants import Contestant, GradingTerms, Trial, contestant_for
from game.lab.grading.exercises import Exercise
from game.lab.grading.mistakes import Clues, clues_in, diagnose
from game.lab.grading.submissions import Submission
from game.maze.walkers.user_walker import WalkerTimeoutError
from game.user_code.building import BuildError
from game.user_code.time_limit import TooSlowError

# A walker that keeps running out of time forfeits its other mazes, or one endless loop would take hours.
MOST_TIMEOUTS_IN_A_ROW: Final = 3
MOST_TIMEOUTS: Final = 10

_SECONDS_A_MAZE: Final = 5
_SECONDS_A_TRAIL: Final = 2
_TILES_A_SECOND: Final = 500


@dataclass(frozen=True)
class Standing:
    submission: Submission
    mazes: int
    live: int
    """How many of the mazes have a way out."""
    rank: int = 0
    score: float = 0.0
    """By a rule, the share of mazes matched. Otherwise the mean of shortest over steps, or 0 with no escape."""
    escaped: int = 0
    matched: int = 0
    live_matched: int = 0
    crashed: int = 0
    timed_out: int = 0
    forfeited: int = 0
    """How many of the `timed_out` mazes it was never given."""
    cause: str | None = None
    """Why it could not be run, or else its first fault."""
    first_failure: Exercise | None = None
    """The maze of that fault, or else the first that it got wrong."""
    smallest_failure: Trial | None = None
    mistakes: dict[str, int] = field(default_factory=dict)
    """Keys of `MISTAKES`, each with the mazes that it cost, the costliest first."""
    shown_mistake: str | None = None
    """The one that `smallest_failure` shows."""

    @property
    def diagnosis(self) -> str | None:
        return next(iter(self.mistakes), None)


def usual_seconds(exercises: Sequence[Exercise], *, trails: bool) -> int:
    """The limit for each maze, which grows with the largest."""
    tiles = max(exercise.maze.tiles.size for exercise in exercises)
    return (_SECONDS_A_TRAIL if trails else _SECONDS_A_MAZE) + tiles // _TILES_A_SECOND


@dataclass
class _Timeouts:
    in_a_row: int = 0
    in_all: int = 0

    def note(self, trial: Trial) -> None:
        was_stopped = isinstance(trial.fault, WalkerTimeoutError)
        self.in_a_row, self.in_all = self.in_a_row + 1 if was_stopped else 0, self.in_all + was_stopped

    @property
    def are_too_many(self) -> bool:
        return self.in_a_row >= MOST_TIMEOUTS_IN_A_ROW or self.in_all >= MOST_TIMEOUTS


class _Scorecard:
    """Adds up one submission's trials. It keeps only those that will be shown, since there may be 100,000."""

    def __init__(self, rule: str | None) -> None:
        self._rule, self._scores, self._counts = rule, list[float](), Counter[str]()
        self._wrong = Counter[Clues]()
        self._first: Trial | None = None
        self._smallest: Trial | None = None

    def add(self, trial: Trial) -> None:
        exercise, timed_out = trial.exercise, isinstance(trial.fault, WalkerTimeoutError)
        self._counts.update(
            tried=1,
            escaped=trial.escaped,
            matched=trial.matched,
            live_matched=trial.matched and exercise.shortest > 0,
            timed_out=timed_out,
            crashed=bool(trial.fault) and not timed_out,
        )
        if trial.matched if self._rule else trial.escaped:
            self._scores.append(1 if self._rule else exercise.shortest / len(trial.route))
            return
        if self._rule:
            self._wrong[clues_in(trial, self._rule)] += 1
        if not self._first or (trial.fault and not self._first.fault):
            self._first = trial
        self._smallest = min(self._smallest or trial, trial, key=_size)

    def filled_in(self, blank: Standing) -> Standing:
        counts, forfeited = self._counts, blank.mazes - self._counts["tried"]
        blamed, mistakes = diagnose(self._wrong), Counter[str]()
        for clues, mazes in self._wrong.items():
            mistakes[blamed[clues]] += mazes
        return replace(
            blank,
            score=round(math.fsum(self._scores) / blank.mazes, 12),
            escaped=int(counts["escaped"]),
            matched=int(counts["matched"]),
            live_matched=int(counts["live_matched"]),
            crashed=int(counts["crashed"]),
            timed_out=counts["timed_out"] + forfeited,
            forfeited=forfeited,
            cause=(self._first.cause or None) if self._first else None,
            first_failure=self._first.exercise if self._first else None,
            smallest_failure=self._smallest,
            mistakes=dict(mistakes.most_common()),
            shown_mistake=blamed[clues_in(self._smallest, self._rule)] if self._smallest and self._rule else None,
        )


def _size(trial: Trial) -> tuple[int, int]:
    """Of two mazes with as many tiles, the one with the shorter route is the easier to follow."""
    exercise = trial.exercise
    return exercise.maze.tiles.size, exercise.shortest if exercise.expected is None else len(exercise.expected)


class Tournament:
    def __init__(
        self,
        exercises: Sequence[Exercise],
        terms: GradingTerms,
        rule: str | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        """With a `rule`, which is a walker's name, each exercise must hold its route."""
        self._exercises, self._terms, self._rule, self._progress = exercises, terms, rule, progress
        self._live = sum(exercise.shortest > 0 for exercise in exercises)
        self._playing: set[Contestant] = set()
        self._cancelled = threading.Event()

    def rank(self, submissions: Sequence[Submission], jobs: int) -> list[Standing]:
        """Best first. Threads are enough, because each only waits on one submission's process."""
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
                for contestant in self._playing.copy():
                    contestant.close()
        standings.sort(key=lambda standing: (-standing.score, standing.submission.name))
        return [replace(each, rank=1 + sum(other.score > each.score for other in standings)) for each in standings]

    def _grade(self, submission: Submission) -> Standing:
        blank, contestant = (
            Standing(submission, len(self._exercises), self._live),
            contestant_for(submission, self._terms),
        )
        self._playing.add(contestant)
        try:
            contestant.load()
        except InputError as error:
            return self._not_run(blank, error)
        else:
            return self._play(contestant).filled_in(blank)
        finally:
            contestant.close()
            self._playing.discard(contestant)

    def _not_run(self, blank: Standing, error: InputError) -> Standing:
        if isinstance(error, TooSlowError):
            error.setting = "--seconds"
        timed_out = blank.mazes if isinstance(error, WalkerTimeoutError) else 0
        mistake = "compile-error" if isinstance(error, BuildError) else "not-run"
        return replace(
            blank,
            crashed=blank.mazes - timed_out,
            timed_out=timed_out,
            cause=str(error),
            first_failure=self._exercises[0],
            mistakes={mistake: blank.mazes},
            shown_mistake=mistake,
        )

    def _play(self, contestant: Contestant) -> _Scorecard:
        """Dead mazes are forfeited apart from live ones, so a walker that never stops in them loses only those."""
        card, in_live, in_dead = _Scorecard(self._rule), _Timeouts(), _Timeouts()
        for exercise in self._exercises:
            if self._cancelled.is_set() or in_live.are_too_many:
                break
            timeouts = in_live if exercise.shortest else in_dead
            if not timeouts.are_too_many:
                card.add(trial := contestant.attempt(exercise))
                timeouts.note(trial)
        return card
