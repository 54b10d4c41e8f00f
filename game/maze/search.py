"""Breadth-first search. Gems, mud and keys are plain floor to it."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import Maze, Position
from game.maze.kernel import Buffer, Cells, Engine, Shape, buffer, interpreted, kernel, shape_of, translate
from game.maze.tiles import EXIT, SOLID

_EVERY_EXIT: Final = -1
_OPEN: Final = bytes(not solid for solid in SOLID)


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
            tail = _visit(cell + 1, unseen, queue, tail)
            tail = _visit(cell + stride, unseen, queue, tail)
            tail = _visit(cell - 1, unseen, queue, tail)
            tail = _visit(cell - stride, unseen, queue, tail)
    return 0


@kernel
def _visit(cell: int, unseen: Buffer, queue: Buffer, tail: int) -> int:
    queue[tail] = cell
    tail += unseen[cell]
    unseen[cell] = 0
    return tail


class Search(NamedTuple):
    """The room that one search needs."""

    unseen: Buffer
    queue: Buffer
    waves: Buffer


def new_search(shape: Shape) -> Search:
    return Search(buffer(shape.size), buffer(shape.size, np.int32), buffer(shape.size, np.int32))


@kernel
def search_from(search: Search, cells: Cells, shape: Shape, source: int, wanted: int) -> int:
    translate(search.unseen, cells, _OPEN, shape.size)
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


def _search(maze: Maze, source: Position, wanted: int, engine: Engine) -> tuple[Buffer, int]:
    shape = shape_of(maze.rows, maze.cols)
    search = new_search(shape)
    return search.waves, engine(search_from)(search, maze.cells, shape, maze.cell(source), wanted)


def distances(maze: Maze, source: Position, engine: Engine = interpreted) -> NDArray[np.int32]:
    """Steps from `source` to each tile, or -1. Exits are reached but not walked through."""
    waves, _ = _search(maze, source, _EVERY_EXIT, engine)
    steps: NDArray[np.int32] = np.asarray(waves).reshape(-1, maze.stride)[1:-1, 1:-1] - 1
    return steps


def shortest_path(maze: Maze, engine: Engine = interpreted) -> bytes | None:
    """The headings that lead from the start to the nearest exit, if any do."""
    waves, goal = _search(maze, maze.start, 1, engine)
    if not goal:
        return None
    route = buffer(waves[goal] - 1)
    engine(retrace)(shape_of(maze.rows, maze.cols), waves, goal, route)
    return bytes(route)
