"""What a block on each tile would add to the robots' routes: the numbers that the plan shows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Final

from game.maze.grid import Position
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import Prospect, prospect, tiles_on_routes

_MOST_TILES_TRIED: Final = 200


def ranked_tiles(
    course: Course, standing: Sequence[Position] = (), most: int | None = None
) -> list[tuple[Position, Prospect]]:
    """The tiles on the robots' routes where a further block may stand, the longest detour first.

    On a long route only the first few hundred tiles are tried.
    """
    tiles = islice(tiles_on_routes(prospect(course, standing)), _MOST_TILES_TRIED)
    tried = [(tile, prospect(course, standing, tile)) for tile in tiles]
    tried.sort(key=lambda each: each[1].rank, reverse=True)
    return list(islice((each for each in tried if not each[1].refusal), most))


def obvious_placings(
    course: Course, keep_going: Callable[[], object], standing: tuple[Position, ...] = ()
) -> Iterator[tuple[Position, ...]]:
    """Each block in turn on a tile that adds most, however ties are broken, and stopping after any block.

    `keep_going` is called before each tile is tried, and may raise to end the search.
    """
    if len(standing) == course.blocks:
        return
    before, ranks = prospect(course, standing), {}
    for tile in tiles_on_routes(before):
        keep_going()
        ranks[tile] = prospect(course, standing, tile).rank
    for rank in sorted({rank for rank in ranks.values() if rank > before.rank}, reverse=True):
        keep_going()
        best = [tile for tile in ranks if ranks[tile] == rank and not prospect(course, standing, tile).refusal]
        for tile in best:
            yield (*standing, tile)
            yield from obvious_placings(course, keep_going, (*standing, tile))
        if best:
            return
