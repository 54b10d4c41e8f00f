"""The wall follower in many generated mazes at once.

One walk is a chain of loads, each waiting for the last, and of branches that no processor can predict. So the rule
is tabulated, for every heading and every pattern of the eight tiles around, and the walkers take turns.

A walker's whole state is one number, `cell << 32 | steps << 10 | heading << 8`, and the table holds what to add to it.
"""

from functools import lru_cache
from typing import Final

import numpy as np

from game.kernels.kernel import Buffer, kernel
from game.maze.generate.recipes import StackView
from game.maze.grid import EAST, shape_of
from game.maze.tiles import FLOOR, WALL
from game.maze.walkers.moves import CAME_BACK, CORNER, ESCAPED, TURN_AWAY
from game.maze.walkers.wall_following import STOPS, follow

MOST_STEPS: Final = 2**22
"""The number of steps that fit in a walker's packed state."""

_WALLED_IN: Final = 0xFF
_MOVES_A_TURN: Final = 3


@lru_cache(maxsize=16)
def rule_table(rows: int, cols: int, hand: int) -> Buffer:
    """What to add to a state to make its next move, turns included, by `heading << 8 | pattern`. 0 if walled in."""
    table, stride, patch = np.zeros(4 << 8, np.int64), shape_of(rows, cols).stride, shape_of(1, 1)
    centre = 4
    for pattern in range(256):
        around = [WALL if pattern >> bit & 1 else FLOOR for bit in range(8)]
        tiles = bytes([*around[:centre], FLOOR, *around[centre:]])
        for first_heading in range(4):
            heading = first_heading
            for _ in range(4):
                decision, cell, turn = follow(tiles, patch.offsets, centre, heading, hand, STOPS)
                heading = (heading + turn) & 3
                if decision != TURN_AWAY:
                    moved, steps = (cell // 3 - 1) * stride + cell % 3 - 1, 2 if decision == CORNER else 1
                    table[first_heading << 8 | pattern] = (
                        (moved << 32) + (steps << 10) + ((heading - first_heading) << 8)
                    )
                    break
    return table.data


@kernel
def follow_all(
    stack: StackView,
    table: Buffer,
    endings: Buffer,
    steps: Buffer,
    group: int,
    patterns: Buffer,
    states: Buffer,
    walking: Buffer,
) -> None:
    size = stack.shape.size
    for first in range(0, stack.mazes, group):
        members, starts, exits = min(group, stack.mazes - first), stack.starts[first:], stack.exits[first:]
        _read_patterns(stack.cells[first * size :], members * size, stack.shape.stride, patterns)
        for member in range(members):
            # Both doors are made to look walled in, so that a walker stops on them. It makes its first move before
            # that.
            start = member * size + starts[member]
            states[member], walking[member] = _move(start << 32 | EAST << 8, patterns, table), member
            patterns[start] = patterns[member * size + exits[member]] = _WALLED_IN
        _take_turns(states, walking, members, patterns, table)
        for member in range(members):
            endings[first + member] = ESCAPED if states[member] >> 32 == member * size + exits[member] else CAME_BACK
            steps[first + member] = (states[member] >> 10) & (MOST_STEPS - 1)


@kernel
def _read_patterns(cells: Buffer, size: int, stride: int, patterns: Buffer) -> None:
    """Give each cell a bit for each wall around it, in reading order. Of generated tiles, only `WALL` is odd."""
    level, below, centres = cells[stride:], cells[2 * stride :], patterns[stride + 1 :]
    for left in range(size - 2 * stride - 2):
        centres[left] = (
            (cells[left] & 1 | (cells[left + 1] & 1) << 1 | (cells[left + 2] & 1) << 2)
            | ((level[left] & 1) << 3 | (level[left + 2] & 1) << 4)
            | ((below[left] & 1) << 5 | (below[left + 1] & 1) << 6 | (below[left + 2] & 1) << 7)
        )


@kernel
def _move(state: int, patterns: Buffer, table: Buffer) -> int:
    return state + table[(state & (3 << 8)) | patterns[state >> 32]]


@kernel
def _take_turns(states: Buffer, walking: Buffer, count: int, patterns: Buffer, table: Buffer) -> None:
    while count:
        kept = 0
        for place in range(count):
            member = walking[place]
            state = states[member]
            for _ in range(_MOVES_A_TURN):
                state = _move(state, patterns, table)
            states[member], walking[kept] = state, member
            kept += patterns[state >> 32] != _WALLED_IN
        count = kept
