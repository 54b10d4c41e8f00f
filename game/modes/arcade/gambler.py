"""The `gambler` bot. It has `trapper`'s hands, and takes the trap and the gems that are worth most at its own risk."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from random import Random
from statistics import NormalDist
from typing import Final, NamedTuple

from game.maze.grid import Maze, Position, opposite
from game.maze.tiles import BLOCK, FLOOR, GEM, SOLID, SWINGS_GATES
from game.modes.arcade.decoys import slower_than_the_longest
from game.modes.arcade.scoring import Performance, award_of
from game.modes.arcade.traps import Trap, traps_in
from game.race.bots import LIFT_SPREAD, BotPlan, by_hand, trapper
from game.race.course.course import Course
from game.race.course.par import best_run
from game.race.course.par_by_moves import has_swinging_gates
from game.race.race import Race
from game.race.rules.clock import NEVER, TILE_TICKS, route_ticks
from game.race.rules.perks import (
    ATOLL,
    BURROW,
    CASTAWAY,
    DAZZLE,
    DAZZLE_TICKS,
    FALSE_START,
    FULL_SET,
    HANDRAIL,
    HOT_STREAK,
    HURRIED_TICKS,
    LATCH,
    LONG_WAY,
    MAGNET,
    MASON,
    MOMENTUM,
    PROSPECTOR,
    QUICKSAND,
    RIDDLE,
    SECOND_WIND,
    SPARE_HEART,
    SUGAR_RUSH,
    WADERS,
    WHIRLPOOL,
)
from game.race.solver.good_plays import longest_detours
from game.race.solver.plays import Play

_LIFE_POINTS: Final = 2500
"""What it takes a lost heat to cost, in the points of a heat with no streak."""
_MOST_GEMS_WEIGHED: Final = 4
_DETOURS_WEIGHED: Final = 2
_SLOWNESS_WITH_GEMS: Final = 2.6

# What it believes of its own hands, in ticks: a mean and a variance for the start, for each turn and for each step.
_START: Final = 52, 1000
_TURN: Final = 20, 80
_STEP: Final = 5.5, 360

TASTE_IN_PERKS: Final = (
    MASON, WHIRLPOOL, RIDDLE, FALSE_START, QUICKSAND, MAGNET, SPARE_HEART, MOMENTUM, HANDRAIL, SECOND_WIND, DAZZLE,
    WADERS, CASTAWAY, LATCH, SUGAR_RUSH, PROSPECTOR, LONG_WAY, HOT_STREAK, ATOLL, FULL_SET,
)  # fmt: skip
"""Best first. It puts staying alive before points."""


_Gems = tuple[Position, ...]


class _Way(NamedTuple):
    route: bytes
    gems: int
    ticks: NormalDist


def gambler(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    if given or course.dead or course.maze.cells.count(GEM) > _MOST_GEMS_WEIGHED or course.maze.tiles.size > 40 * 40:
        return trapper(course, chance, given)
    unblocked = Trap(Play((), (), (), 0, Race(course).deadline), 0, False, 0, NEVER)
    traps = []
    if course.blocks:
        detours = longest_detours(course, most=_DETOURS_WEIGHED) + slower_than_the_longest(course)
        traps = list(traps_in(course, _SLOWNESS_WITH_GEMS, detours))
    gems = course.maze.find(GEM)
    usual = {left: way for left in _subsets(gems) if (way := _way_leaving(course, left, ()))}
    bets = [(trap, way) for trap in traps or [unblocked] for way in _ways_past(course, trap, usual)]
    if not bets:
        return trapper(course, chance)
    trap, way = max(bets, key=lambda bet: _worth(course, *bet))
    return by_hand(course, trap.play, chance)._replace(route=way.route)


def favourite_perk(offer: Sequence[int]) -> int:
    return min(offer, key=lambda perk: TASTE_IN_PERKS.index(perk) if perk in TASTE_IN_PERKS else len(TASTE_IN_PERKS))


def _worth(course: Course, trap: Trap, way: _Way) -> float:
    """The points that it expects, less the cost of losing."""
    perks, play = course.perks, trap.play
    lifts_well = 1.0 if perks & LATCH else min(1.0, trap.window / LIFT_SPREAD)
    missed = play.lifts[0].tick + play.lifts[0].ticks_left if play.lifts else play.deadline
    stalls = way.gems * DAZZLE_TICKS * bool(perks & DAZZLE)
    hurry = len(way.route) * HURRIED_TICKS // 2 * bool(perks & SECOND_WIND and play.lifts)
    made = Performance(round(way.ticks.mean), way.gems, trap.marooned, trap.lap, trap.steps_added)
    worth = 0.0
    for share, deadline, done in (lifts_well, play.deadline, made), (1 - lifts_well, missed, Performance(*made[:2])):
        wins = way.ticks.cdf(deadline + stalls + hurry)
        worth += share * (wins * award_of(course, done).points - (1 - wins) * _LIFE_POINTS)
    return worth


def _ways_past(course: Course, trap: Trap, usual: dict[_Gems, _Way]) -> list[_Way]:
    """The trap's own way out, which may go by a plate or a lifted block, and the ways that fetch gems."""
    maze, play = course.maze, trap.play
    own = [_way_along(course, play.route)] if play.moves else []
    if own and has_swinging_gates(maze) and _steps_on_a_plate(maze, play.route):
        return own
    blocks = () if course.perks & BURROW else play.blocks
    barred = {maze.cell(block) for block in blocks}
    ways = (
        way if barred.isdisjoint(maze.cells_along(way.route).tolist()) else _way_leaving(course, left, blocks)
        for left, way in usual.items()
    )
    return own + list(filter(None, ways))


