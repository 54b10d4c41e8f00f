"""The wall that a follower holds, as against the islands that it never touches."""

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Buffer, Engine, buffer, interpreted, kernel
from game.maze.grid import Maze
from game.maze.tiles import SOLID, SWAPS_HANDS


def held_wall(maze: Maze, route: bytes, hand: int, engine: Engine = interpreted) -> NDArray[np.bool_]:
    """Every solid tile that is joined, if only at a corner, to a tile that the hand passes on `route`."""
    cells = maze.cells_along(route)
    sides = np.array(maze.offsets)[(np.frombuffer(route, np.uint8) + hands_along(maze, route, hand)) & 3]
    return _joined_to(maze, np.unique(np.concatenate([cells[:-1] + sides, cells[1:] + sides])), engine)


def outer_walls(maze: Maze, engine: Engine = interpreted) -> NDArray[np.bool_]:
    """Every solid tile that is joined to the border. All the others are islands."""
    border = np.pad(np.pad(np.zeros((max(0, maze.rows - 2), max(0, maze.cols - 2)), np.bool_), 1, constant_values=1), 1)
    return _joined_to(maze, np.flatnonzero(border[: maze.rows + 2, : maze.stride]), engine)


def _joined_to(maze: Maze, touched: NDArray[np.intp], engine: Engine) -> NDArray[np.bool_]:
    solid = np.frombuffer(maze.cells.translate(SOLID.ljust(256)), np.uint8).reshape(-1, maze.stride)
    # The rim is left out, since it would join the halves of the outer wall round the doors.
    unreached = np.pad(solid[1:-1, 1:-1], 1).reshape(-1)
    seeds = touched[unreached[touched] == 1]
    queue = np.asarray(buffer(len(unreached), np.int32))
    queue[: len(seeds)], unreached[seeds] = seeds, 0
    engine(_spread_through)(unreached.data, maze.stride, queue.data, len(seeds))
    joined: NDArray[np.bool_] = (solid > unreached.reshape(solid.shape))[1:-1, 1:-1]
    return joined


def hands_along(maze: Maze, route: bytes, first: int) -> NDArray[np.intp]:
    """The hand in use on each step, which every mirror swaps."""
    swaps = np.cumsum(
        np.frombuffer(SWAPS_HANDS, np.uint8)[np.frombuffer(maze.cells, np.uint8)[maze.cells_along(route)[:-1]]]
    )
    return np.where(swaps % 2, -first, first)


@kernel
def _spread_through(unreached: Buffer, stride: int, queue: Buffer, tail: int) -> None:
    head = 0
    while head < tail:
        for row in range(queue[head] - stride, queue[head] + stride + 1, stride):
            for cell in range(row - 1, row + 2):
                if unreached[cell]:
                    unreached[cell], queue[tail] = 0, cell
                    tail += 1
        head += 1
