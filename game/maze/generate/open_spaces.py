"""Mazes with open spaces. Every floor tile can be reached, so there is always a way out."""

from typing import Final

from game.kernels.kernel import Buffer, kernel
from game.kernels.random_numbers import below, random_bits
from game.maze.generate.corridors import rooms_along
from game.maze.grid import Shape, cell_at
from game.maze.tiles import FLOOR, WALL

CAVERN_KINDS: Final = ("caves", "rooms")
_CAVES, _ROOMS = range(len(CAVERN_KINDS))

_ROCK_PERCENT: Final = 45
_SMOOTHINGS: Final = 3
_POCKET: Final = 8
"""What a cave's floor holds until it is joined to the start."""
_PLOT_ROOMS: Final = 5
"""The longest side of the plot that each hall stands on, measured in rooms (see `corridors.py`)."""


@kernel
def hollow_out(kind: int, cells: Buffer, shape: Shape, key: int, first: int, last: int, scratch: Buffer) -> None:
    """Make `CAVERN_KINDS[kind]` in solid wall. `first` and `last` are the cells just inside the two doors."""
    if kind == _CAVES:
        _erode(cells, shape, key, scratch)
        cells[first] = cells[last] = _POCKET
        _join_pockets(cells, shape, random_bits(key, 0), first, scratch)
    else:
        _halls(cells, shape, key, first, last)


@kernel
def _erode(cells: Buffer, shape: Shape, key: int, rock_near: Buffer) -> None:
    """Scatter rock, then smooth it: each tile becomes whatever most of its 3×3 neighbourhood is."""
    stride = shape.stride
    for row in range(1, shape.rows - 1):
        for cell in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1)):
            cells[cell] = WALL if below(random_bits(key, cell), 100) < _ROCK_PERCENT else _POCKET
    for _ in range(_SMOOTHINGS):
        for cell in range(stride, shape.size - stride):
            rock_near[cell] = (cells[cell - 1] == WALL) + (cells[cell] == WALL) + (cells[cell + 1] == WALL)
        for row in range(1, shape.rows - 1):
            for cell in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1)):
                rock = rock_near[cell - stride] + rock_near[cell] + rock_near[cell + stride]
                cells[cell] = WALL if rock >= 5 else _POCKET


@kernel
def _join_pockets(cells: Buffer, shape: Shape, key: int, first: int, queue: Buffer) -> None:
    """From each pocket, dig a crooked tunnel towards the start, until it meets floor that leads there."""
    stride = shape.stride
    _claim(cells, shape, first, queue)
    for pocket in range(shape.size):
        if cells[pocket] != _POCKET:
            continue
        cell = pocket
        while cells[cell] != FLOOR:
            cells[cell] = _POCKET
            down, left = first // stride - cell // stride, cell % stride - first % stride
            if below(random_bits(key, cell), abs(down) + left) < left:
                cell -= 1
            else:
                cell += stride if down > 0 else -stride
        _claim(cells, shape, pocket, queue)


@kernel
def _claim(cells: Buffer, shape: Shape, source: int, queue: Buffer) -> None:
    """Turn the whole pocket that contains `source` into floor."""
    queue[0], cells[source], waiting = source, FLOOR, 1
    while waiting:
        waiting -= 1
        cell = queue[waiting]
        for heading in range(4):
            beside = cell + shape.offsets[heading]
            if cells[beside] == _POCKET:
                queue[waiting], cells[beside] = beside, FLOOR
                waiting += 1


@kernel
def _halls(cells: Buffer, shape: Shape, key: int, first: int, last: int) -> None:
    """Open a hall on each plot of a grid, with a corridor to the hall north of it, west of it, or both."""
    high, wide = _plots_along(shape.rows), _plots_along(shape.cols)
    for row in range(high):
        for col in range(wide):
            hall, links = (
                _open_hall(cells, shape, key, row, col),
                below(random_bits(random_bits(key, 0), row * wide + col), 5),
            )
            if row and (links < 3 or not col):
                _corridor(cells, shape.stride, _open_hall(cells, shape, key, row - 1, col), hall)
            if col and (links > 1 or not row):
                _corridor(cells, shape.stride, hall, _open_hall(cells, shape, key, row, col - 1))
    entered, left = (first // shape.stride - 1) * high // shape.rows, (last // shape.stride - 1) * high // shape.rows
    _corridor(cells, shape.stride, first, _open_hall(cells, shape, key, entered, 0))
    _corridor(cells, shape.stride, last, _open_hall(cells, shape, key, left, wide - 1))


@kernel
def _plots_along(side: int) -> int:
    return rooms_along(side) // _PLOT_ROOMS + 1


@kernel
def _open_hall(cells: Buffer, shape: Shape, key: int, row: int, col: int) -> int:
    """Open a plot's hall, and return a cell inside it. Opening the same plot again changes nothing."""
    plot = 1 + 2 * (row * _plots_along(shape.cols) + col)
    top, bottom = _span(shape.rows, row, random_bits(key, plot))
    left, right = _span(shape.cols, col, random_bits(key, plot + 1))
    for line in range(top, bottom + 1):
        for cell in range(cell_at(shape, line, left), cell_at(shape, line, right) + 1):
            cells[cell] = FLOOR
    return cell_at(shape, (top + bottom) // 2 | 1, (left + right) // 2 | 1)


@kernel
def _span(side: int, plot: int, bits: int) -> tuple[int, int]:
    """A hall's first and last row, or column. Both are odd, so that a wall is left between any two halls."""
    rooms, plots = rooms_along(side), _plots_along(side)
    begin = plot * rooms // plots
    length = (plot + 1) * rooms // plots - begin
    size = min(length, 2 + below(bits, max(1, length - 2)))
    begin += below(bits >> 32, length - size + 1)
    return 2 * begin + 1, 2 * (begin + size) - 1


@kernel
def _corridor(cells: Buffer, stride: int, source: int, target: int) -> None:
    """Dig a corridor along the source's row, and then along the target's column."""
    corner = source - source % stride + target % stride
    for cell in range(min(source, corner), max(source, corner) + 1):
        cells[cell] = FLOOR
    for cell in range(min(target, corner), max(target, corner) + 1, stride):
        cells[cell] = FLOOR
