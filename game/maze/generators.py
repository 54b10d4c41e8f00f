"""Mazes by recipe, seed and index."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from game.errors import InputError
from game.maze.chance import MAX_SEED, below, draw, maze_key
from game.maze.grid import EXIT, FLOOR, MAX_SIDE, WALL, Maze

KINDS: Final = ("classic",)
MIN_SIDE: Final = 3


@dataclass(frozen=True)
class Recipe:
    rows: int = 12
    cols: int = 12
    walls: float = 0.30
    """The chance that an inner tile of a classic maze is wall."""
    kind: str = "classic"

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise InputError(f"A maze cannot be {self.rows}x{self.cols}. Give sides from {MIN_SIDE} to {MAX_SIDE}.")
        if not 0 <= self.walls <= 1:
            raise InputError(f"The wall probability cannot be {self.walls:g}. Give one from 0 to 1, such as 0.3.")
        if self.kind not in KINDS:
            raise InputError(f"There is no kind of maze called {self.kind!r}. Choose from {', '.join(KINDS)}.")

    def maze(self, seed: int, index: int = 0) -> Maze:
        """Maze `index` of stream `seed`."""
        if not (0 <= seed <= MAX_SEED and 0 <= index <= MAX_SEED):
            raise InputError(f"A seed or an index is a whole number from 0 to {MAX_SEED}.")
        key = maze_key(seed, index)
        inner = (self.rows - 2) * (self.cols - 2)
        draws = np.array([draw(key, 1 + word) for word in range((inner + 3) // 4)], "<u8").view("<u2")[:inner]
        tiles = np.full((self.rows, self.cols), WALL, np.uint8)
        tiles[1:-1, 1:-1] = draws.reshape(self.rows - 2, -1) < round(self.walls * 65536)
        doors = draw(key, 0)
        start = 1 + below(doors, self.rows - 2), 0
        tiles[start] = FLOOR
        tiles[1 + below(doors >> 32, self.rows - 2), -1] = EXIT
        return Maze(tiles, start)
