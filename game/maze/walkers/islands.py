"""Small islands: walls that stand alone, and that a wall follower goes round in a few steps."""

from typing import Final, NamedTuple

from game.kernels.kernel import Buffer, Cells
from game.maze.grid import EAST, Maze, shape_of
from game.maze.tiles import SOLID
from game.maze.walkers.moves import TURN_AWAY
from game.maze.walkers.wall_following import STOPS, follow

LONGEST_LAP: Final = 16
"""Steps. An island with a longer lap is not small."""


class Island(NamedTuple):
    lap: int
    shore: frozenset[int]
    """The cells that a walker crosses on its lap."""
    middle: tuple[float, float]
    """As a row and a column."""


def lap_round(cells: Cells, offsets: Buffer, cell: int, heading: int, hand: int) -> tuple[int, set[int]]:
    """The steps and cells of a follower's lap. It has 0 steps if it is long, or meets an exit or a mirror."""
    start, steps, shore = (cell, heading), 0, set()
    for _ in range(2 * LONGEST_LAP):
        ahead = cell + offsets[heading]
        decision, cell, turn = follow(cells, offsets, cell, heading, hand, STOPS)
        heading = (heading + turn) & 3
        if decision != TURN_AWAY:
            steps += 1 + (cell != ahead)
            shore |= {ahead, cell}
        if steps > LONGEST_LAP or STOPS[cells[cell]]:
            break
        if (cell, heading) == start:
            return steps, shore
    return 0, shore


def small_islands(maze: Maze) -> list[Island]:
    cells, stride, offsets, found = maze.cells, maze.stride, shape_of(maze.rows, maze.cols).offsets, {}
    solid = cells.translate(SOLID.ljust(256))
    for cell in range(2 * stride, len(cells) - 2 * stride):
        # Every island has a tile with nothing to its west or anywhere above it.
        if solid[cell] and not (solid[cell - 1] or any(solid[cell - stride - 1 : cell - stride + 2])):
            lap, shore = lap_round(cells, offsets, cell - stride, EAST, 1)
            if lap:
                rows, cols = zip(*map(maze.position, shore), strict=True)
                middle = (min(rows) + max(rows)) / 2, (min(cols) + max(cols)) / 2
                found[middle] = Island(lap, frozenset(shore), middle)
    return list(found.values())
