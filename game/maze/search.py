"""Breadth-first search. Gems, mud and keys are plain floor to it."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import Maze, Position
from game.maze.kernel import Buffer, Cells, Engine, Shape, buffer, copy, interpreted, kernel, shape_of, translate
from game.maze.tiles import EXIT, SOLID

_EVERY_EXIT: Final = -1
OPEN: Final = bytes(not solid for solid in SOLID)
_QUEUE_KEPT: Final = 4096

# The bits of a cell's mark.
_UNSEEN: Final = 1
_WAY_OUT: Final = 2
_ONCE_SEEN: Final = ~_UNSEEN
_STAMPS: Final = bytes((4, 8, 12, 16))
"""By distance, modulo four: enough to tell a neighbour that is nearer from one that is further."""
_FIRST_MARKS: Final = bytes(_UNSEEN | _WAY_OUT if tile == EXIT else mark for tile, mark in enumerate(OPEN))


@kernel
def flood(cells: Cells, stride: int, unseen: Buffer, queue: Buffer, tail: int, wanted: int, waves: Buffer) -> int:
    """Spread from the first `tail` cells of `queue` until `wanted` exits are reached, and return the last, or 0.

    `unseen` is 1 for each open cell but those sources. A cell that is reached gets its wave's number in `waves`:
    one more than its distance.
    """
    head = wave = 0
    while head < tail:
        wave += 1
        wave_end = tail
        while head < wave_end:
            cell = queue[head]
            head += 1
            waves[cell] = wave
            if cells[cell] == EXIT and wave > 1:
                wanted -= 1
                if not wanted:
                    return cell
                continue
            # Every neighbour is written to the queue, but only an unseen one is kept: no branch to mispredict.
            for beside in cell + 1, cell + stride, cell - 1, cell - stride:
                queue[tail] = beside
                tail += unseen[beside]
                unseen[beside] = 0
    return 0


class Search(NamedTuple):
    """The room that one search needs."""

    unseen: Buffer
    queue: Buffer
    waves: Buffer


def new_search(shape: Shape) -> Search:
    return Search(buffer(shape.size), buffer(shape.size, np.int32), buffer(shape.size, np.int32))


@kernel
def search_from(search: Search, cells: Cells, shape: Shape, source: int, wanted: int) -> int:
    translate(search.unseen, cells, OPEN, shape.size)
    search.queue[0], search.unseen[source] = source, 0
    return flood(cells, shape.stride, search.unseen, search.queue, 1, wanted, search.waves)


@kernel
def retrace(shape: Shape, waves: Buffer, cell: int, route: Buffer) -> None:
    """Write the way to `cell`. `waves` must have been all zeros before the search."""
    for step in range(waves[cell] - 1, 0, -1):
        heading = 0
        while waves[cell - shape.offsets[heading]] != step:
            heading += 1
        route[step - 1] = heading
        cell -= shape.offsets[heading]


def distances(maze: Maze, source: Position, engine: Engine = interpreted) -> NDArray[np.int32]:
    """Steps from `source` to each tile, or -1. Exits are reached but not walked through."""
    shape = shape_of(maze.rows, maze.cols)
    search = new_search(shape)
    engine(search_from)(search, maze.cells, shape, maze.cell(source), _EVERY_EXIT)
    steps: NDArray[np.int32] = np.asarray(search.waves).reshape(-1, maze.stride)[1:-1, 1:-1] - 1
    return steps


def shortest_path(maze: Maze, engine: Engine = interpreted) -> bytes | None:
    """The headings that lead from the start to the nearest exit, if any do."""
    shape = shape_of(maze.rows, maze.cols)
    marks, queue, route = buffer(shape.size), buffer(shape.size, np.int32), buffer(shape.size)
    steps = engine(_find_route)(maze.cells, shape, maze.cell(maze.start), marks, queue, route)
    return bytes(route[:steps]) if steps else None


@kernel
def _find_route(cells: Cells, shape: Shape, start: int, marks: Buffer, queue: Buffer, route: Buffer) -> int:
    """Write the route that `retrace` would, and return its length, or 0.

    A large `flood` spends its time waiting for memory. One route needs no distances, so this keeps a single byte for
    each cell, and only the front of the queue.
    """
    translate(marks, cells, _FIRST_MARKS, shape.size)
    queue[0], marks[start] = start, 0
    head, tail, steps, stride = 0, 1, 0, shape.stride
    while head < tail:
        if head > _QUEUE_KEPT + tail - head:
            copy(queue, queue[head:], tail - head)
            head, tail = 0, tail - head
        stamp, wave_end = _STAMPS[steps & 3], tail
        while head < wave_end:
            cell = queue[head]
            head += 1
            if marks[cell] == _WAY_OUT:
                _follow_stamps(shape, marks, cell, steps, route)
                return steps
            marks[cell] = stamp
            for beside in cell + 1, cell + stride, cell - 1, cell - stride:
                queue[tail] = beside
                mark = marks[beside]
                tail += mark & _UNSEEN
                marks[beside] = mark & _ONCE_SEEN
        steps += 1
    return 0


@kernel
def _follow_stamps(shape: Shape, marks: Buffer, cell: int, steps: int, route: Buffer) -> None:
    for step in range(steps - 1, -1, -1):
        heading, stamp = 0, _STAMPS[step & 3]
        while marks[cell - shape.offsets[heading]] != stamp:
            heading += 1
        route[step] = heading
        cell -= shape.offsets[heading]
