"""Laying out a heat's gems, mud, key and machinery in a bare maze."""

from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.kernels.kernel import Engine
from game.language import tr
from game.maze.breadth_first import distances
from game.maze.grid import Maze, Tiles
from game.maze.level import Level
from game.maze.tiles import FLOOR, GEM, ICE, KEY, MUD, OPEN_GATE, PLATE, SHUT_GATE
from game.maze.walkers.walking import walk
from game.modes.arcade.decoys import mire_for
from game.modes.arcade.heats import FIRST_MUD_HEAT, Brief
from game.race.course.course import Course
from game.race.course.par_by_moves import has_machinery
from game.race.make_course import make_course

_FOG_RADIUS: Final = 4
_LEAST_GATE_GAIN: Final = 6
_PLATE_REACH: Final = 6
_LEAST_ICE: Final = 9
_GEMS: Final = 3
_PUDDLES: Final = 5
_GEM_DETOUR: Final = 1, 3  # Steps off the best route.
_KEY_DETOUR: Final = 1, 3
_TIER_KEY_DETOUR: Final = 1, 2  # It is nearer, since the heat was not dealt to leave time for it.


def furnished(maze: Maze, opened: Maze, brief: Brief, chance: Random, engine: Engine) -> Course | None:
    """None if there is no room for what the heat needs."""
    tiles, detours = maze.tiles.copy(), _detours(opened, engine)
    if brief.keyed and not _scatter(tiles, KEY, 1, detours, _KEY_DETOUR, chance):
        return None
    _scatter(tiles, GEM, _GEMS, detours, _GEM_DETOUR, chance)
    if brief.machinery in _MACHINISTS and not _MACHINISTS[brief.machinery](
        tiles, Maze(tiles.copy(), maze.start), detours, chance
    ):
        return None
    if brief.decoy:
        if not (mire := mire_for(Maze(tiles.copy(), maze.start), detours, engine)):
            return None
        tiles[tuple(zip(*mire, strict=True))] = MUD
    elif brief.number >= FIRST_MUD_HEAT and brief.machinery != "ice":
        _scatter(tiles, MUD, _PUDDLES, detours, (0, 1), chance)
    level = Level(
        Maze(tiles, maze.start),
        title=tr("Heat {number}", number=brief.number),
        rival=brief.boss.rival if brief.boss else None,
        fog=_FOG_RADIUS if brief.foggy else None,
        theme=brief.theme,
        speed=brief.speed,
        blocks=brief.blocks,
    )
    try:
        course = make_course(level, engine=engine)
    except InputError:  # Ice can cut the player off.
        return None
    return None if course.notice or (GEM in level.maze.cells and not course.dead and not course.every_gem) else course


def topped_up(course: Course, chance: Random, *, gems: int, key: bool, quicksand: int) -> Maze:
    """The course's maze with more gems near the best way, a key beside it, and `quicksand` where only robots go."""
    maze = course.maze
    key = key and KEY not in maze.cells and not has_machinery(maze)  # Ice or a gate could put it out of reach.
    if not course.best or not (gems or key or quicksand):
        return maze
    tiles, on_routes = maze.tiles.copy(), np.zeros(maze.tiles.shape, np.bool_)
    for rival in course.rivals:
        on_routes[tuple(zip(*map(maze.position, maze.cells_along(rival.route).tolist()), strict=True))] = True
    detours = _detours(maze, course.engine)
    off_routes = np.where(on_routes, -1, detours)  # No block can stand on a gem or a key.
    _scatter(tiles, GEM, gems, off_routes, (0, _GEM_DETOUR[1]), chance)
    _scatter(tiles, KEY, key, off_routes, _TIER_KEY_DETOUR, chance)
    _scatter(tiles, MUD, quicksand, np.where(on_routes, detours, -1), (1, detours.max()), chance)
    return Maze(tiles, maze.start)


def _fit_gate(tiles: Tiles, maze: Maze, detours: NDArray[np.int32], chance: Random) -> bool:
    """An open gate late in the robot's way, and a plate beside the player's that makes it as good as a block."""
    route = walk(maze).route
    late = [maze.position(cell) for cell in maze.cells_along(route)[len(route) // 2 :].tolist()]
    spots = [spot for spot in dict.fromkeys(late) if tiles[spot] == FLOOR and detours[spot] > 0]
    walks = {spot: walk(maze.with_tile(SHUT_GATE, [spot])) for spot in spots}
    gains = {spot: each.steps - len(route) for spot, each in walks.items() if each.verdict == "escaped"}
    if not gains or max(gains.values()) < _LEAST_GATE_GAIN:
        return False
    tiles[max(gains, key=gains.__getitem__)] = OPEN_GATE
    near_start = np.where(distances(maze, maze.start) <= _PLATE_REACH, detours, -1)
    return bool(_scatter(tiles, PLATE, 1, near_start, (1, 1), chance))


def _lay_ice(tiles: Tiles, maze: Maze, detours: NDArray[np.int32], chance: Random) -> bool:
    """A rink across the best route."""
    spots = np.argwhere((tiles == FLOOR) & (detours == 0))
    row, col = spots[int(chance.random() * len(spots))]
    rink = tiles[max(1, row - 2) : min(maze.rows - 1, row + 2), max(2, col - 2) : min(maze.cols - 2, col + 3)]
    rink[rink == FLOOR] = ICE
    return bool(np.count_nonzero(rink == ICE) >= _LEAST_ICE)


_MACHINISTS: Final = {"plate": _fit_gate, "ice": _lay_ice}
"""A mirror changes the robot's route too much to come last, so `deal_heat` has hung it already."""


def _detours(maze: Maze, engine: Engine) -> NDArray[np.int32]:
    """How many steps each tile lies off a best route; negative where it is a door or out of reach."""
    (way_out,) = maze.exits
    from_start, from_exit = distances(maze, maze.start, engine), distances(maze, way_out, engine)
    detours: NDArray[np.int32] = (from_start + from_exit - from_start[way_out]) // 2
    detours[(from_start <= 0) | (from_exit <= 0)] = -1
    return detours


def _scatter(
    tiles: Tiles, tile: int, most: int, detours: NDArray[np.int32], between: tuple[int, int], chance: Random
) -> int:
    spots = np.flatnonzero((tiles == FLOOR) & (detours >= between[0]) & (detours <= between[1])).tolist()
    tiles.flat[sorted(spots, key=lambda _: chance.random())[:most]] = tile
    return min(most, len(spots))
