"""The best that the player's rules allow: through mud, by way of every key."""

from collections.abc import Collection, Mapping
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from game.errors import InputError
from game.maze.grid import EXIT, FLOOR, GEM, KEY, MUD, WALL, Maze, Position
from game.maze.kernel import Engine, interpreted
from game.maze.search import shortest_path
from game.race.clock import TILE_TICKS

MAX_PICKUPS = 10
"""The time to find the best order doubles with each one."""

_ENTRY_TICKS = {FLOOR: TILE_TICKS, GEM: TILE_TICKS, KEY: TILE_TICKS, EXIT: TILE_TICKS, MUD: 2 * TILE_TICKS}
_FEWEST_WALLS = dict.fromkeys(_ENTRY_TICKS, 1) | {WALL: 1 << 32}


class BestRun(NamedTuple):
    ticks: int
    route: bytes


def best_run(maze: Maze, *, with_gems: bool = False, engine: Engine = interpreted) -> BestRun | None:
    """The quickest way out with every key (and gem, if asked), or None if the maze is dead."""
    pickups = maze.find(KEY) if KEY in maze.cells else []
    if with_gems:
        pickups += maze.find(GEM)
    route = shortest_path(maze, engine)
    if route is None:
        return None
    if not pickups and MUD not in maze.cells:
        return BestRun(len(route) * TILE_TICKS, route)
    if len(pickups) > MAX_PICKUPS:
        raise InputError(f"the level has {len(pickups)} keys, and {MAX_PICKUPS} is the most; remove some")
    return _best_tour(maze, frozenset(map(maze.cell, pickups)))


def cheapest_breach(maze: Maze) -> list[Position]:
    """The fewest walls whose removal gives a dead maze a way out."""
    exits = set(map(maze.cell, maze.exits))
    way_out = min(_cheapest_runs(maze, maze.cell(maze.start), set(), exits, _FEWEST_WALLS).values())
    return [maze.position(cell) for cell in maze.cells_along(way_out.route).tolist() if maze.cells[cell] == WALL]


def _best_tour(maze: Maze, pickups: frozenset[int]) -> BestRun:
    start, exits = maze.cell(maze.start), set(map(maze.cell, maze.exits))
    legs = {source: _cheapest_runs(maze, source, pickups, exits, _ENTRY_TICKS) for source in (start, *pickups)}
    if lost := pickups - legs[start].keys():
        row, col = maze.position(min(lost))
        raise InputError(f"the level cannot be won: the key at {row},{col} is out of reach; open a way to it")

    @cache
    def onward(source: int, left: frozenset[int]) -> tuple[int, tuple[bytes, ...]]:
        if not left:
            ticks, route = min(run for cell, run in legs[source].items() if cell in exits)
            return ticks, (route,)
        rests = [(legs[source][cell], *onward(cell, left - {cell})) for cell in left]
        return min((leg.ticks + ticks, (leg.route, *routes)) for leg, ticks, routes in rests)

    ticks, routes = onward(start, pickups)
    onward.cache_clear()  # It refers to itself, so its table would otherwise wait for the garbage collector.
    return BestRun(ticks, b"".join(routes))


def _cheapest_runs(
    maze: Maze, source: int, pickups: Collection[int], exits: Collection[int], entry_cost: Mapping[int, int]
) -> dict[int, BestRun]:
    """Dijkstra's search from `source` to each pickup and to the nearest exit, by the cell reached."""
    cells, moves = maze.cells, list(enumerate(maze.offsets))
    # The rim counts as reached, since a breach may go through walls but not off the grid.
    edge, row = b"\1" * maze.stride, b"\1" + bytes(maze.cols) + b"\1"
    reached = bytearray(edge + row * maze.rows + edge)
    reached[source] = True
    arrived_heading = bytearray(len(cells))
    frontier = [(0, source)]
    runs: dict[int, BestRun] = {}
    exit_found = False

    def route_to(cell: int) -> bytes:
        backwards = bytearray()
        while cell != source:
            backwards.append(arrived_heading[cell])
            cell -= maze.offsets[arrived_heading[cell]]
        return bytes(backwards[::-1])

    while frontier and len(runs) <= len(pickups):
        cost, cell = heappop(frontier)
        if cell in pickups or (cell in exits and not exit_found):
            runs[cell] = BestRun(cost, route_to(cell))
        if cell in exits:
            exit_found = True
            continue
        for heading, offset in moves:
            onto = cell + offset
            # A tile costs the same from any side, so the first way found into it is the cheapest.
            if not reached[onto] and cells[onto] in entry_cost:
                reached[onto], arrived_heading[onto] = True, heading
                heappush(frontier, (cost + entry_cost[cells[onto]], onto))
    return runs
