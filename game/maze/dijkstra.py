"""Dijkstra's search, for tiles that take different times to enter.

A tile costs the same from any side, so the first way found into it is the cheapest. The tiles of one cost are therefore
found in order, and a plain queue for each cost does the work of a heap.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, Cells, Engine, buffer, kernel
from game.maze.grid import Maze, Shape, shape_of
from game.maze.tiles import EXIT, TILE_KINDS

_CLOSED: Final = 255
_OFF_THE_GRID: Final = -1


class _Queues(NamedTuple):
    many: int
    of_tile: bytes
    costs: Buffer
    heads: Buffer
    tails: Buffer
    links: Buffer
    """For each cell, the next cell in its queue."""


class CheapestWays:
    """The cheapest routes from one cell.

    The search stops once it has reached an exit and `goals` tiles of the `goal_kinds`. No route passes through an exit.
    """

    def __init__(
        self, maze: Maze, source: int, costs: Mapping[int, int], goal_kinds: bytes, goals: int, engine: Engine
    ) -> None:
        self._maze, self._engine, self._shape = maze, engine, shape_of(maze.rows, maze.cols)
        prices = sorted(set(costs.values()))
        of_tile = bytes(prices.index(costs[tile]) if tile in costs else _CLOSED for tile in range(len(TILE_KINDS)))
        ends, links = np.zeros((2, len(prices)), np.int64), buffer(self._shape.size, np.int32)
        queues = _Queues(len(prices), of_tile, np.array(prices, np.int64).data, ends[0].data, ends[1].data, links)
        totals = np.zeros((maze.rows + 2, maze.stride), np.int64)
        totals[0] = totals[-1] = totals[:, 0] = totals[:, -1] = _OFF_THE_GRID
        self._totals = totals.reshape(-1).data
        is_goal = bytes(tile in goal_kinds for tile in range(len(TILE_KINDS)))
        self.exit = engine(_spread)(maze.cells, self._shape, queues, source, is_goal, goals, self._totals)
        """The cell of the nearest exit, or 0 if none can be reached."""

    def cost(self, cell: int) -> int | None:
        return self._totals[cell] - 1 if self._totals[cell] > 0 else None

    def route(self, cell: int) -> bytes:
        backwards = buffer(self._shape.size)
        steps = self._engine(_retrace)(self._maze.cells, self._shape, self._totals, cell, backwards)
        return bytes(backwards[:steps])[::-1]


@kernel
def _spread(cells: Cells, shape: Shape, queues: _Queues, cell: int, is_goal: bytes, goals: int, totals: Buffer) -> int:
    """Set `totals` to each reached cell's cost plus one. Returns the nearest exit, the first in the grid on a tie."""
    many, of_tile, costs = queues.many, queues.of_tile, queues.costs
    heads, tails, links = queues.heads, queues.tails, queues.links
    totals[cell], way_out = 1, 0
    while cell and (goals > 0 or not way_out or totals[cell] == totals[way_out]):
        goals -= is_goal[cells[cell]]
        if cells[cell] != EXIT:
            for heading in range(4):
                onto = cell + shape.offsets[heading]
                queue = of_tile[cells[onto]]
                if queue != _CLOSED and not totals[onto]:
                    totals[onto] = totals[cell] + costs[queue]
                    if heads[queue]:
                        links[tails[queue]] = onto
                    else:
                        heads[queue] = onto
                    tails[queue] = onto
        elif not way_out or (totals[cell] == totals[way_out] and cell < way_out):
            way_out = cell
        cell = least = 0
        for queue in range(many):
            if heads[queue] and (not cell or totals[heads[queue]] < totals[cell]):
                cell, least = heads[queue], queue
        heads[least] = links[cell]
    return way_out


@kernel
def _retrace(cells: Cells, shape: Shape, totals: Buffer, cell: int, backwards: Buffer) -> int:
    """Trace the route back from `cell`, always to the cheapest neighbour, and on a tie to the first in the grid."""
    steps = 0
    while totals[cell] > 1:
        before = cell
        for heading in range(4):
            beside = cell - shape.offsets[heading]
            cheaper = totals[beside] < totals[before] or (totals[beside] == totals[before] and beside < before)
            if cheaper and totals[beside] > 0 and cells[beside] != EXIT:
                before, backwards[steps] = beside, heading
        cell = before
        steps += 1
    return steps
