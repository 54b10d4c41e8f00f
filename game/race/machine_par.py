"""Par where there is ice or a plate. A tile's cost then depends on how it is reached, so the search is over states."""

from heapq import heappop, heappush
from typing import Final

from game.maze.grid import Maze
from game.maze.tiles import EXIT, ICE, KEY, PLATE, SOLID
from game.race.clock import TILE_TICKS, step_ticks
from game.race.machinery import SLIDE_TICKS, SWUNG

MOST_STATES: Final = 1_000_000
"""Tiles, doubled for each key, and again if there is a plate."""

_State = tuple[int, bool, int]
"""The cell, whether the gates are swung, and a bit for each pickup that is left."""


def has_machinery(maze: Maze) -> bool:
    return ICE in maze.cells or PLATE in maze.cells


def states_in(maze: Maze) -> int:
    return maze.tiles.size << maze.cells.count(KEY) + (PLATE in maze.cells)


def quickest(maze: Maze, wanted: bytes) -> tuple[int, bytes] | None:
    """The ticks and the route of the best run that takes every tile of the `wanted` kinds."""
    goal, came_from, _ = _search(maze, wanted, to_exit=True)
    if not goal:
        return None
    (ticks, state), legs = goal, []
    while way_in := came_from[state]:
        state, leg = way_in
        legs.append(leg)
    return ticks, b"".join(reversed(legs))


def within_reach(maze: Maze) -> set[int]:
    """The cells that a player can come to rest on."""
    return {cell for cell, _, _ in _search(maze, bytes([KEY]), to_exit=False)[2]}


def _search(
    maze: Maze, wanted: bytes, *, to_exit: bool
) -> tuple[tuple[int, _State] | None, dict[_State, tuple[_State, bytes] | None], dict[_State, int]]:
    maps = maze.cells, maze.cells.translate(SWUNG.ljust(256))
    pickups = [maze.cell(spot) for kind in wanted for spot in maze.find(kind)]
    bits = {cell: 1 << number for number, cell in enumerate(pickups)}
    keys = sum(bit for cell, bit in bits.items() if maze.cells[cell] == KEY)
    first = maze.cell(maze.start), False, sum(bits.values())
    came_from: dict[_State, tuple[_State, bytes] | None] = {first: None}
    soonest, frontier = {first: 0}, [(0, first)]
    while frontier:
        ticks, state = heappop(frontier)
        cell, swung, left = state
        if maps[0][cell] == EXIT and to_exit and not left:
            return (ticks, state), came_from, soonest
        if maps[0][cell] == EXIT or ticks > soonest[state]:
            continue
        for heading, offset in enumerate(maze.offsets):
            end, steps = _move(maps[swung], cell, offset, exits_shut=bool(left & keys))
            if not steps:
                continue
            arrives = ticks + step_ticks(maps[swung][cell], maps[swung][cell + offset])
            if steps > 1:
                arrives += (steps - 1) * SLIDE_TICKS + step_ticks(ICE, maps[swung][end]) - TILE_TICKS
            after = end, swung != (maps[0][end] == PLATE), left & ~bits.get(end, 0)
            if arrives < soonest.get(after, arrives + 1):
                soonest[after], came_from[after] = arrives, (state, bytes([heading]) * steps)
                heappush(frontier, (arrives, after))
    return None, came_from, soonest


def _move(cells: bytes, cell: int, offset: int, *, exits_shut: bool) -> tuple[int, int]:
    """Where one press ends, and after how many tiles."""
    steps = 0
    while (not steps or cells[cell] == ICE) and not (
        SOLID[cells[cell + offset]] or (exits_shut and cells[cell + offset] == EXIT)
    ):
        cell, steps = cell + offset, steps + 1
    return cell, steps
