"""Mazes of corridors that are made a row of rooms at a time (see `corridors.py`), which gives each a grain."""

from typing import Final

from game.kernels.kernel import Buffer, kernel
from game.kernels.random_numbers import below, random_bits
from game.maze.generate.corridors import rooms_along
from game.maze.grid import Shape, cell_at
from game.maze.tiles import FLOOR

ROW_KINDS: Final = ("eller", "sidewinder", "binary-tree")
_ELLER, _SIDEWINDER, _BINARY_TREE = range(len(ROW_KINDS))


@kernel
def carve_rows(kind: int, cells: Buffer, shape: Shape, key: int, scratch: Buffer) -> None:
    """Carve `ROW_KINDS[kind]` out of solid wall. `scratch` holds an int32 for each cell."""
    wide = rooms_along(shape.cols)
    for row in range(1, shape.rows - 1, 2):
        first = cell_at(shape, row, 1)
        for col in range(wide):
            cells[first + 2 * col] = FLOOR
        if kind == _ELLER:
            _eller(cells, shape.stride, first, wide, row + 3 >= shape.rows, key, scratch)
        elif row == 1:
            for col in range(wide - 1):
                cells[first + 2 * col + 1] = FLOOR
        elif kind == _SIDEWINDER:
            _sidewinder(cells, shape.stride, first, wide, key)
        else:
            _binary_tree(cells, shape.stride, first, wide, key)


@kernel
def _binary_tree(cells: Buffer, stride: int, first: int, wide: int, key: int) -> None:
    """Each room opens north or east, so every path leads to the top right corner."""
    last = first + 2 * (wide - 1)
    for room in range(first, last, 2):
        cells[room + 1 if random_bits(key, room) & 1 else room - stride] = FLOOR
    cells[last - stride] = FLOOR


@kernel
def _sidewinder(cells: Buffer, stride: int, first: int, wide: int, key: int) -> None:
    """Runs of rooms, four long on average, each with one opening to the north."""
    run = 0
    for col in range(wide):
        room, bits = first + 2 * col, random_bits(key, first + 2 * col)
        run += 1
        if col < wide - 1 and bits >> 32 & 3:
            cells[room + 1] = FLOOR
        else:
            cells[room - 2 * below(bits, run) - stride] = FLOOR
            run = 0


@kernel
def _eller(cells: Buffer, stride: int, first: int, wide: int, is_last: bool, key: int, scratch: Buffer) -> None:
    """Join a few neighbours that are still apart, and let each set go on down: long shafts from north to south.

    Between rows, `scratch` begins with a union-find forest of the columns.
    """
    parents, roots, heirs = scratch, scratch[wide:], scratch[2 * wide :]
    for col in range(wide):
        if cells[first + 2 * col - stride] != FLOOR:
            parents[col] = col
    for col in range(wide - 1):
        one, other = _root_of(parents, col), _root_of(parents, col + 1)
        if one != other and (is_last or not random_bits(key, first + 2 * col + 1) & 3):
            parents[other] = one
            cells[first + 2 * col + 1] = FLOOR
    if is_last:
        return
    for col in range(wide):
        roots[col], heirs[col] = _root_of(parents, col), -1
    for col in range(wide):
        if random_bits(key, first + 2 * col) & 3:
            cells[first + 2 * col + stride], heirs[roots[col]] = FLOOR, col
    for col in range(wide):
        if heirs[roots[col]] < 0:
            cells[first + 2 * col + stride], heirs[roots[col]] = FLOOR, col
        parents[col] = heirs[roots[col]]


@kernel
def _root_of(parents: Buffer, node: int) -> int:
    """Find a node's root in a union-find forest, in which a root is its own parent."""
    parent = parents[node]
    while parent != node:
        parents[node] = parents[parent]
        node, parent = parent, parents[parent]
    return node
