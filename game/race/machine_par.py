"""Par where there is ice or a plate. A tile's cost then depends on how it is reached, so the search is over states."""

from collections import defaultdict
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
        state, heading, steps = way_in
        legs.append(bytes([heading]) * steps)
    return ticks, b"".join(reversed(legs))


def within_reach(maze: Maze) -> set[int]:
    """The cells that a player can come to rest on."""
    return {cell for cell, _, _ in _search(maze, bytes([KEY]), to_exit=False)[2]}


def _search(
    maze: Maze, wanted: bytes, *, to_exit: bool
) -> tuple[tuple[int, _State] | None, dict[_State, tuple[_State, int, int] | None], dict[_State, int]]:
    maps = maze.cells, maze.cells.translate(SWUNG.ljust(256))
    pickups = [maze.cell(spot) for kind in wanted for spot in maze.find(kind)]
    bits = {cell: 1 << number for number, cell in enumerate(pickups)}
    keys = sum(bit for cell, bit in bits.items() if maze.cells[cell] == KEY)
    first = maze.cell(maze.start), False, sum(bits.values())
    came_from: dict[_State, tuple[_State, int, int] | None] = {first: None}
    soonest, frontier = {first: 0}, [(0, first)]
    slides: defaultdict[tuple[bool, bool, int], dict[int, int]] = defaultdict(dict)
    while frontier:
        ticks, state = heappop(frontier)
        cell, swung, left = state
        if maps[0][cell] == EXIT and to_exit and not left:
            return (ticks, state), came_from, soonest
        if maps[0][cell] == EXIT or ticks > soonest[state]:
            continue
        for heading, offset in enumerate(maze.offsets):
            end = _end_of_move(maps[swung], cell, offset, bool(left & keys), slides[swung, bool(left & keys), heading])
            steps = (end - cell) // offset
            if not steps:
                continue
            arrives = ticks + step_ticks(maps[swung][cell], maps[swung][cell + offset])
            if steps > 1:
                arrives += (steps - 1) * SLIDE_TICKS + step_ticks(ICE, maps[swung][end]) - TILE_TICKS
            after = end, swung != (maps[0][end] == PLATE), left & ~bits.get(end, 0)
            if arrives < soonest.get(after, arrives + 1):
                soonest[after], came_from[after] = arrives, (state, heading, steps)
                heappush(frontier, (arrives, after))
    return None, came_from, soonest


def _end_of_move(cells: bytes, cell: int, offset: int, exits_shut: bool, known: dict[int, int]) -> int:
    """Where one press ends. `known` keeps that for every cell that is crossed, so no lane is slid along twice."""
    crossed: list[int] = []
    while (not crossed or cells[cell] == ICE) and not (
        SOLID[cells[cell + offset]] or (exits_shut and cells[cell + offset] == EXIT)
    ):
        if cell in known:
            cell = known[cell]
            break
        crossed.append(cell)
        cell += offset
    known.update(dict.fromkeys(crossed, cell))
    return cell
