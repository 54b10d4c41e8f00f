"""The searches that come before a race, as a part of a background job."""

import numpy as np

from game.lab.engines import seconds_to_solve
from game.maze.grid import KEY
from game.maze.kernel import Engine
from game.maze.level import Level
from game.maze.walkers import Walker
from game.race.course import USUAL_RIVAL, Course, plan
from game.ui.progress import Progress


def search_engine(level: Level, progress: Progress, walker: Walker | None = None) -> Engine:
    """The best route takes one search from the start, and one from each key."""
    tiles = level.maze.tiles
    searches = int(np.count_nonzero(tiles == KEY)) * seconds_to_solve(tiles.size, ())
    return progress.engine(searches + seconds_to_solve(tiles.size, [walker or level.rival or USUAL_RIVAL]))


def plan_course(
    level: Level, difficulty: str, progress: Progress, walker: Walker | None = None, seed: int = 0
) -> Course:
    progress.begin("Finding the best route and the robot's")
    return plan(level, difficulty, walker, seed, search_engine(level, progress, walker))
