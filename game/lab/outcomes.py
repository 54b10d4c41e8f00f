"""What came of each maze in a batch, for each walker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from game.errors import InputError
from game.lab.stacks import HANDS, NO_PATH, Numbers, search_stack, walk_stack
from game.maze.generators import Recipe, Stack
from game.maze.grid import Maze
from game.maze.kernel import Engine, shape_of
from game.maze.moves import CAME_BACK, ESCAPED
from game.maze.rules import RULES
from game.maze.search import shortest_path
from game.maze.walkers import VERDICTS, Walker, walk

_TRAPPED: Final = VERDICTS.index("trapped")
_CELLS_A_STACK: Final = 1_600_000


@dataclass(frozen=True)
class Outcomes:
    """One walker's results, with an element for each maze."""

    verdicts: Numbers
    """Places in `VERDICTS`."""
    steps: Numbers
    shortest: Numbers
    """`NO_PATH` for a dead maze."""


def of_generated(
    recipe: Recipe, seed: int, indexes: range, walkers: Sequence[Walker], engine: Engine
) -> list[Outcomes]:
    results = np.empty((len(walkers), 3, len(indexes)), np.int32)
    at_once = _CELLS_A_STACK // shape_of(recipe.rows, recipe.cols).size + 1
    for done in range(0, len(indexes), at_once):
        part = indexes[done : done + at_once]
        stack = recipe.stack(seed, part.start, len(part), engine)
        walks = {walker: walk_stack(stack, walker, seed, engine) for walker in RULES if walker in walkers}
        shortest = _shortest(stack, walks, engine)
        for walker, result in zip(walkers, results[:, :, done : done + at_once], strict=True):
            if walker == "shortest":
                verdicts, steps = np.where(shortest == NO_PATH, CAME_BACK, ESCAPED), np.maximum(shortest, 0)
            elif isinstance(walker, str):
                verdicts, steps = walks[walker]
                if walker not in HANDS:
                    verdicts[(verdicts == CAME_BACK) & (shortest != NO_PATH)] = _TRAPPED
            else:
                each = [
                    _walk_one(stack.maze(number), walker, seed, engine, f"--seed {seed} --index {index}")
                    for number, index in enumerate(part)
                ]
                verdicts, steps = np.transpose(each)
            result[0], result[1], result[2] = verdicts, steps, shortest
    return [Outcomes(*result) for result in results]


def of_level(name: str, maze: Maze, seed: int, walkers: Sequence[Walker], engine: Engine) -> list[Outcomes]:
    path = shortest_path(maze, engine)
    shortest = NO_PATH if path is None else len(path)
    results = [(*_walk_one(maze, walker, seed, engine, name), shortest) for walker in walkers]
    return [Outcomes(*result) for result in np.array(results, np.int32)[:, :, np.newaxis]]


def _shortest(stack: Stack, walks: dict[str, tuple[Numbers, Numbers]], engine: Engine) -> Numbers:
    # Both doors of a generated maze are in its outer wall, so a wall follower fails only where there is no path.
    for hand in HANDS:
        if hand in walks:
            return search_stack(stack, np.flatnonzero(walks[hand][0] == ESCAPED), engine)
    return search_stack(stack, np.arange(len(stack)), engine)


def _walk_one(maze: Maze, walker: Walker, seed: int, engine: Engine, where: str) -> tuple[int, int]:
    try:
        walked = walk(maze, walker, seed, engine)
    except InputError as error:
        raise InputError(f"In the maze {where}: {error}") from error
    return VERDICTS.index(walked.verdict), walked.steps
