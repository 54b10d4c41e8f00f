"""What a block on each tile would add to the robots' routes: the numbers that the plan shows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Buffer, Engine, buffer, kernel
from game.maze.grid import Maze, Position, Shape, shape_of
from game.maze.tiles import BLOCK
from game.maze.walkers.kinds import WALKER_NUMBERS, run_walk
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.state import WalkerState, budget, steps_in
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import Prospect, free_tiles, prospect, tiles_on_routes

_MOST_TILES_TRIED: Final = 200
_TILES_AT_ONCE: Final = 16


def ranked_tiles(
    course: Course, standing: Sequence[Position] = (), most: int | None = None
) -> list[tuple[Position, Prospect]]:
    """The tiles on the robots' routes where a further block may stand, the longest detour first.

    On a long route only the first few hundred tiles are tried.
    """
    before = prospect(course, standing)
    tiles = tiles_on_routes(before)[:_MOST_TILES_TRIED]
    ranks = _ranks(course, before, tiles)
    outlooks = ((tile, prospect(course, standing, tile)) for tile in sorted(tiles, key=ranks.__getitem__, reverse=True))
    return list(islice((each for each in outlooks if not each[1].refusal), most))


def steps_with_each(maze: Maze, walker: str, seed: int, cells: NDArray[np.int32], engine: Engine) -> list[int]:
    """A built-in walker's steps with a block on each of the cells in turn; negative where it does not get out."""
    shape, steps = shape_of(maze.rows, maze.cols), np.zeros_like(cells)
    room = WalkerState(), np.frombuffer(maze.cells, np.uint8).copy().data, buffer(shape.size), buffer(budget(shape) + 1)
    walk_each = engine(_walk_with_each, *room, shape, maze.cell(maze.start))
    walk_each(WALKER_NUMBERS[walker], seed, cells.data, len(cells), steps.data)
    return list(steps.tolist())


def _on_or_beside_routes(outlook: Prospect) -> list[Position]:
    """A block that is only beside a route can change it too, as when a robot on a mirror feels for a wall."""
    maze, free = outlook.maze, np.pad(free_tiles(outlook.maze), 1).ravel()
    walked = np.concatenate([maze.cells_along(rival.route) for rival in outlook.rivals])
    near = np.unique(walked[:, np.newaxis] + (0, *maze.offsets))
    return list(dict.fromkeys([*tiles_on_routes(outlook), *map(maze.position, near[free[near]].tolist())]))


def _ranks(course: Course, before: Prospect, tiles: list[Position]) -> dict[Position, tuple[int, int]]:
    """`Prospect.rank` for each tile. Built-in walkers are sent through them all in one call."""
    if any(rival.kind.goes_by_route for rival in course.rivals):
        return {tile: prospect(course, before.blocks, tile).rank for tile in tiles}
    cells = np.array([before.maze.cell(tile) for tile in tiles], np.int32)
    walks = [
        steps_with_each(before.maze, rival.kind.name, course.seed, cells, course.engine) for rival in course.rivals
    ]
    return {
        tile: (min((each for each in steps if each > 0), default=0), sum(map(abs, steps)))
        for tile, *steps in zip(tiles, *walks, strict=True)
    }


@kernel
def _walk_with_each(
    walker: WalkerState,
    cells: Buffer,
    memory: Buffer,
    log: Buffer,
    shape: Shape,
    start: int,
    kind: int,
    seed: int,
    blocks: Buffer,
    count: int,
    steps: Buffer,
) -> None:
    for number in range(count):
        under, cells[blocks[number]] = cells[blocks[number]], BLOCK
        decisions = run_walk(walker, kind, cells, shape, start, seed, memory, log)
        steps[number] = steps_in(log, decisions) * (1 if log[decisions] == ESCAPED else -1)
        cells[blocks[number]] = under


def obvious_placings(
    course: Course, keep_going: Callable[[], object], standing: tuple[Position, ...] = ()
) -> Iterator[tuple[Position, ...]]:
    """Each block in turn on a tile that adds most, however ties are broken, and stopping after any block.

    `keep_going` is called between every few tiles, and may raise to end the search.
    """
    if len(standing) == course.blocks:
        return
    before, ranks = prospect(course, standing), dict[Position, tuple[int, int]]()
    tiles = _on_or_beside_routes(before)
    for first in range(0, len(tiles), _TILES_AT_ONCE):
        keep_going()
        ranks |= _ranks(course, before, tiles[first : first + _TILES_AT_ONCE])
    for rank in sorted({rank for rank in ranks.values() if rank > before.rank}, reverse=True):
        keep_going()
        best = [tile for tile in ranks if ranks[tile] == rank and not prospect(course, standing, tile).refusal]
        for tile in best:
            yield (*standing, tile)
            yield from obvious_placings(course, keep_going, (*standing, tile))
        if best:
            return
