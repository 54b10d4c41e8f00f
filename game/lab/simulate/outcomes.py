"""Each walker's result in each maze of a batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from game.errors import InputError
from game.kernels.kernel import Engine
from game.lab.simulate.batch_walks import NO_PATH, Numbers, follow_stack, search_stack, walk_stack
from game.language import tr
from game.maze.breadth_first import shortest_path
from game.maze.generate.recipes import Recipe, Stack
from game.maze.grid import Maze, shape_of
from game.maze.tiles import WALL
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.moves import CAME_BACK, ESCAPED
from game.maze.walkers.walking import VERDICTS, Walker, walk
from game.maze.walkers.wall_following import follow_wall

_TRAPPED: Final = VERDICTS.index("trapped")
_IN_LOCKSTEP: Final = [name for name, kind in WALKERS.items() if kind.decide is follow_wall]
_CELLS_A_STACK: Final = 800_000
"""A stack of this many cells stays in a core's own cache from one kernel to the next."""


@dataclass(frozen=True)
class Outcomes:
    """One walker's results, with an element for each maze."""

    verdicts: Numbers
    """Indexes into `VERDICTS`."""
    steps: Numbers
    shortest: Numbers
    """The length of the shortest path, or `NO_PATH` for a dead maze."""

    def first(self, mazes: int) -> "Outcomes":
        return Outcomes(self.verdicts[:mazes], self.steps[:mazes], self.shortest[:mazes])


class CutShortError(InputError):
    """A user's walker failed in a maze. `finished` has each walker's outcomes in the mazes before it."""

    def __init__(self, message: str, finished: Sequence[Outcomes] = ()) -> None:
        super().__init__(message)
        self.finished = finished


def of_generated(
    recipe: Recipe, seed: int, indexes: range, walkers: Sequence[Walker], engine: Engine
) -> list[Outcomes]:
    results = np.empty((len(walkers), 3, len(indexes)), np.int32)
    at_once = _CELLS_A_STACK // shape_of(recipe.rows, recipe.cols).size + 1
    for done in range(0, len(indexes), at_once):
        part = indexes[done : done + at_once]
        stack = recipe.stack(seed, part.start, len(part), engine)
        # Both doors of a generated maze are in its outer wall, so a wall follower fails only where there is no path. It
        # finds dead mazes faster than a search does, so one always runs first, even if not asked for.
        hands = [walker for walker in _IN_LOCKSTEP if walker in walkers] or ["right-hand"]
        followed = {hand: follow_stack(stack, hand, engine) for hand in hands}
        shortest = search_stack(stack, np.flatnonzero(followed[hands[0]][0] == ESCAPED), engine)
        own = []
        for walker, result in zip(walkers, results[:, :, done : done + at_once], strict=True):
            if isinstance(walker, str):
                result[0], result[1] = followed.get(walker) or _walk_built_in(stack, shortest, walker, seed, engine)
            else:
                own.append((walker, result))
            result[2] = shortest
        for number, index in enumerate(part if own else ()):
            maze, where = stack.maze(number), f"--seed {seed} --index {index}"
            try:
                for walker, result in own:
                    result[:2, number] = _walk_one(maze, walker, seed, engine, where)
            except InputError as error:
                finished = [Outcomes(*result).first(done + number) for result in results]
                raise CutShortError(str(error), finished) from error
    return [Outcomes(*result) for result in results]


def of_level(name: str, maze: Maze, seed: int, walkers: Sequence[Walker], engine: Engine) -> list[Outcomes]:
    path = shortest_path(maze, engine)
    shortest = NO_PATH if path is None else len(path)
    results = [(*_walk_one(maze, walker, seed, engine, name), shortest) for walker in walkers]
    return [Outcomes(*result) for result in np.array(results, np.int32)[:, :, np.newaxis]]


def _walk_built_in(stack: Stack, shortest: Numbers, walker: str, seed: int, engine: Engine) -> tuple[Numbers, Numbers]:
    dead = shortest == NO_PATH
    if WALKERS[walker].goes_by_route:
        return np.where(dead, CAME_BACK, ESCAPED), np.maximum(shortest, 0)
    chosen = np.arange(len(stack))
    # A random walker that can move at all in a dead maze always uses up its budget, so it is not run.
    if walker == "random":
        chosen = chosen[~dead | (stack.cells[chosen * stack.shape.size + stack.starts + 1] == WALL)]
    verdicts, steps = walk_stack(stack, chosen, walker, seed, engine)
    verdicts[(verdicts == CAME_BACK) & ~dead] = _TRAPPED
    return verdicts, steps


def _walk_one(maze: Maze, walker: Walker, seed: int, engine: Engine, where: str) -> tuple[int, int]:
    try:
        walked = walk(maze, walker, seed, engine)
    except InputError as error:
        raise InputError(tr("In the maze {where}: {error}", where=where, error=error)) from error
    return VERDICTS.index(walked.verdict), walked.steps
