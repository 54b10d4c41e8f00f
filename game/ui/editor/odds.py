"""How hard the level is at each difficulty: the robot's time, and how often the bots beat it."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from random import Random
from typing import Final, NamedTuple

from game.kernels.engines import engine_for
from game.kernels.kernel import interpreted
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_make_course
from game.race.bots import BOTS, raced
from game.race.course.course import Course
from game.race.course.difficulty import DIFFICULTIES
from game.race.make_course import make_course
from game.race.medals import near_par
from game.race.route_running import Dice
from game.system.background import Background
from game.ui.loading_jobs import Progress

RACES: Final = 100
_MOST_RACED_TILES = 101 * 101
_RACES_A_PLAN = 10  # Finding a place for a block takes far longer than a race.
_REST_SECONDS = 0.3


class Odds(NamedTuple):
    deadline: int
    par_medal: int
    wins: tuple[int, ...] = ()
    """The races won, out of `RACES`, by each bot that has raced so far."""


def bots_for(blocks: int) -> tuple[str, str]:
    """The two bots whose odds are shown. Without blocks `trapper` plays like `human`, so `perfect` replaces it."""
    return "human", "trapper" if blocks else "perfect"


def study_odds(level: Level, progress: Progress) -> Iterator[tuple[str, Odds]]:
    """Yield each difficulty's times first, as they are quick, and then yield it again as each bot's wins come in."""
    found = {}
    for difficulty in DIFFICULTIES:
        found[difficulty] = progress.on_second_core(_times, level, difficulty)
        yield difficulty, found[difficulty][1]
    for bot in bots_for(level.blocks):
        for difficulty, (course, odds) in found.items():
            if course:
                found[difficulty] = course, odds._replace(wins=(*odds.wins, _wins(bot, course, progress)))
                yield difficulty, found[difficulty][1]


def _times(level: Level, difficulty: str) -> tuple[Course | None, Odds]:
    """The course, or None if it is too large to race bots on, and the odds with only the times filled in."""
    course = make_course(level, difficulty, engine=engine_for(seconds_to_make_course(level.maze, level.rivals)))
    to_race = replace(course, engine=interpreted) if level.maze.tiles.size <= _MOST_RACED_TILES else None
    return to_race, Odds(course.deadline, near_par(course))


def _wins(bot: str, course: Course, progress: Progress) -> int:
    # The perfect bot uses no randomness, so one race is enough.
    dice, wins, races = Dice(Random(0)), 0, 1 if bot == "perfect" else RACES
    for _ in range(0, races, _RACES_A_PLAN):
        more, dice = progress.on_second_core(_wins_by_one_plan, bot, course, dice, min(races, _RACES_A_PLAN))
        wins += more
    return wins * RACES // races


def _wins_by_one_plan(bot: str, course: Course, dice: Dice, races: int) -> tuple[int, Dice]:
    made = BOTS[bot](course, dice.chance, ())
    return sum(bool(raced(course, made, dice).state.winners) for _ in range(races)), dice


class OddsTable:
    """The odds at each difficulty, worked out in the background once the level has been left alone for a moment."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self.rows: dict[str, Odds] = {}
        self._found: dict[str, Odds] = {}
        """Written by the job's thread."""
        self._level: Level | None = None
        self._job: Future[None] | None = None
        self._progress, self._rested = Progress(), 0.0

    @property
    def complete(self) -> bool:
        return bool(self._job and self._job.done()) and self.rows == self._found

    def update(self, level: Level | None, seconds: float) -> bool:
        """`level` is None while it cannot be raced. Returns whether there is anything new to show."""
        if level is not self._level:
            self.stop()
            self._level, self._found, self._rested = level, {}, 0.0
        self._rested += seconds
        if level and not self._job and self._rested >= _REST_SECONDS:
            self._progress = progress = Progress()
            found = self._found
            self._job = self._background.start(lambda: found.update(study_odds(level, progress)))
        elif self._job and self._job.done():
            self._job.result()
        before, self.rows = self.rows, self._found.copy()
        return self.rows != before

    def stop(self) -> None:
        """Cancel the background job. It starts again from the beginning at the next `update`."""
        self._progress.cancel()
        self._job = None
