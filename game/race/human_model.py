"""How a bot runs a route: which key it presses and when. It is a kernel, so that a series can be compiled."""

from random import Random
from typing import Final

import numpy as np

from game.kernels.kernel import Buffer, Cells, kernel
from game.kernels.structs import IntStruct, int_fields
from game.maze.tiles import EXIT, PLAIN, SOLID
from game.race.race import Race
from game.race.rules.clock import TICKS_PER_SECOND
from game.race.rules.command import Command, Script
from game.race.rules.player_moves import can_step
from game.race.rules.state import Arena, map_of
from game.race.rules.steering import pushed

# The model of a person, in seconds. It is the yardstick for the difficulties, so tune them and not this.
_START_DELAY: Final = 0.3, 0.7
_TURN_DELAY: Final = 0.0, 0.25
_CALL_DELAY: Final = 1.5, 3.5
_WRONG_TURN_CHANCE: Final = 0.1
_NO_WAY_BACK: Final = bytes(tile == EXIT or not plain for tile, plain in enumerate(PLAIN))
"""One step back might not undo a step onto these."""
DRAWS_A_MOVE: Final = 3


@int_fields
class Runner(IntStruct):
    human: int
    """If not, it never waits or slips."""
    drawn: int
    """How many of the dice are used up."""
    begun: int
    step: int
    steps: int
    """Of the route."""
    ahead: int
    """The headings that it means to take (see `pushed`)."""
    waited: int
    striding: int
    # Its command.
    held: int
    pressed: int
    calls: int


class Dice:
    """One stream of chances, drawn ahead for `next_move` to use."""

    def __init__(self, chance: Random, at_once: int = 64) -> None:
        self.chance = chance
        self.legs = Runner(drawn=at_once)
        self.rolls = np.empty(at_once)

    def top_up(self) -> None:
        used, left = self.legs.drawn, len(self.rolls) - self.legs.drawn
        if left < DRAWS_A_MOVE:
            roll = self.chance.random
            self.rolls[:left] = self.rolls[used:]
            self.rolls[left:] = [roll() for _ in range(used)]
            self.legs.drawn = 0


@kernel
def begin_run(legs: Runner, human: int, steps: int) -> None:
    legs.human, legs.steps = human, steps
    legs.begun = legs.step = legs.ahead = legs.waited = legs.striding = legs.held = legs.pressed = legs.calls = 0


@kernel
def next_move(legs: Runner, arena: Arena, who: int, route: Cells, rolls: Buffer) -> int:
    """Set the command in `legs`, and return for how many ticks it lasts."""
    race, player = arena.races[0], arena.players[who]
    legs.pressed = 0
    if legs.striding:
        legs.striding = 0
        return max(0, player.arrives - race.tick)
    if player.sliding:
        legs.step = min(legs.step + 1, legs.steps)
        return player.arrives - race.tick
    if legs.human and not legs.begun:
        legs.begun = 1
        return _delay(legs, rolls, _CALL_DELAY if race.dead else _START_DELAY)
    if not legs.ahead:
        if legs.step == legs.steps:
            legs.calls, legs.held = race.dead, 0
            return 1
        _look_ahead(legs, arena, who, route[legs.step], rolls)
        legs.step += 1
    heading, ticks = legs.ahead & 3, 0
    if legs.human and not legs.waited and player.steps and heading != player.heading:
        legs.waited, ticks = 1, _delay(legs, rolls, _TURN_DELAY)
    if not ticks and not can_step(arena, 0, player.cell, heading):
        ticks = 1  # It is waiting for a lift.
    if ticks:
        legs.held = 0
        return ticks
    key = pushed(heading, 0)
    legs.pressed = race.tick > 0 and legs.held != key  # The first key is down at the signal.
    legs.held, legs.ahead, legs.waited, legs.striding = key, legs.ahead >> 3, 0, 1
    return 1


@kernel
def _look_ahead(legs: Runner, arena: Arena, who: int, onward: int, rolls: Buffer) -> None:
    """At a junction, a person now and then takes one step down a side turning."""
    player, cells = arena.players[who], map_of(arena, 0)
    legs.ahead, turnings, count = pushed(onward, 0), 0, 0
    if not legs.human or _NO_WAY_BACK[cells[player.cell]]:
        return
    for heading in range(3, -1, -1):
        tile = cells[player.cell + arena.shape.offsets[heading]]
        if not (
            SOLID[tile] or _NO_WAY_BACK[tile] or heading == onward or (player.steps and heading == player.heading ^ 2)
        ):
            turnings, count = pushed(heading, turnings), count + 1
    if count and _roll(legs, rolls) < _WRONG_TURN_CHANCE:
        wrong = turnings >> 3 * int(_roll(legs, rolls) * count) & 3
        legs.ahead = pushed(wrong, pushed(wrong ^ 2, legs.ahead))


@kernel
def _delay(legs: Runner, rolls: Buffer, seconds: tuple[float, float]) -> int:
    return round((seconds[0] + (seconds[1] - seconds[0]) * _roll(legs, rolls)) * TICKS_PER_SECOND)


@kernel
def _roll(legs: Runner, rolls: Buffer) -> float:
    legs.drawn += 1
    return rolls[legs.drawn - 1]


def run_route(race: Race, route: bytes, dice: Dice | None = None) -> Script:
    """Run `route`, and then call a dead maze: as a person would if there are dice, and else without a slip."""
    slips, dice = dice is not None, dice or Dice(Random(0), 0)
    legs = dice.legs
    begin_run(legs, slips, len(route))
    while legs.step < len(route) or legs.ahead or legs.striding or (race.course.dead and not legs.calls):
        if slips:
            dice.top_up()
        ticks = next_move(legs, race.arena, 0, route, dice.rolls.data)
        held = (legs.held & 3,) if legs.held else ()
        if ticks:
            yield Command(held, held if legs.pressed else (), bool(legs.calls)), ticks
