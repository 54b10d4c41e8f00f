"""Breadth-first search."""

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import EXIT, WALL, Maze, Position


def _flood(maze: Maze, source: Position) -> list[int]:
    cells = maze.cells
    distance = [-1] * len(cells)
    queue = [maze.cell(source)]
    distance[queue[0]] = 0
    for cell in queue:
        if cells[cell] == EXIT and distance[cell]:
            continue
        for offset in maze.offsets:
            if distance[cell + offset] < 0 and cells[cell + offset] != WALL:
                distance[cell + offset] = distance[cell] + 1
                queue.append(cell + offset)
    return distance


def distances(maze: Maze, source: Position) -> NDArray[np.int32]:
    """Steps from `source` to each tile, or -1. Exits are reached but not walked through."""
    return np.array(_flood(maze, source), np.int32).reshape(-1, maze.stride)[1:-1, 1:-1]


def shortest_path(maze: Maze) -> bytes | None:
    """The headings that lead from the start to the nearest exit, if any do."""
    distance = _flood(maze, maze.start)
    reached = [cell for cell in map(maze.cell, maze.exits) if distance[cell] >= 0]
    if not reached:
        return None
    cell = min(reached, key=distance.__getitem__)
    route = bytearray()
    while distance[cell]:
        for heading, offset in enumerate(maze.offsets):
            if distance[cell - offset] == distance[cell] - 1 and maze.cells[cell - offset] != EXIT:
                route.append(heading)
                cell -= offset
                break
    return bytes(route[::-1])
