"""Bots play through the same commands as a keyboard. Each makes a plan, then a script that watches the race."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, zip_longest
from random import Random
from typing import Final, NamedTuple

from game.maze.grid import Position
from game.maze.tiles import BLOCK
from game.race.course.course import Course
from game.race.course.par import best_run
from game.race.course.par_by_moves import has_machinery, has_swinging_gates
from game.race.human_model import Dice, run_route
from game.race.race import Race
from game.race.rules.clock import NEVER, to_ticks
from game.race.rules.command import NOTHING, Command, Script
from game.race.solver.detours_by_tile import ranked_tiles
from game.race.solver.good_plays import best_with, good_plays
from game.race.solver.level_grades import after_so_many, find_a_win, looks_allowed
from game.race.solver.plays import Play, PlayFinder, SearchCutShortError

HUMAN_SLOWNESS: Final = 2.1
"""The `human` bot's usual time, as a multiple of par."""
_PLAN_SECONDS: Final = 1.5, 3.0
LIFT_SPREAD: Final = to_ticks(0.5)
"""A person's lift comes at some time up to this many ticks after the first moment for it."""
_GOOD_ENOUGH: Final = 3
_MOST_PLACINGS: Final = 1_000_000


class BotPlan(NamedTuple):
    route: bytes | None
    """None to stand still."""
    blocks: Sequence[Position] = ()
    lifts: Sequence[int] = ()
    """For each, newest first, the ticks left on the clock when it is lifted."""
    human: bool = False
    """Whether it runs as a person would."""
    ticks: int = 0
    """How long it took to make."""
    not_before: Sequence[int] = ()
    """For each lift, its soonest tick. Until a plate has swung the gates, the clock is no guide."""
    script: Sequence[tuple[Command, int]] = ()
    """Exact key presses, which take the place of `route` and `lifts`."""


Bot = Callable[[Course, Random, Sequence[Position]], BotPlan]
"""The last argument is any blocks that were set for it."""


def perfect(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    """It wins whenever the solver can."""
    running = BotPlan(_best_route(course), given)
    if given:
        play = _unless_too_large(lambda: PlayFinder(course).quickest_win(given))
    elif course.dead or (course.best and course.best.ticks <= course.deadline and not has_machinery(course.maze)):
        return running
    else:
        play = _a_win(replace(course, rivals=tuple(course.rivals)))
    return (
        running
        if not play
        else BotPlan(play.route, play.blocks, [each.ticks_left for each in play.lifts], script=play.script())
    )


@lru_cache(maxsize=1)  # A series races one level many times.
def _a_win(course: Course) -> Play | None:
    return find_a_win(course, after_so_many(looks_allowed(course.maze, _MOST_PLACINGS)))


def _unless_too_large(search: Callable[[], Play | None]) -> Play | None:
    with suppress(SearchCutShortError):
        return search()
    return None


def idle(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    return BotPlan(None, given)


def human(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    """It runs, and neither sets nor lifts a block."""
    best = best_run(course.maze.with_tile(BLOCK, given), engine=course.engine) if given else course.best
    return BotPlan(best.route if best else b"", given, human=True)


def careless(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    if course.blocks and not given and (tiles := sorted(tile for tile, _ in ranked_tiles(course))):
        given = [tiles[int(chance.random() * len(tiles))]]
    return human(course, chance, given)


def trapper(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    """It takes one of the longest detours that leave it time, and goes out of its way for no gem."""
    if given:
        plays = list(filter(None, [best_with(course, given, HUMAN_SLOWNESS)]))
    else:
        plays = good_plays(course, HUMAN_SLOWNESS) if course.blocks or has_swinging_gates(course.maze) else []
    if not plays:
        return human(course, chance, given)
    good = [play for play in plays[:_GOOD_ENOUGH] if play.margin >= 0] or plays[:1]
    return by_hand(course, good[int(chance.random() * len(good))], chance)


def by_hand(course: Course, play: Play, chance: Random) -> BotPlan:
    """The play as a person would carry it out: after some thought, and with each lift a little late."""
    late = [(lift, round(chance.uniform(0, LIFT_SPREAD))) for lift in play.lifts]
    lifts, soonest = [lift.ticks_left - by for lift, by in late], [lift.tick + by for lift, by in late]
    thought = to_ticks(chance.uniform(*_PLAN_SECONDS)) if play.blocks else 0
    return BotPlan(play.route, play.blocks, lifts, human=True, ticks=thought, not_before=soonest)


def raced(course: Course, plan: BotPlan, dice: Dice) -> Race:
    race = Race(course)
    if plan.blocks:
        race.set_blocks([plan.blocks])
    race.run(script_for(race, plan, dice))
    return race


def script_for(race: Race, plan: BotPlan, dice: Dice) -> Script:
    """For a race in which the plan's blocks stand."""
    if plan.script:
        yield from plan.script
        return
    running = () if plan.route is None else run_route(race, plan.route, dice if plan.human else None)
    lifts = list(zip_longest(plan.lifts, plan.not_before, fillvalue=0))
    never_lifted = len(plan.blocks) - len(lifts)
    for command, ticks in chain(running, [(NOTHING, NEVER)]):
        while ticks:
            while lifts and len(race.blocks_of(0)) < never_lifted + len(lifts):
                del lifts[0]  # The Latch perk has made this one.
            wait = max(race.deadline - lifts[0][0], lifts[0][1]) - race.tick if lifts else ticks
            if wait <= 0:
                command, wait = command._replace(lift=True), 1
                del lifts[0]
            yield command, min(wait, ticks)
            command, ticks = command.sustained(), ticks - min(wait, ticks)


def _best_route(course: Course) -> bytes:
    return course.best.route if course.best else b""
