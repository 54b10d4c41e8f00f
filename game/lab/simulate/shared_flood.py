"""The length of the shortest path in many small generated mazes at once.

Each cell is a word with a bit for each maze, so one pass over the grid spreads a wave in all of them, with no queue
and no branch. Every wave costs a whole pass, which is why large mazes are left to `game.maze.breadth_first`.
"""

from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, buffer, kernel
from game.maze.generate.recipes import StackView
from game.maze.grid import Shape, cell_at
from game.maze.tiles import WALL

MOST_CELLS: Final = 1_200
"""In a maze of more cells than this, a search with a queue is faster."""

_MAZES_A_WORD: Final = 62
"""Fewer than 64, to keep clear of the sign bit."""


class Planes(NamedTuple):
    """The flood's buffers. The first four are grids with a word for each cell, and a bit in it for each maze."""

    floor: Buffer
    exits: Buffer
    reached: Buffer
    spare: Buffer
    waves: Buffer
    """How many waves each maze has taken so far."""


def new_planes(shape: Shape) -> Planes:
    return Planes(*(buffer(length, np.int64) for length in 4 * [shape.size] + [_MAZES_A_WORD]))


@kernel
def flood_all(stack: StackView, chosen: Buffer, count: int, lengths: Buffer, planes: Planes) -> None:
    """Write the length for each of the `chosen` mazes that has a path."""
    for first in range(0, count, _MAZES_A_WORD):
        group, members = chosen[first:], min(_MAZES_A_WORD, count - first)
        _lay_out(stack, group, members, planes)
        before, after = planes.reached, planes.spare
        waiting, escaped = (1 << members) - 1, 0
        while waiting:
            for member in range(_MAZES_A_WORD):
                planes.waves[member] += waiting >> member & 1
            growing = _spread(stack.shape, planes.floor, before, after)
            escaped = _at_exits(stack.shape, planes.exits, after)
            waiting &= growing & ~escaped
            before, after = after, before
        for member in range(members):
            if escaped >> member & 1:
                lengths[group[member]] = planes.waves[member]
            planes.waves[member] = 0


@kernel
def _lay_out(stack: StackView, group: Buffer, members: int, planes: Planes) -> None:
    size = stack.shape.size
    floor, exits, reached = planes.floor, planes.exits, planes.reached
    for cell in range(size):
        floor[cell] = exits[cell] = reached[cell] = 0
    for member in range(members):
        number, bit = group[member], 1 << member
        cells = stack.cells[number * size :]
        for cell in range(size):
            floor[cell] |= bit if cells[cell] != WALL else 0
        reached[stack.starts[number]] |= bit
        exits[stack.exits[number]] |= bit


@kernel
def _spread(shape: Shape, floor: Buffer, before: Buffer, after: Buffer) -> int:
    """Spread one wave. Returns a bit for each maze in which the wave reached a new cell."""
    stride, growing = shape.stride, 0
    for cell in range(cell_at(shape, 1, 0), cell_at(shape, shape.rows - 1, 0)):
        near = before[cell - stride] | before[cell - 1] | before[cell + 1] | before[cell + stride]
        fresh = near & floor[cell] & ~before[cell]
        after[cell] = before[cell] | fresh
        growing |= fresh
    return growing


@kernel
def _at_exits(shape: Shape, exits: Buffer, reached: Buffer) -> int:
    """A bit for each maze whose exit is reached. Only the last column, where generated exits lie, is checked."""
    arrived = 0
    for row in range(1, shape.rows - 1):
        cell = cell_at(shape, row, shape.cols - 1)
        arrived |= reached[cell] & exits[cell]
    return arrived
