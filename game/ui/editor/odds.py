"""How hard the level is at a difficulty: the robot's time, and how often the bots beat it."""

from dataclasses import replace
from random import Random
from typing import Final, NamedTuple

from game.kernels.engines import engine_for
from game.kernels.kernel import interpreted
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_make_course
from game.modes.bot_names import BOTS
from game.race.bots import raced
from game.race.course.course import Course
from game.race.human_model import Dice
from game.race.make_course import make_course
from game.race.medals import near_par
from game.ui.loading_jobs import Progress

RACES: Final = 100
_MOST_RACED_TILES = 101 * 101
_RACES_A_PLAN = 10  # Finding a place for a block takes far longer than a race.


class Odds(NamedTuple):
    deadline: int
    par_medal: int
    wins: tuple[int, ...] = ()
    """The races won, out of `RACES`, by each bot that has raced so far."""


def bots_for(blocks: int) -> tuple[str, str]:
    """The two bots whose odds are shown. Without blocks `trapper` plays like `human`, so `perfect` replaces it."""
    return "human", "trapper" if blocks else "perfect"


def course_and_times(level: Level, difficulty: str) -> tuple[Course | None, Odds]:
    """The course, or None if it is too large to race bots on, and the odds with only the times filled in."""
    course = make_course(level, difficulty, engine=engine_for(seconds_to_make_course(level.maze, level.rivals)))
    to_race = replace(course, engine=interpreted) if level.maze.tiles.size <= _MOST_RACED_TILES else None
    return to_race, Odds(course.deadline, near_par(course))


def races_won(bot: str, course: Course, progress: Progress) -> int:
    # The perfect bot uses no randomness, so one race is enough.
    dice, wins, races = Dice(Random(0)), 0, 1 if bot == "perfect" else RACES
    for _ in range(0, races, _RACES_A_PLAN):
        more, dice = progress.on_second_core(_wins_by_one_plan, bot, course, dice, min(races, _RACES_A_PLAN))
        wins += more
    return wins * RACES // races


def _wins_by_one_plan(bot: str, course: Course, dice: Dice, races: int) -> tuple[int, Dice]:
    made = BOTS[bot](course, dice.chance, ())
    return sum(bool(raced(course, made, dice).state.winners) for _ in range(races)), dice
