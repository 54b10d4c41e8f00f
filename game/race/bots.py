"""Bots play through the same commands as a keyboard. Each makes a plan, then a script that watches the race."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Final, NamedTuple

from game.errors import InputError
from game.language import tr
from game.maze.grid import Position
from game.race.course.course import Course
from game.race.course.par_by_moves import has_machinery
from game.race.race import Race
from game.race.route_running import Dice, run_route
from game.race.rules.clock import NEVER, to_ticks
from game.race.rules.command import NOTHING, Command, Script
from game.race.solver.machinery_tactics import best_tactics
from game.race.solver.plays import Play, PlayFinder, SearchCutShortError
from game.race.solver.tactics import LEEWAY, Tactic, options, tactics_with
from game.race.solver.whole_level import after_so_many, find_a_win, looks_allowed

HUMAN_SLOWNESS: Final = 2.1
"""The `human` bot's usual time, as a multiple of par."""
_PLAN_SECONDS: Final = 1.5, 3.0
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
    return BotPlan(play.route, play.blocks, script=play.script()) if play else running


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
    if given:
        return bot_plan_for(next(tactics_with(course, given, HUMAN_SLOWNESS)))._replace(human=True)
    return BotPlan(_best_route(course), human=True)


def careless(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    if course.blocks and not given and (tiles := sorted(tile for tile, _ in options(course))):
        given = [tiles[int(chance.random() * len(tiles))]]
    return human(course, chance, given)


def trapper(course: Course, chance: Random, given: Sequence[Position] = ()) -> BotPlan:
    if given:
        tactics = [max(tactics_with(course, given, HUMAN_SLOWNESS), key=lambda each: each.margin)]
    elif not (tactics := best_tactics(course, HUMAN_SLOWNESS)[:_GOOD_ENOUGH]):
        return human(course, chance)
    tactic = tactics[int(chance.random() * len(tactics))]
    lifts = [
        lift.deadline_before - lift.tick - min(lift.window // 2, LEEWAY) + round(chance.uniform(-LEEWAY, LEEWAY))
        for lift in tactic.lifts
    ]
    return BotPlan(tactic.route, tactic.blocks, lifts, human=True, ticks=to_ticks(chance.uniform(*_PLAN_SECONDS)))


BOTS: Final[dict[str, Bot]] = {bot.__name__: bot for bot in (perfect, human, careless, trapper, idle)}


def bot_called(name: str) -> Bot:
    if name not in BOTS:
        raise InputError(
            tr("there is no bot called {name}; choose from {names}", name=repr(name), names=", ".join(BOTS))
        )
    return BOTS[name]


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
    lifts = list(plan.lifts)
    for command, ticks in chain(running, [(NOTHING, NEVER)]):
        while lifts and (wait := race.deadline - lifts[0] - race.tick) < ticks:
            if wait > 0:
                yield command, wait
                command, ticks = command.sustained(), ticks - wait
            yield command._replace(lift=True), 1
            command, ticks = command.sustained(), ticks - 1
            del lifts[0]
            if not ticks:
                break
        if ticks:
            yield command, ticks


def bot_plan_for(tactic: Tactic) -> BotPlan:
    return BotPlan(tactic.route, tactic.blocks, [lift.deadline_before - lift.tick for lift in tactic.lifts])


def _best_route(course: Course) -> bytes:
    return course.best.route if course.best else b""
