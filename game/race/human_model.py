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
class Hands(IntStruct):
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
        self.hands = Hands(drawn=at_once)
        self.rolls = np.empty(at_once)

    def top_up(self) -> None:
        used, left = self.hands.drawn, len(self.rolls) - self.hands.drawn
        if left < DRAWS_A_MOVE:
            roll = self.chance.random
            self.rolls[:left] = self.rolls[used:]
            self.rolls[left:] = [roll() for _ in range(used)]
            self.hands.drawn = 0


@kernel
def begin_run(hands: Hands, human: int, steps: int) -> None:
    hands.human, hands.steps = human, steps
    hands.begun = hands.step = hands.ahead = hands.waited = hands.striding = hands.held = hands.pressed = (
        hands.calls
    ) = 0


@kernel
def next_move(hands: Hands, arena: Arena, who: int, route: Cells, rolls: Buffer) -> int:
    """Set the command in `hands`, and return for how many ticks it lasts."""
    race, player = arena.races[0], arena.players[who]
    hands.pressed = 0
    if hands.striding:
        hands.striding = 0
        return max(0, player.arrives - race.tick)
    if player.sliding:
        hands.step = min(hands.step + 1, hands.steps)
        return player.arrives - race.tick
    if hands.human and not hands.begun:
        hands.begun = 1
        return _delay(hands, rolls, _CALL_DELAY if race.dead else _START_DELAY)
    if not hands.ahead:
        if hands.step == hands.steps:
            hands.calls, hands.held = race.dead, 0
            return 1
        _look_ahead(hands, arena, who, route[hands.step], rolls)
        hands.step += 1
    heading, ticks = hands.ahead & 3, 0
    if hands.human and not hands.waited and player.steps and heading != player.heading:
        hands.waited, ticks = 1, _delay(hands, rolls, _TURN_DELAY)
    if not ticks and not can_step(arena, 0, player.cell, heading):
        ticks = 1  # It is waiting for a lift.
    if ticks:
        hands.held = 0
        return ticks
    key = pushed(heading, 0)
    hands.pressed = race.tick > 0 and hands.held != key  # The first key is down at the signal.
    hands.held, hands.ahead, hands.waited, hands.striding = key, hands.ahead >> 3, 0, 1
    return 1


@kernel
def _look_ahead(hands: Hands, arena: Arena, who: int, onward: int, rolls: Buffer) -> None:
    """At a junction, a person now and then takes one step down a side turning."""
    player, cells = arena.players[who], map_of(arena, 0)
    hands.ahead, turnings, count = pushed(onward, 0), 0, 0
    if not hands.human or _NO_WAY_BACK[cells[player.cell]]:
        return
    for heading in range(3, -1, -1):
        tile = cells[player.cell + arena.shape.offsets[heading]]
        if not (
            SOLID[tile] or _NO_WAY_BACK[tile] or heading == onward or (player.steps and heading == player.heading ^ 2)
        ):
            turnings, count = pushed(heading, turnings), count + 1
    if count and _roll(hands, rolls) < _WRONG_TURN_CHANCE:
        wrong = turnings >> 3 * int(_roll(hands, rolls) * count) & 3
        hands.ahead = pushed(wrong, pushed(wrong ^ 2, hands.ahead))


@kernel
def _delay(hands: Hands, rolls: Buffer, seconds: tuple[float, float]) -> int:
    return round((seconds[0] + (seconds[1] - seconds[0]) * _roll(hands, rolls)) * TICKS_PER_SECOND)


@kernel
def _roll(hands: Hands, rolls: Buffer) -> float:
    hands.drawn += 1
    return rolls[hands.drawn - 1]


def run_route(race: Race, route: bytes, dice: Dice | None = None) -> Script:
    """Run `route`, and then call a dead maze: as a person would if there are dice, and else without a slip."""
    slips, dice = dice is not None, dice or Dice(Random(0), 0)
    hands = dice.hands
    begin_run(hands, slips, len(route))
    while hands.step < len(route) or hands.ahead or hands.striding or (race.course.dead and not hands.calls):
        if slips:
            dice.top_up()
        ticks = next_move(hands, race.arena, 0, route, dice.rolls.data)
        held = (hands.held & 3,) if hands.held else ()
        if ticks:
            yield Command(held, held if hands.pressed else (), bool(hands.calls)), ticks
