"""Par in a maze with tiles that are not plain, such as ice or a plate, found by trying every move with `try_step`."""

from collections import defaultdict
from heapq import heappop, heappush
from typing import Final

from game.kernels.kernel import Buffer
from game.maze.grid import Maze, shape_of
from game.maze.tiles import EXIT, KEY, PLAIN, SLIPPERY, SWINGS_GATES, SWUNG, has_any
from game.race.rules.player_moves import sliding_ticks, try_step

MOST_STATES: Final = 1_000_000
"""The limit on a maze's tiles, doubled for each key, and again if its gates can swing."""

_NOT_PLAIN: Final = bytes(not plain for plain in PLAIN)

_State = tuple[int, bool, int]
"""The cell, whether the gates are swung, and a bit for each pickup that is left."""
_Slides = dict[int, tuple[int, int]]
"""For each cell that a slide in one direction has crossed, where the slide ends and the ticks to there."""


def has_machinery(maze: Maze) -> bool:
    return has_any(maze.cells, _NOT_PLAIN)


def has_swinging_gates(maze: Maze) -> bool:
    return has_any(maze.cells, SWINGS_GATES)


def states_in(maze: Maze) -> int:
    return maze.tiles.size << maze.cells.count(KEY) + has_swinging_gates(maze)


def quickest(maze: Maze, wanted: bytes) -> tuple[int, bytes] | None:
    """The ticks and the route of the best run that takes every tile of the `wanted` kinds."""
    goal, came_from, _ = _search(maze, wanted, to_exit=True)
    if not goal:
        return None
    (ticks, state), moves = goal, []
    while way_in := came_from[state]:
        state, heading, steps = way_in
        moves.append(bytes([heading]) * steps)
    return ticks, b"".join(reversed(moves))


def within_reach(maze: Maze) -> set[int]:
    """The cells that a player can come to rest on."""
    return {cell for cell, _, _ in _search(maze, bytes([KEY]), to_exit=False)[2]}


def _search(
    maze: Maze, wanted: bytes, *, to_exit: bool
) -> tuple[tuple[int, _State] | None, dict[_State, tuple[_State, int, int] | None], dict[_State, int]]:
    maps, offsets = (maze.cells, maze.cells.translate(SWUNG.ljust(256))), shape_of(maze.rows, maze.cols).offsets
    pickups = [maze.cell(spot) for kind in wanted for spot in maze.find(kind)]
    bits = {cell: 1 << number for number, cell in enumerate(pickups)}
    keys = sum(bit for cell, bit in bits.items() if maze.cells[cell] == KEY)
    first = maze.cell(maze.start), False, sum(bits.values())
    came_from: dict[_State, tuple[_State, int, int] | None] = {first: None}
    soonest, frontier = {first: 0}, [(0, first)]
    slides: defaultdict[tuple[bool, int, int], _Slides] = defaultdict(dict)
    while frontier:
        ticks, state = heappop(frontier)
        cell, swung, left = state
        cells, keys_left = maps[swung], (left & keys).bit_count()
        if cells[cell] == EXIT and to_exit and not left:
            return (ticks, state), came_from, soonest
        if cells[cell] == EXIT or ticks > soonest[state]:
            continue
        for heading, offset in enumerate(maze.offsets):
            if not (taken := try_step(cells, cell, offsets, heading, keys_left, 0)):
                continue
            if SLIPPERY[cells[end := cell + offset]]:
                end, slid = _slide(cells, end, offsets, heading, keys_left, slides[swung, keys_left, heading])
                taken += slid
            after = end, swung != SWINGS_GATES[cells[end]], left & ~bits.get(end, 0)
            if (arrives := ticks + taken) < soonest.get(after, arrives + 1):
                soonest[after], came_from[after] = arrives, (state, heading, (end - cell) // offset)
                heappush(frontier, (arrives, after))
    return None, came_from, soonest


def _slide(cells: bytes, cell: int, offsets: Buffer, heading: int, keys_left: int, known: _Slides) -> tuple[int, int]:
    """Where a slide ends, and its ticks. Every cell that it crosses is added to `known`, so no lane is slid twice."""
    crossed = []
    while (
        cell not in known and SLIPPERY[cells[cell]] and (ticks := try_step(cells, cell, offsets, heading, keys_left, 0))
    ):
        crossed.append((cell, sliding_ticks(ticks)))
        cell += offsets[heading]
    end, total = known.get(cell, (cell, 0))
    for cell, ticks in reversed(crossed):
        total += ticks
        known[cell] = end, total
    return end, total
