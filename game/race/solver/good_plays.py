"""Good plays for a player who is slower than par: the solver, given only the placings that a person would look at."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Final

import numpy as np

from game.maze.grid import Position
from game.maze.tiles import SLIPPERY, has_any
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import Prospect, prospect
from game.race.solver.detours_by_tile import ranked_tiles
from game.race.solver.plays import Play, PlayFinder, SearchCutShortError

_SHORTLIST: Final = 5
_MOST_BRAKES_TRIED: Final = 120


def good_plays(course: Course, slowness: float) -> list[Play]:
    """The longest detours, each at its best, with the most time to spare first."""
    return _good_plays(replace(course, rivals=tuple(course.rivals)), slowness)


@lru_cache(maxsize=1)  # A series races one level many times.
def _good_plays(course: Course, slowness: float) -> list[Play]:
    found: list[Play] = []
    with suppress(SearchCutShortError):
        finder = PlayFinder(course, slowness)
        found += filter(None, map(finder.roomiest, longest_detours(course) or [()]))
        if all(play.margin < 0 for play in found) and has_any(course.maze.cells, SLIPPERY):
            found += _with_brakes(course, finder, max(found, key=_margin).blocks if found else ())
    return sorted(found, key=lambda play: -play.margin)


def best_with(course: Course, blocks: Sequence[Position], slowness: float) -> Play | None:
    with suppress(SearchCutShortError):
        return PlayFinder(course, slowness).roomiest(blocks)
    return None


def longest_detours(
    course: Course, standing: Sequence[Position] = (), most: int = _SHORTLIST
) -> list[tuple[Position, ...]]:
    """A few placings that add the most steps. All the blocks but the last are chosen greedily."""
    found = ranked_tiles(course, standing, most) if len(standing) < course.blocks else []
    while found and len(standing) < course.blocks - 1:
        further = ranked_tiles(course, [*standing, found[0][0]], most)
        if not further or further[0][1].rank <= found[0][1].rank:
            break
        standing, found = [*standing, found[0][0]], further
    return [_first_met_last(course, (*standing, tile), outlook) for tile, outlook in found]


def _first_met_last(course: Course, blocks: tuple[Position, ...], outlook: Prospect) -> tuple[Position, ...]:
    """The newest block is lifted first, so it should be the one that a robot passes first, if that is allowed."""
    if len(blocks) == 1:
        return blocks
    maze = outlook.maze
    walks = [maze.cells_along(rival.route) for rival in outlook.rivals]

    def passed(block: Position) -> int:
        beside = [maze.cell(block) + offset for offset in maze.offsets]
        return min((int(steps[0]) for each in walks if len(steps := np.flatnonzero(np.isin(each, beside)))), default=0)

    order = tuple(sorted(blocks, key=passed, reverse=True))
    return blocks if any(prospect(course, order[:count]).refusal for count in range(1, len(order))) else order


def _with_brakes(course: Course, finder: PlayFinder, detour: tuple[Position, ...]) -> Iterator[Play]:
    """The best plays that end with a block on the ice, where it may stop the player's slide."""
    ice = [spot for tile, slips in enumerate(SLIPPERY) if slips for spot in course.maze.find(tile)]
    for standing in dict.fromkeys([(), detour[: course.blocks - 1]]):
        while len(standing) < course.blocks:
            placings = ((*standing, tile) for tile in islice(ice, _MOST_BRAKES_TRIED) if tile not in standing)
            if not (best := max(filter(None, map(finder.roomiest, placings)), key=_margin, default=None)):
                break
            yield best
            standing = best.blocks


def _margin(play: Play) -> int:
    return play.margin
