"""Walks and searches over a whole stack of generated mazes."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Buffer, Engine, buffer, copy, interpreted, kernel, translate
from game.lab.simulate.lockstep import MOST_STEPS, follow_all, rule_table
from game.lab.simulate.shared_flood import MOST_CELLS, flood_all, new_planes
from game.maze.breadth_first import OPEN, flood
from game.maze.generate.recipes import Stack, StackView
from game.maze.walkers.kinds import HANDS, WALKER_NUMBERS, run_walk
from game.maze.walkers.moves import GAVE_UP
from game.maze.walkers.state import WalkerState, budget, steps_in

Numbers = NDArray[np.int32]

NO_PATH: Final = -1

# How many cells to work on at a time, so that all stays in the processor's nearest caches.
_FOLLOWED_AT_ONCE: Final = 32_000
_FLOODED_AT_ONCE: Final = 4_000


def follow_stack(stack: Stack, walker: str, engine: Engine) -> tuple[Numbers, Numbers]:
    """Like `walk_stack`, but faster, for a wall follower in every maze of the stack."""
    shape, count = stack.shape, len(stack)
    if engine is interpreted or 4 * shape.size >= MOST_STEPS:  # Lockstep pays only in machine code.
        return walk_stack(stack, np.arange(count), walker, 0, engine)
    endings, steps = np.empty((2, count), np.int32)
    group, table = _FOLLOWED_AT_ONCE // shape.size + 1, rule_table(shape.rows, shape.cols, HANDS[walker])
    scratch = buffer(group * shape.size), buffer(group, np.int64), buffer(group, np.int32)
    engine(follow_all)(stack.view(), table, endings.data, steps.data, group, *scratch)
    return endings, steps


def walk_stack(
    stack: Stack, chosen: NDArray[np.intp], walker: str, seed: int, engine: Engine
) -> tuple[Numbers, Numbers]:
    """How each walk ended, and its steps. In the mazes not `chosen`, the walker is taken to use up its budget."""
    endings, steps = np.full(len(stack), GAVE_UP, np.int32), np.full(len(stack), budget(stack.shape), np.int32)
    scratch = WalkerState(), buffer(stack.shape.size), buffer(budget(stack.shape) + 1)
    kind = WALKER_NUMBERS[walker]
    engine(_walk_all)(stack.view(), chosen.data, len(chosen), kind, seed, endings.data, steps.data, *scratch)
    return endings, steps


def search_stack(stack: Stack, chosen: NDArray[np.intp], engine: Engine) -> Numbers:
    """The length of the shortest path in the `chosen` mazes; `NO_PATH` where there is none, and in all others."""
    lengths = np.full(len(stack), NO_PATH, np.int32)
    if engine is not interpreted and stack.shape.size <= MOST_CELLS:
        engine(flood_all)(stack.view(), chosen.data, len(chosen), lengths.data, new_planes(stack.shape))
        return lengths
    group = _FLOODED_AT_ONCE // stack.shape.size + 1
    size = group * stack.shape.size
    scratch = buffer(size), buffer(size), buffer(size, np.int32), buffer(size, np.int32)
    engine(_search_all)(stack.view(), chosen.data, len(chosen), lengths.data, group, *scratch)
    return lengths


@kernel
def _walk_all(
    stack: StackView,
    chosen: Buffer,
    count: int,
    kind: int,
    seed: int,
    endings: Buffer,
    steps: Buffer,
    walker: WalkerState,
    memory: Buffer,
    log: Buffer,
) -> None:
    for place in range(count):
        number = chosen[place]
        cells = stack.cells[number * stack.shape.size :]
        decisions = run_walk(walker, kind, cells, stack.shape, stack.starts[number], seed, memory, log)
        endings[number], steps[number] = log[decisions], steps_in(log, decisions)


@kernel
def _search_all(
    stack: StackView,
    chosen: Buffer,
    count: int,
    lengths: Buffer,
    group: int,
    cells: Buffer,
    unseen: Buffer,
    queue: Buffer,
    waves: Buffer,
) -> None:
    """Copy a group of mazes end to end, and flood them as one maze with many starts."""
    size = stack.shape.size
    for first in range(0, count, group):
        members = min(group, count - first)
        for member in range(members):
            number, base = chosen[first + member], member * size
            copy(cells[base:], stack.cells[number * size :], size)
            queue[member] = base + stack.starts[number]
            waves[base + stack.exits[number]] = 0
        translate(unseen, cells, OPEN, members * size)
        for member in range(members):
            unseen[queue[member]] = 0
        flood(cells, stack.shape.stride, unseen, queue, members, members, waves)
        for member in range(members):
            number = chosen[first + member]
            lengths[number] = waves[member * size + stack.exits[number]] - 1
