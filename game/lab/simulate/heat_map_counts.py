"""Where the walkers go: the counts behind a heat map."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.kernels.engines import engine_for
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.time_estimates import seconds_to_generate, seconds_to_walk
from game.maze.walkers.walking import Walker, walk

# A sample is enough for a picture.
_MOST_MAZES: Final = 4000
_MOST_TILES: Final = 10_000_000


@dataclass(frozen=True)
class Visits:
    mazes: int
    means: NDArray[np.float64]
    """How often a walk stands on a tile, by walker, row and column."""


def first_mazes(recipe: Recipe, seed: int, indexes: range) -> Iterator[Maze]:
    """The first of the mazes at `indexes`, as many as `count_visits` samples."""
    indexes = indexes[: _sample_size(recipe.rows * recipe.cols)]
    engine = engine_for(len(indexes) * seconds_to_generate(recipe))
    return (recipe.maze(seed, index, engine) for index in indexes)


def _sample_size(tiles: int) -> int:
    return min(_MOST_TILES // tiles + 1, _MOST_MAZES)


def count_visits(mazes: Iterable[Maze], walkers: Sequence[Walker], seed: int) -> Visits:
    """Count the visits to each tile, over a sample of the mazes that are the same size as the first."""
    others = iter(mazes)
    sample = [first := next(others)]
    while len(sample) < _sample_size(first.tiles.size) and (maze := next(others, None)):
        if maze.tiles.shape == first.tiles.shape:
            sample.append(maze)
    totals = np.zeros((len(walkers), len(first.cells)))
    for walker, total in zip(walkers, totals, strict=True):
        engine = engine_for(len(sample) * seconds_to_walk(first.tiles.size, walker))
        for maze in sample:
            total += np.bincount(maze.cells_along(walk(maze, walker, seed, engine).route), minlength=len(total))
    return Visits(len(sample), totals.reshape(len(walkers), -1, first.stride)[:, 1:-1, 1:-1] / len(sample))
