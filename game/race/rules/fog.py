"""What a player in fog has seen."""

import numpy as np

from game.kernels.kernel import Buffer, fill, kernel
from game.maze.grid import Maze, Position, Shape, shape_of


@kernel
def look_around(seen: Buffer, shape: Shape, row: int, col: int, radius: int) -> None:
    """Mark the tiles within `radius` as seen. `seen` has a byte for each tile, and no rim."""
    for line in range(max(0, row - radius), min(shape.rows, row + radius + 1)):
        reach = int((radius * (radius + 1) - (line - row) * (line - row)) ** 0.5)
        left = max(0, col - reach)
        fill(seen[line * shape.cols + left :], 1, min(shape.cols, col + reach + 1) - left)


class Sight:
    def __init__(self, maze: Maze, radius: int) -> None:
        self.radius = radius
        self.seen = np.zeros(maze.tiles.shape, np.bool_)
        self._shape = shape_of(maze.rows, maze.cols)

    def look_from(self, position: Position) -> None:
        look_around(self.seen.view(np.uint8).reshape(-1).data, self._shape, *position, self.radius)
