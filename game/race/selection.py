"""Which generated mazes make good races."""

from collections.abc import Iterator
from itertools import count
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.maze.generators import Recipe
from game.maze.grid import Maze
from game.maze.kernel import Engine, interpreted
from game.maze.search import shortest_path
from game.maze.walkers import walk
from game.race.difficulty import PAR_MULTIPLES
from game.race.rival import TOP_SPEED

CLASSIC: Final = Recipe()

Steps = int | NDArray[np.int32]

_LEAST_DETOUR = 1.25
_MOST_DETOUR = TOP_SPEED * min(PAR_MULTIPLES.values())  # Any more needs a head start.
_PATIENCE_TILES = 3_000_000
_LEAST_PATIENCE = 20  # Two classic mazes in three are dead at any size, so a few in a row mean nothing.


def is_contest(walker_steps: Steps, shortest: Steps) -> np.bool_ | NDArray[np.bool_]:
    """Whether the walker wastes enough to be beaten on wits, and little enough to be followed by eye."""
    return np.logical_and(_LEAST_DETOUR * shortest <= walker_steps, walker_steps <= _MOST_DETOUR * shortest)


def race_mazes(
    seed: int, recipe: Recipe = CLASSIC, first: int = 0, engine: Engine = interpreted
) -> Iterator[tuple[int, Maze]]:
    """The mazes of a stream that are worth racing, with their indexes. Off the classic recipe, any way out will do."""
    patience = _LEAST_PATIENCE + _PATIENCE_TILES // max(recipe.rows * recipe.cols, CLASSIC.rows * CLASSIC.cols)
    last_found = first
    for index in count(first):
        maze = recipe.maze(seed, index, engine)
        if _is_classic_contest(maze) if recipe == CLASSIC else _has_way_out(recipe, maze, engine):
            last_found = index
            yield index, maze
        elif index - last_found > patience:
            raise InputError(f"{patience} mazes in a row had no way out; try a lower --walls")


def _has_way_out(recipe: Recipe, maze: Maze, engine: Engine) -> bool:
    """A carved maze always has. With both doors in the outer wall, a wall follower finds out sooner than a search."""
    return recipe.kind != "classic" or walk(maze, engine=engine).verdict == "escaped"


def _is_classic_contest(maze: Maze) -> bool:
    walked = walk(maze)
    return walked.verdict == "escaped" and bool(is_contest(walked.steps, len(shortest_path(maze) or b"")))
