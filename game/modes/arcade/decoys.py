"""Heats in which the biggest number is a poor choice, because a shorter detour leads the robot through a mire."""

from collections import Counter
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Engine
from game.maze.grid import Maze, Position
from game.maze.tiles import BLOCK, FLOOR, MUD
from game.maze.walkers.walking import walk
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import deadline_of
from game.race.rules.clock import TILE_TICKS, route_ticks
from game.race.solver.detours_by_tile import ranked_tiles, steps_with_each

_MOST_PUDDLES: Final = 12
_LEAST_GAIN: Final = 5 * TILE_TICKS
_TILES_WEIGHED: Final = 16


def steps_by_tile(maze: Maze, route: bytes, engine: Engine) -> list[tuple[int, Position]]:
    """The right-hand robot's steps with a block on each bare tile of its route, the most first."""
    cells = sorted({cell for cell in maze.cells_along(route)[1:].tolist() if maze.cells[cell] == FLOOR})
    walks = steps_with_each(maze, "right-hand", 0, np.array(cells, np.int32), engine)
    return sorted(
        ((steps, maze.position(cell)) for steps, cell in zip(walks, cells, strict=True) if steps > 0), reverse=True
    )


def mire_for(maze: Maze, detours: NDArray[np.int32], engine: Engine) -> list[Position]:
    """Where mud would make some shorter detour slower than the longest, and spare the player. Empty if nowhere."""
    tiles = steps_by_tile(maze, bare := walk(maze, engine=engine).route, engine)
    # Mud at most doubles the time of a detour, so a rival to the longest is over half as long.
    rivals = [tile for steps, tile in tiles if 2 * steps > tiles[0][0] + len(bare)] or [tiles[0][1]]
    routes = [walk(maze.with_tile(BLOCK, [tile]), engine=engine).route for tile in rivals]
    longest = [route for route in routes if len(route) == len(routes[0])]
    kept_dry = {cell for route in longest for cell in maze.cells_along(route).tolist()}
    for route in routes[len(longest) :]:
        crossed = Counter(maze.position(cell) for cell in maze.cells_along(route).tolist() if cell not in kept_dry)
        mire = [spot for spot, _ in crossed.most_common() if maze.tiles[spot] == FLOOR and detours[spot] > 0]
        muddy = maze.with_tile(MUD, mire[:_MOST_PUDDLES])
        if route_ticks(muddy, route) >= route_ticks(muddy, routes[0]) + _LEAST_GAIN:
            return mire[:_MOST_PUDDLES]
    return []


def slower_than_the_longest(course: Course) -> list[tuple[Position, ...]]:
    """The one block that delays the robots most by the clock, unless it is the one with the biggest number."""
    times = {tile: deadline_of(course, outlook) for tile, outlook in ranked_tiles(course, most=_TILES_WEIGHED)}
    slowest = max(times, key=times.__getitem__, default=None)
    return [(slowest,)] if slowest and slowest != next(iter(times)) else []
