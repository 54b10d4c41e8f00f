"""What a player in fog has seen."""

import numpy as np

from game.maze.grid import Maze, Position


class Sight:
    def __init__(self, maze: Maze, radius: int) -> None:
        self.radius = min(radius, maze.rows + maze.cols)
        self.seen = np.zeros(maze.tiles.shape, np.bool_)
        self._last: Position | None = None

    def look_from(self, position: Position) -> None:
        if position == self._last:
            return
        self._last = position
        row, col = position
        top, left = max(0, row - self.radius), max(0, col - self.radius)
        near = self.seen[top : row + self.radius + 1, left : col + self.radius + 1]
        rows, cols = np.ogrid[: len(near), : len(near[0])]
        near |= (rows + top - row) ** 2 + (cols + left - col) ** 2 <= self.radius * (self.radius + 1)
