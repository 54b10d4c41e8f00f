"""Breadth-first search, which treats every tile that is not solid as plain floor."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Buffer, Cells, Engine, buffer, interpreted, kernel, translate
from game.maze.grid import Maze, Position, Shape, shape_of
from game.maze.tiles import EXIT, SOLID

EVERY_EXIT: Final = -1
OPEN: Final = bytes(not solid for solid in SOLID)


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
    """The buffers that one search needs."""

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
def write_shortest_route(search: Search, cells: Cells, shape: Shape, start: int, route: Buffer) -> int:
    """Write the shortest route into `route`, and return its length, or 0. `search.waves` must start as all zeros."""
    cell, waves = search_from(search, cells, shape, start, 1), search.waves
    steps = waves[cell] - 1 if cell else 0
    for step in range(steps, 0, -1):
        heading = 0
        while waves[cell - shape.offsets[heading]] != step:
            heading += 1
        route[step - 1] = heading
        cell -= shape.offsets[heading]
    return steps


def distances(maze: Maze, source: Position, engine: Engine = interpreted) -> NDArray[np.int32]:
    """Steps from `source` to each tile, or -1. Exits are reached but not walked through."""
    shape = shape_of(maze.rows, maze.cols)
    search = new_search(shape)
    engine(search_from)(search, maze.cells, shape, maze.cell(source), EVERY_EXIT)
    steps: NDArray[np.int32] = np.asarray(search.waves).reshape(-1, maze.stride)[1:-1, 1:-1] - 1
    return steps


def shortest_path(maze: Maze, engine: Engine = interpreted) -> bytes | None:
    """The headings that lead from the start to the nearest exit, if any do."""
    shape = shape_of(maze.rows, maze.cols)
    search, route = new_search(shape), buffer(shape.size)
    steps = engine(write_shortest_route)(search, maze.cells, shape, maze.cell(maze.start), route)
    return bytes(route[:steps]) if steps else None