def _subsets(gems: Sequence[Position]) -> Iterator[_Gems]:
    return (each for count in range(len(gems) + 1) for each in combinations(gems, count))


def _way_leaving(course: Course, left: _Gems, blocks: Sequence[Position]) -> _Way | None:
    """The quickest way out that takes every gem but those."""
    maze = course.maze.with_tile(BLOCK, blocks)
    best = best_run(maze.with_tile(FLOOR, left), with_gems=True, engine=course.engine)
    if not best or _steps_on_a_plate(maze, best.route):
        return None
    return _way_along(course, _short_of_gems(maze, best.route) if course.perks & MAGNET else best.route)


def _steps_on_a_plate(maze: Maze, route: bytes) -> bool:
    return any(SWINGS_GATES[maze.cells[cell]] for cell in maze.cells_along(route).tolist())


def _short_of_gems(maze: Maze, route: bytes) -> bytes:
    """With a magnet, there is no need to step onto a gem and straight back."""
    cells, kept = maze.cells_along(route).tolist(), bytearray()
    for step, heading in enumerate(route):
        if kept and kept[-1] == opposite(heading) and maze.cells[cells[step]] == GEM:
            kept.pop()
        else:
            kept.append(heading)
    return bytes(kept)


def _way_along(course: Course, route: bytes) -> _Way:
    maze, perks, steps = course.maze, course.perks, len(route)
    cells = maze.cells_along(route).tolist()
    reach = {cell + offset for cell in cells for offset in (0, *(maze.offsets if perks & MAGNET else ()))}
    gems, turns = sum(maze.cells[cell] == GEM for cell in reach), sum(a != b for a, b in pairwise(route))
    hurried = (steps - turns) * bool(perks & MOMENTUM)
    if perks & HANDRAIL:
        onward = [(cell, way) for cell, (last, way) in zip(cells[1:], pairwise(route), strict=False) if way == last]
        hurried += 3 * sum(SOLID[maze.cells[cell + maze.offsets[(way + 1) & 3]]] for cell, way in onward) // 2
    hurried += min(2 * steps // 3, 10 * gems) * bool(perks & SUGAR_RUSH)
    running = steps * TILE_TICKS if perks & WADERS else route_ticks(maze, route)
    mean, variance = (
        start + turns * turn + steps * step for start, turn, step in zip(_START, _TURN, _STEP, strict=True)
    )
    return _Way(route, gems, NormalDist(running - hurried * HURRIED_TICKS + mean, variance**0.5))
