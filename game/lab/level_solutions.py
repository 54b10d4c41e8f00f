"""Solving a level in the time allowed, for `check`, the editor and the API.

Each answers for `normal`, or the level's own speed. Times are the processor's, so that a busy machine answers alike.
"""

from math import perm
from time import process_time
from typing import Final

from game.kernels.engines import already_loaded, engine_for, fastest
from game.kernels.kernel import Engine, interpreted
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_make_course
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import free_tiles
from game.race.solver.level_grades import LevelSolution, after_so_many, solve_course

SOLVED_AT: Final = "normal"
SECONDS_TO_SOLVE: Final = 10.0
_BRIEF_SECONDS: Final = 1.5
_SECONDS_A_PLACING: Final = 0.002
"""Interpreted, and roughly."""


def needs_solving(level: Level) -> bool:
    """Whether there is anything to solve. In any other level, the robot is paced so that running wins."""
    return bool(level.blocks or level.speed)


def solve_in_time(level: Level, seconds: float = SECONDS_TO_SOLVE) -> LevelSolution:
    """A level that looks easy is tried briefly first, which may spare the wait for Numba."""
    if _SECONDS_A_PLACING * perm(int(free_tiles(level.maze).sum()), level.blocks) < _BRIEF_SECONDS:
        brief = solve_briefly(level, min(seconds, _BRIEF_SECONDS))
        seconds -= _BRIEF_SECONDS
        if brief.cut_short_by != "time" or seconds < _BRIEF_SECONDS:
            return brief
    return solve_at_length(level, seconds)


def solve_briefly(level: Level, seconds: float = _BRIEF_SECONDS) -> LevelSolution:
    """It loads Numba only for a level so large that a race on it would too."""
    engine = engine_for(seconds_to_make_course(level.maze, level.rivals), otherwise=already_loaded())
    return _solve(level, engine, seconds)


def solve_at_length(level: Level, seconds: float = SECONDS_TO_SOLVE) -> LevelSolution:
    return _solve(level, fastest(), seconds)


def _solve(level: Level, engine: Engine, seconds: float) -> LevelSolution:
    course = make_course(level, SOLVED_AT, engine=engine)
    if engine is not interpreted:
        solve_course(course, after_so_many(1))  # Any compiling is done now, and is not counted.
    began = process_time()
    return solve_course(course, lambda: process_time() - began > seconds)
