"""Bots play through the same commands as a keyboard. Each is a script that watches the race as it goes."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Final

from game.race.clock import NEVER
from game.race.command import NOTHING, Command
from game.race.legs import Dice, begin_run, next_move
from game.race.race import Race

Spans = Iterator[tuple[Command, int]]


def follow(race: Race, route: bytes, dice: Dice | None = None) -> Spans:
    """Run `route`, or call a dead maze: as a person would if there are dice, and else without a slip."""
    human, dice = dice is not None, dice or Dice(Random(0), 0)
    legs = dice.legs
    begin_run(legs, human)
    while legs.step < len(route) or legs.ahead or legs.striding or (race.course.dead and not legs.calls):
        if human:
            dice.top_up()
        ticks = next_move(legs, race.arena, 0, route, dice.rolls.data)
        held = (legs.held & 3,) if legs.held else ()
        if ticks:
            yield Command(held, held if legs.pressed else (), bool(legs.calls)), ticks


def perfect(race: Race, dice: Dice) -> Spans:
    return follow(race, _best_route(race))


def idle(race: Race, dice: Dice) -> Spans:
    yield NOTHING, NEVER


def human(race: Race, dice: Dice) -> Spans:
    return follow(race, _best_route(race), dice)


def _best_route(race: Race) -> bytes:
    return race.course.best.route if race.course.best else b""


BOTS: Final[dict[str, Callable[[Race, Dice], Spans]]] = {"perfect": perfect, "human": human, "idle": idle}
