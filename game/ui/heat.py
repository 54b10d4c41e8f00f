"""One race as it is lived: the look, the countdown, the running, and the time after the finish."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from game.race.bots import BOTS
from game.race.clock import to_ticks
from game.race.command import Command, Script, Tape, tick_by_tick
from game.race.replay import Outcome, Replay
from game.race.rules import Event, Race
from game.ui.buttons import HEADINGS, Button, Press
from game.ui.controls import Controls

Pilot = Callable[[Race], Iterator[Command]]
"""Gives a runner its command for each tick of a race."""

COUNT_FROM = 3
_LONGEST_BEAT = to_ticks(0.5)


class Heat:
    def __init__(self, race: Race, pilots: Sequence[Pilot], look_seconds: float, ghost: Script | None = None) -> None:
        self.race, self.course = race, race.course
        self.look = to_ticks(look_seconds)
        self.clock = -self.look
        """Ticks since the signal. Unlike the race's own, it runs before the start and after the finish."""
        self.ghost = Race(race.course) if ghost else None
        self._pilots = [pilot(self.race) for pilot in pilots]
        self._ghost_commands = tick_by_tick(ghost or ())
        self._tape = Tape()

    @property
    def running(self) -> bool:
        return self.clock >= 0 and not self.race.result

    @property
    def count(self) -> int:
        """The countdown's number: more than `COUNT_FROM` before it begins, and 0 from the signal on."""
        return max(0, -(self.clock // self._beat))

    @property
    def look_left(self) -> float:
        """From 1 at first sight to 0 when the countdown has two beats to go."""
        settled = min(2 * self._beat, self.look // 2)
        return max(0.0, (-self.clock - settled) / max(1, self.look - settled))

    @property
    def since_finish(self) -> int:
        return self.clock - self.race.tick if self.race.result else 0

    def skip_look(self) -> None:
        self.clock = max(self.clock, -self._beat)

    def advance(self, ticks: int) -> list[Event]:
        events = []
        for _ in range(ticks):
            if self.running:
                commands = [next(pilot) for pilot in self._pilots]
                self._tape.add(commands[0])
                events += self.race.step(commands)
                if self.ghost:
                    self.ghost.step((next(self._ghost_commands),))
            self.clock += 1
        return events

    def recording(self) -> Replay:
        return Replay(self.course, self._tape, Outcome.of(self.race))

    @property
    def _beat(self) -> int:
        return max(1, min(_LONGEST_BEAT, self.look // COUNT_FROM))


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
    chance = Random(seed)
    return lambda race: tick_by_tick(BOTS[name](race, chance))
