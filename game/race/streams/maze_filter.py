"""Sifting a stream of mazes for those that have a way out, or that make a good race."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np

from game.errors import InputError
from game.kernels.kernel import Buffer, Engine, buffer, interpreted, kernel
from game.kernels.random_numbers import MAX_SEED, check_seed
from game.kernels.structs import IntStruct, int_fields
from game.language import tr
from game.maze.breadth_first import Search, new_search, search_from
from game.maze.generate.recipes import Recipe, Scattering, StackView, scatter_all
from game.maze.grid import Maze, shape_of
from game.maze.tiles import WALL
from game.maze.walkers.kinds import RIGHT_HAND_WALKER, run_walk
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.state import WalkerState, budget, steps_in
from game.race.course.difficulty import PAR_MULTIPLES
from game.race.rules.pace import TOP_SPEED

CLASSIC: Final = Recipe()

_LEAST_DETOUR: Final = 1.25
_MOST_DETOUR: Final = TOP_SPEED * min(PAR_MULTIPLES.values())  # A longer detour would need a head start.
_PATIENCE_TILES: Final = 15_000_000
_LEAST_PATIENCE: Final = 20  # Two classic mazes in three are dead at any size, so a few in a row mean nothing.
_TILES_AT_ONCE: Final = 300_000


@int_fields
class Find(IntStruct):
    """The measures of the maze that a sieve has kept."""

    walker_steps: int
    shortest: int


class Sieve(NamedTuple):
    """The state for sifting classic mazes. The maze that is kept is left in `stack`."""

    stack: StackView
    scattering: Scattering
    contests_only: int
    patience: int
    """How many mazes in a row may fail before the search gives up."""
    walker: WalkerState
    log: Buffer
    search: Search
    find: Find


def new_sieve(recipe: Recipe, *, contests_only: bool) -> Sieve:
    if recipe.walls == 1:
        raise InputError(tr("With --walls 1 no maze has a way out. Lower it."))
    shape = shape_of(recipe.rows, recipe.cols)
    stack = StackView(shape, 1, np.full(shape.size, WALL, np.uint8).data, buffer(1, np.int32), buffer(1, np.int32))
    patience = max(_PATIENCE_TILES // max(shape.size, CLASSIC.rows * CLASSIC.cols), _LEAST_PATIENCE)
    room = WalkerState(), buffer(budget(shape) + 1), new_search(shape), Find()
    return Sieve(stack, recipe.scattering(), contests_only, patience, *room)


def out_of_patience(sieve: Sieve) -> InputError:
    return InputError(
        tr(
            "{patience} mazes in a row had no way out. Lower --walls, or choose another --kind.",
            patience=f"{sieve.patience:,}",
        )
    )


@kernel
def is_contest(walker_steps: int, shortest: int) -> bool:
    """Whether the walker wastes enough to be beaten on wits, and little enough to be followed by eye."""
    return _LEAST_DETOUR * shortest <= walker_steps <= _MOST_DETOUR * shortest


@kernel
def sift(sieve: Sieve, seed: int, first: int, count: int) -> int:
    """Try `count` mazes from index `first` on. Returns how many were rejected before one was kept, or `count`."""
    stack, log = sieve.stack, sieve.log
    for passed in range(count):
        stack.cells[stack.starts[0]] = stack.cells[stack.exits[0]] = WALL
        scatter_all(stack, seed, first + passed, sieve.scattering)
        # With both doors in the outer wall, a wall follower tells whether there is a way out faster than a search does.
        decisions = run_walk(sieve.walker, RIGHT_HAND_WALKER, stack.cells, stack.shape, stack.starts[0], 0, log, log)
        if log[decisions] == ESCAPED:
            sieve.find.walker_steps = steps_in(log, decisions)
            if not sieve.contests_only or is_contest(sieve.find.walker_steps, measure_shortest(sieve)):
                return passed
    return count


@kernel
def measure_shortest(sieve: Sieve) -> int:
    stack = sieve.stack
    way_out = search_from(sieve.search, stack.cells, stack.shape, stack.starts[0], 1)
    sieve.find.shortest = sieve.search.waves[way_out] - 1
    return sieve.find.shortest


def sifted(recipe: Recipe, seed: int, first: int, engine: Engine, *, contests_only: bool = False) -> Iterator[int]:
    """The indexes of the mazes that have a way out. Raises `InputError` rather than search for ever."""
    check_seed(seed)
    check_seed(first, "index")
    if recipe.kind != "classic":  # Every other kind always has a way out.
        yield from range(first, MAX_SEED + 1)
    else:
        sieve, index, failures = new_sieve(recipe, contests_only=contests_only), int(first), 0
        sift_from = engine(sift, sieve, int(seed))
        while count := min(1 + _TILES_AT_ONCE // sieve.stack.shape.size, MAX_SEED + 1 - index):
            passed = sift_from(index, count)
            index, failures = index + passed, failures + passed
            if passed < count:
                yield index
                index, failures = index + 1, 0
            elif failures >= sieve.patience:
                raise out_of_patience(sieve)
    raise InputError(tr("The stream ends at index {max_seed}. Start from a lower --index.", max_seed=MAX_SEED))


def race_mazes(
    seed: int, recipe: Recipe = CLASSIC, first: int = 0, engine: Engine = interpreted
) -> Iterator[tuple[int, Maze]]:
    """A stream's mazes that are worth racing, with their indexes.

    Unless the recipe is `CLASSIC`, any way out will do.
    """
    for index in sifted(recipe, seed, first, engine, contests_only=recipe == CLASSIC):
        yield index, recipe.maze(seed, index, engine)
