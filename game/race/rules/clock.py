"""Game time. The rules count whole ticks, so a race runs the same at any frame rate."""

from typing import Final

import numpy as np

from game.kernels.kernel import kernel
from game.maze.grid import Maze
from game.maze.tiles import COST

TICKS_PER_SECOND: Final = 120
TILE_TICKS: Final = 15
"""A player runs 8 tiles a second."""
NEVER: Final = 1 << 62

# A slow tile's delay is split between the step in and the step out, so that it is felt on that tile.
_DELAY_OUT: Final = bytes((cost - 1) * TILE_TICKS // 2 for cost in COST)
_DELAY_IN: Final = bytes((cost - 1) * TILE_TICKS - out for cost, out in zip(COST, _DELAY_OUT, strict=True))


@kernel
def step_ticks(leaving: int, entering: int) -> int:
    """A player's time from one tile to the next. A robot's distances are measured in these ticks too."""
    return TILE_TICKS + _DELAY_OUT[leaving] + _DELAY_IN[entering]


def route_ticks(maze: Maze, route: bytes) -> int:
    """The `step_ticks` of a whole route from the start."""
    tiles = np.frombuffer(maze.cells, np.uint8)[maze.cells_along(route)].tobytes()
    slow_kinds = [tile for tile, cost in enumerate(COST) if cost > 1]
    delays = (
        _DELAY_OUT[tile] * tiles.count(tile, 0, -1) + _DELAY_IN[tile] * tiles.count(tile, 1) for tile in slow_kinds
    )
    return len(route) * TILE_TICKS + sum(delays)


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def to_seconds(ticks: float) -> float:
    return ticks / TICKS_PER_SECOND
