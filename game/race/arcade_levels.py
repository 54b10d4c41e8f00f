"""The mazes of an Arcade run. They depend on the seed and the heat's number alone, so that a seed can be shared."""

from itertools import count
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import Maze, Position, Tiles
from game.maze.level import THEMES, Level
from game.maze.search import distances, shortest_path
from game.maze.tiles import FLOOR, GEM, KEY, MUD
from game.maze.walkers import walk
from game.race.par import cheapest_breach
from game.race.selection import CLASSIC, is_contest, race_mazes

FIRST_DEAD_HEAT: Final = 4
FIRST_MUD_HEAT: Final = 7
FIRST_KEY_HEAT: Final = 11
FIRST_FOG_HEAT: Final = 16
HEATS_A_WORLD: Final = 5

_DEAD_SHARE = 0.2
_KEY_SHARE = 0.3
_FOG_SHARE = 0.2
_FOG_RADIUS = 4
_LEAST_REACH = 10
_GEMS = 3
_PUDDLES = 5
_GEM_DETOUR = 1, 3  # Steps off the best route.
_KEY_DETOUR = 2, 5
_INDEXES_A_HEAT = 1 << 20


def heat_level(seed: int, heat: int) -> Level:
    # Only `random()` is drawn from it, as that alone is stable across Python releases.
    chance = Random(f"{seed}/{heat}")
    foggy = _appears(heat, FIRST_FOG_HEAT, _FOG_SHARE, chance)
    keyed = _appears(heat, FIRST_KEY_HEAT, _KEY_SHARE, chance)
    # Fog would turn the call into a guess.
    dead = heat >= FIRST_DEAD_HEAT and chance.random() < _DEAD_SHARE and not foggy
    first = heat * _INDEXES_A_HEAT
    maze, breach = _nearly_open_maze(seed, first) if dead else (next(race_mazes(seed, first=first))[1], [])
    tiles = maze.tiles.copy()
    # Pickups lie as if the breach were open, so that they give nothing away.
    detours = _detours(maze.with_tile(FLOOR, breach))
    if keyed:
        _scatter(tiles, KEY, 1, detours, _KEY_DETOUR, chance)
    _scatter(tiles, GEM, _GEMS, detours, _GEM_DETOUR, chance)
    if heat >= FIRST_MUD_HEAT:
        _scatter(tiles, MUD, _PUDDLES, detours, (0, 1), chance)
    theme = THEMES[(heat - 1) // HEATS_A_WORLD % len(THEMES)]
    return Level(Maze(tiles, maze.start), title=f"Heat {heat}", fog=_FOG_RADIUS if foggy else None, theme=theme)


def _appears(heat: int, first_heat: int, share: float, chance: Random) -> bool:
    """A new thing is certain on the heat that introduces it, and a matter of chance after."""
    return heat == first_heat or (chance.random() < share and heat > first_heat)


def _nearly_open_maze(seed: int, first: int) -> tuple[Maze, list[Position]]:
    """A dead maze that does not look it: room behind both doors, and one wall short of a good race."""
    for index in count(first):
        maze = CLASSIC.maze(seed, index)
        walked = walk(maze)
        if walked.verdict != "dead" or walked.steps < _LEAST_REACH:
            continue
        if min((distances(maze, door) >= 0).sum() for door in (maze.start, *maze.exits)) < _LEAST_REACH:
            continue
        breach = cheapest_breach(maze)
        if len(breach) == 1 and is_contest(walked.steps, len(shortest_path(maze.with_tile(FLOOR, breach)) or b"")):
            break
    return maze, breach


def _detours(maze: Maze) -> NDArray[np.int32]:
    """How many steps each tile lies off a best route; negative where it is a door or out of reach."""
    (way_out,) = maze.exits
    from_start, from_exit = distances(maze, maze.start), distances(maze, way_out)
    detours: NDArray[np.int32] = (from_start + from_exit - from_start[way_out]) // 2
    detours[(from_start <= 0) | (from_exit <= 0)] = -1
    return detours


def _scatter(
    tiles: Tiles, tile: int, most: int, detours: NDArray[np.int32], between: tuple[int, int], chance: Random
) -> None:
    spots = np.flatnonzero((tiles == FLOOR) & (detours >= between[0]) & (detours <= between[1])).tolist()
    tiles.flat[sorted(spots, key=lambda _: chance.random())[:most]] = tile
