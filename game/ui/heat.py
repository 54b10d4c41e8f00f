"""One race as it is lived: the look, the countdown, the running, and the time after the finish."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from game.race.bots import BOTS
from game.race.command import Command, Script, Tape, tick_by_tick
from game.race.legs import Dice
from game.race.live import Event
from game.race.race import Race
from game.race.replay import Replay
from game.ui.buttons import HEADINGS, Button, Press
from game.ui.controls import Controls
from game.ui.timeline import Timeline

Pilot = Callable[[Race], Iterator[Command]]
"""Gives a runner its command for each tick of a race."""


class Heat:
    def __init__(self, race: Race, pilots: Sequence[Pilot], look_seconds: float, ghost: Script | None = None) -> None:
        self.race, self.course = race, race.course
        self.timeline = Timeline(look_seconds)
        self.ghost = Race(race.course) if ghost else None
        self._pilots = [pilot(self.race) for pilot in pilots]
        self._ghost_commands = tick_by_tick(ghost or ())
        self._tape = Tape()

    @property
    def running(self) -> bool:
        return self.timeline.clock >= 0 and not self.race.result

    @property
    def since_finish(self) -> int:
        return self.timeline.clock - self.race.tick if self.race.result else 0

    def advance(self, ticks: int) -> list[Event]:
        events = []
        for _ in range(ticks):
            if self.running:
                commands = [next(pilot) for pilot in self._pilots]
                self._tape.add(commands[0])
                events += self.race.step(commands)
                if self.ghost:
                    self.ghost.step((next(self._ghost_commands),))
            self.timeline.clock += 1
            self.timeline.age += 1
        return events

    def recording(self) -> Replay:
        return Replay.of(self.race, self._tape)


class HumanPilot:
    """A person as a pilot: one side of the controls, or both."""

    def __init__(self, controls: Controls, side: int | None = None) -> None:
        self._controls, self._side = controls, side
        self._pressed: list[int] = []
        self._called = False

    def take(self, press: Press) -> None:
        if self._side in (None, press.side):
            if press.button in HEADINGS:
                self._pressed.append(HEADINGS[press.button])
            self._called |= press.button is Button.CALL

    def __call__(self, race: Race) -> Iterator[Command]:
        while True:
            command = Command(self._controls.held_headings(self._side), tuple(self._pressed), self._called)
            self._pressed, self._called = [], False
            yield command


def bot_pilot(name: str, seed: int) -> Pilot:
    dice = Dice(Random(seed))
    return lambda race: tick_by_tick(BOTS[name](race, dice))
