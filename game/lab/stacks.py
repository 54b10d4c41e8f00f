"""Walks and searches over a whole stack of generated mazes."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.lab.lanes import MOST_STEPS, follow_all, rule_table
from game.maze.generators import Stack
from game.maze.grid import WALL
from game.maze.kernel import Buffer, Engine, Shape, buffer, interpreted, kernel
from game.maze.moves import STEPS
from game.maze.rules import RULES, budget, run_rule
from game.maze.search import flood

Numbers = NDArray[np.int32]

HANDS: Final = {"right-hand": 1, "left-hand": -1}
NO_PATH: Final = -1

# How many cells to work on at a time, so that all stays in the processor's nearest caches.
_FOLLOWED_AT_ONCE: Final = 32_000
_FLOODED_AT_ONCE: Final = 4_000


def walk_stack(stack: Stack, walker: str, seed: int, engine: Engine) -> tuple[Numbers, Numbers]:
    """How each walk ended, and its steps."""
    shape, count = stack.shape, len(stack)
    endings, steps = np.empty((2, count), np.int32)
    job = stack.cells.data, shape, stack.starts.data, count, endings.data, steps.data
    # Taking turns pays only in machine code.
    if walker in HANDS and engine is not interpreted and 4 * shape.size < MOST_STEPS:
        group, table = _FOLLOWED_AT_ONCE // shape.size + 1, rule_table(shape.rows, shape.cols, HANDS[walker])
        scratch = buffer(group * shape.size), buffer(group, np.int64), buffer(group, np.int32)
        engine(follow_all)(*job, stack.exits.data, table, group, *scratch)
    else:
        engine(_walk_all)(*job, RULES.index(walker), seed, buffer(shape.size), buffer(budget(shape) + 1))
    return endings, steps


def search_stack(stack: Stack, chosen: NDArray[np.intp], engine: Engine) -> Numbers:
    """The length of the shortest path in the `chosen` mazes; `NO_PATH` where there is none, and in all others."""
    shape, group = stack.shape, _FLOODED_AT_ONCE // stack.shape.size + 1
    lengths = np.full(len(stack), NO_PATH, np.int32)
    size = group * shape.size
    scratch = buffer(size), buffer(size), buffer(size, np.int32), buffer(size, np.int32)
    doors = stack.starts.data, stack.exits.data
    engine(_search_all)(stack.cells.data, shape, *doors, chosen.data, len(chosen), lengths.data, group, *scratch)
    return lengths


@kernel
def _walk_all(
    stack: Buffer,
    shape: Shape,
    starts: Buffer,
    count: int,
    endings: Buffer,
    steps: Buffer,
    rule: int,
    seed: int,
    chalk: Buffer,
    log: Buffer,
) -> None:
    for number in range(count):
        decisions = run_rule(rule, stack[number * shape.size :], shape, starts[number], seed, chalk, log)
        taken = 0
        for decision in range(decisions):
            taken += STEPS[log[decision]]
        endings[number], steps[number] = log[decisions], taken


@kernel
def _search_all(
    stack: Buffer,
    shape: Shape,
    starts: Buffer,
    exits: Buffer,
    chosen: Buffer,
    count: int,
    lengths: Buffer,
    group: int,
    cells: Buffer,
    unseen: Buffer,
    queue: Buffer,
    waves: Buffer,
) -> None:
    """Flood a group of mazes as one maze with many starts."""
    for first in range(0, count, group):
        members = min(group, count - first)
        for member in range(members):
            number, base = chosen[first + member], member * shape.size
            for cell in range(shape.size):
                cells[base + cell] = stack[number * shape.size + cell]
            queue[member] = base + starts[number]
            waves[base + exits[number]] = 0
        for cell in range(members * shape.size):
            unseen[cell] = cells[cell] != WALL
        for member in range(members):
            unseen[queue[member]] = 0
        flood(cells, shape.stride, unseen, queue, members, members, waves)
        for member in range(members):
            number = chosen[first + member]
            lengths[number] = waves[member * shape.size + exits[number]] - 1
