"""Solving a level in the time allowed, for `check`, the editor and the API."""

from math import perm
from time import process_time
from typing import Final

from game.kernels.engines import already_loaded, engine_for
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_make_course
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import free_tiles
from game.race.solver.whole_level import LevelSolution, after_so_many, solve_course

SECONDS_TO_SOLVE: Final = 10.0
_SECONDS_A_PLACING: Final = 0.002
"""Interpreted, and roughly."""


def solve_in_time(level: Level, seconds: float = SECONDS_TO_SOLVE) -> LevelSolution:
    """At `normal`, or the level's own speed. `seconds` is processor time, so a busy machine answers alike."""
    tiles = int(free_tiles(level.maze).sum())
    work = seconds_to_make_course(level.maze, level.rivals) + _SECONDS_A_PLACING * perm(tiles, level.blocks)
    course = make_course(level, "normal", engine=engine_for(min(work, seconds), otherwise=already_loaded()))
    solve_course(course, after_so_many(1))  # Any compiling is done now, and is not counted.
    began = process_time()
    return solve_course(course, lambda: process_time() - began > seconds)
