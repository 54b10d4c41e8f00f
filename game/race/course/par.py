"""Par: the quickest way out for a player, allowing for mud and passing every key."""

from functools import cache
from typing import Final, NamedTuple

from game.kernels.kernel import Engine, interpreted
from game.maze.breadth_first import shortest_path
from game.maze.dijkstra import CheapestWays
from game.maze.grid import Maze, Position
from game.maze.tiles import GEM, KEY, SOLID, SYMBOLS, TILE_KINDS
from game.race.course.par_by_moves import has_machinery, quickest
from game.race.rules.clock import TILE_TICKS

MOST_KEYS: Final = 10
"""The time to find the best order of keys doubles with each key."""

_ENTRY_TICKS: Final = {tile: kind.cost * TILE_TICKS for tile, kind in enumerate(TILE_KINDS) if not kind.solid}
_FEWEST_WALLS: Final = dict.fromkeys(_ENTRY_TICKS, 1) | {tile: 1 << 32 for tile in SYMBOLS if SOLID[tile]}
_WAY_OUT: Final = 0


class BestRun(NamedTuple):
    ticks: int
    route: bytes
    brakes: tuple[Position, ...] = ()
    """The blocks that the route slides up against, in a level that has no way out without them."""


def best_run(maze: Maze, *, with_gems: bool = False, engine: Engine = interpreted) -> BestRun | None:
    """The quickest way out with every key (and gem, if asked), or None if there is none. Mind `MOST_KEYS`."""
    wanted = bytes(kind for kind in ((KEY, GEM) if with_gems else (KEY,)) if kind in maze.cells)
    if has_machinery(maze):
        return BestRun(*found) if (found := quickest(maze, wanted)) else None
    if wanted or any(ticks > TILE_TICKS and tile in maze.cells for tile, ticks in _ENTRY_TICKS.items()):
        return _best_tour(maze, wanted, engine)
    route = shortest_path(maze, engine)
    return None if route is None else BestRun(len(route) * TILE_TICKS, route)


def cheapest_breach(maze: Maze, engine: Engine = interpreted) -> list[Position]:
    """The fewest walls whose removal gives a dead maze a way out."""
    ways = CheapestWays(maze, maze.cell(maze.start), _FEWEST_WALLS, b"", 0, engine)
    return [maze.position(cell) for cell in maze.cells_along(ways.route(ways.exit)).tolist() if SOLID[maze.cells[cell]]]


def _best_tour(maze: Maze, wanted: bytes, engine: Engine) -> BestRun | None:
    start, pickups = maze.cell(maze.start), frozenset(maze.cell(spot) for kind in wanted for spot in maze.find(kind))
    legs: dict[tuple[int, int], BestRun] = {}
    for source in (start, *pickups):
        ways = CheapestWays(maze, source, _ENTRY_TICKS, wanted, len(pickups), engine)
        for goal, cell in ((_WAY_OUT, ways.exit), *zip(pickups, pickups, strict=True)):
            if (ticks := ways.cost(cell)) is None:
                return None
            legs[source, goal] = BestRun(ticks, ways.route(cell))

    @cache
    def onward(source: int, left: frozenset[int]) -> tuple[int, tuple[bytes, ...]]:
        if not left:
            ticks, route, _ = legs[source, _WAY_OUT]
            return ticks, (route,)
        rests = [(legs[source, cell], *onward(cell, left - {cell})) for cell in left]
        return min((leg.ticks + ticks, (leg.route, *routes)) for leg, ticks, routes in rests)

    ticks, routes = onward(start, pickups)
    onward.cache_clear()  # `onward` refers to itself, so its cache would otherwise wait for the garbage collector.
    return BestRun(ticks, b"".join(routes))
