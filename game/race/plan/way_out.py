"""Whether a player can get out of a maze with ice or plates at all, however long it takes."""

from typing import NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, Cells, buffer, fill, kernel, translate
from game.maze.grid import Shape
from game.maze.tiles import EXIT, KEY, SLIPPERY, SWINGS_GATES, SWUNG
from game.race.rules.player_moves import try_step


class WayOutSearch(NamedTuple):
    """The room that one search needs. A state is a cell, whether the gates are swung, and the keys that are left."""

    swung: Buffer
    """The map once the gates have swung."""
    key_bits: Buffer
    """For each cell, the bit that stands for its key, or 0."""
    seen: Buffer
    stack: Buffer


def new_way_out_search(shape: Shape, most_keys: int) -> WayOutSearch:
    states = 2 * shape.size << most_keys
    return WayOutSearch(buffer(shape.size), buffer(shape.size, np.int32), buffer(states), buffer(states, np.int32))


@kernel
def can_get_out(search: WayOutSearch, cells: Cells, shape: Shape, start: int) -> bool:
    size, offsets, every_key = shape.size, shape.offsets, 0
    for cell in range(size):
        search.key_bits[cell] = every_key + 1 if cells[cell] == KEY else 0
        every_key += search.key_bits[cell]
    translate(search.swung, cells, SWUNG, size)
    fill(search.seen, 0, 2 * size * (every_key + 1))
    search.stack[0], waiting = 2 * size * every_key + start, 1
    while waiting:
        waiting -= 1
        layer, cell = divmod(search.stack[waiting], size)
        left, swung = layer >> 1, layer & 1
        now = search.swung if swung else cells
        for heading in range(4):
            end = cell
            while (end == cell or SLIPPERY[now[end]]) and try_step(now, end, offsets, heading, left, 0):
                end += offsets[heading]
            if now[end] == EXIT:
                return True
            state = (2 * (left & ~search.key_bits[end]) + (swung ^ SWINGS_GATES[now[end]])) * size + end
            if end != cell and not search.seen[state]:
                search.seen[state], search.stack[waiting] = 1, state
                waiting += 1
    return False
