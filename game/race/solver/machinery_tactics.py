"""Tactics for a maze with ice or plates, where the longest detour may not be the best use of a block."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Final

import numpy as np

from game.maze.grid import Maze, Position
from game.maze.tiles import BLOCK, EXIT, FLOOR, ICE, KEY, PLATE, SWUNG, WALL
from game.race.course.course import Course
from game.race.course.par import BestRun, best_run
from game.race.course.par_by_moves import has_machinery
from game.race.plan.where_blocks_may_stand import deadline_of, prospect, tiles_on_routes
from game.race.race import Race
from game.race.rules.command import LIFT, NOTHING
from game.race.rules.player_moves import swing_gates
from game.race.solver.tactics import Lift, Tactic, good_tactics, tactics_with

_BEAM: Final = 2
_MOST_TILES_TRIED: Final = 120
_MOST_CALLED_AT: Final = 4
_KEPT: Final = 5


def best_tactics(course: Course, slowness: float = 1.0) -> list[Tactic]:
    """As `good_tactics`, but it knows what a plate does to a robot, and that a block stops a slide."""
    return _best_tactics(replace(course, rivals=tuple(course.rivals)), slowness)


@lru_cache(maxsize=1)  # A series races one level many times.
def _best_tactics(course: Course, slowness: float) -> list[Tactic]:
    found = good_tactics(course, slowness) if course.blocks else []
    if course.dead or not has_machinery(course.maze):
        return found
    if PLATE in course.maze.cells:
        found = [_best_with(course, blocks, slowness) for blocks in [each.blocks for each in found] or [()]]
    if all(tactic.margin < 0 for tactic in found):
        found += _searched(course, slowness)
    by_blocks = {frozenset(tactic.blocks): tactic for tactic in sorted(found, key=lambda each: each.margin)}
    best = sorted(by_blocks.values(), key=lambda each: -each.margin)[:_KEPT]
    return [tactic for tactic in best if tactic.margin >= 0] or best[:1]  # A stop that is one tile out is no use.


def _searched(course: Course, slowness: float) -> Iterator[Tactic]:
    """A block at a time, going on from the best few."""
    layer: list[tuple[Position, ...]] = [()]
    for _ in range(course.blocks):
        tried = [
            (_best_with(course, (*blocks, tile), slowness), outlook.rank)
            for blocks in layer
            for tile in islice(_worth_trying(course, blocks), _MOST_TILES_TRIED)
            if not (outlook := prospect(course, blocks, tile)).refusal
        ]
        tried.sort(key=lambda each: (each[0].margin, each[1]), reverse=True)
        layer = [tactic.blocks for tactic, _ in tried[:_BEAM]]
        yield from (tactic for tactic, _ in tried[:_KEPT])


def _worth_trying(course: Course, blocks: Sequence[Position]) -> dict[Position, None]:
    return dict.fromkeys([*tiles_on_routes(prospect(course, blocks)), *course.maze.find(ICE)])


def _best_with(course: Course, blocks: Sequence[Position], slowness: float) -> Tactic:
    tactics = [*tactics_with(course, blocks, slowness), *_in_two_legs(course, tuple(blocks), slowness)]
    tactics = [tactic._replace(deadline=_deadline_of(course, tactic)) for tactic in tactics]
    return max(tactics, key=lambda each: each.margin)


def _in_two_legs(course: Course, blocks: tuple[Position, ...], slowness: float) -> Iterator[Tactic]:
    """By way of a plate; or by way of a key, there to lift a block that has served as a stop."""
    maze = course.maze.with_tile(BLOCK, blocks)
    for plate in maze.find(PLATE)[:_MOST_CALLED_AT]:
        if legs := _by_way_of(plate, maze, Maze(np.frombuffer(SWUNG, np.uint8)[maze.tiles], maze.start)):
            there, onward = legs
            yield Tactic(blocks, (), 0, there.route + onward.route, slowness * (there.ticks + onward.ticks))
    is_stop = blocks and course.maze.tiles[blocks[-1]] == ICE
    for key in maze.find(KEY)[:_MOST_CALLED_AT] if is_stop else ():
        if legs := _by_way_of(key, maze, course.maze.with_tile(BLOCK, blocks[:-1])):
            there, onward = legs
            lift = Lift(round(slowness * there.ticks), 0, deadline_of(course, prospect(course, blocks)), 0, 0)
            yield Tactic(blocks, (lift,), 0, there.route + onward.route, slowness * (there.ticks + onward.ticks))


def _by_way_of(spot: Position, before: Maze, after: Maze) -> tuple[BestRun, BestRun] | None:
    """To the spot, over no other plate, and then out of the maze as it is afterwards."""
    keys = before.find(KEY)
    bare = before.with_tile(FLOOR, keys).with_tile(WALL, [*before.exits, *before.find(PLATE)])
    if not (there := best_run(bare.with_tile(EXIT, [spot]))):
        return None
    passed = set(map(before.position, before.cells_along(there.route).tolist()))
    onward = best_run(Maze(after.with_tile(FLOOR, passed.intersection(keys)).tiles, spot))
    return (there, onward) if onward else None


def _deadline_of(course: Course, tactic: Tactic) -> int:
    """With the gates swung at the times that the route would swing them."""
    if tactic.deadline and PLATE not in course.maze.cells:
        return tactic.deadline
    cells = course.maze.cells_along(tactic.route).tolist()
    swings = [
        (round(tactic.finish * step / len(tactic.route)), False)
        for step, cell in enumerate(cells)
        if course.maze.cells[cell] == PLATE
    ]
    race = Race(course)
    race.set_blocks([tactic.blocks])
    for tick, is_lift in sorted([*swings, *((lift.tick, True) for lift in tactic.lifts)]):
        race.step([NOTHING], tick - race.tick)
        if not (is_lift or race.result):
            swing_gates(race.arena, 0, 0, race.cells)
        race.step([LIFT if is_lift else NOTHING], 0)
    return race.deadline
