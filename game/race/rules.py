"""A race in progress. Window, headless run, bot, replay and environment all advance it with `Race.step`."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import Final, NamedTuple

from game.maze.grid import EXIT, GEM, KEY, MUD, WALL
from game.race.command import NOTHING, Command, Script
from game.race.course import Course
from game.race.runner import Runner

RULES_VERSION: Final = 1
"""Raised by any change that could make a recorded race end differently."""

_SHUT, _OPEN = (WALL, EXIT), (WALL,)


class Happening(Enum):
    STEP = auto()
    WADE = auto()
    BUMP = auto()
    GEM = auto()
    KEY = auto()
    UNLOCK = auto()
    WRONG_CALL = auto()


Event = tuple[Happening, int, int]
"""What happened, to which player, on which cell."""


class Ending(StrEnum):
    ESCAPED = "escaped"
    RIGHT_CALL = "right-call"
    WRONG_CALL = "wrong-call"
    OUTRUN = "outrun"
    NO_CALL = "no-call"


class Result(NamedTuple):
    ending: Ending
    tick: int
    winners: tuple[int, ...] = ()
    """The players who won: none if the walker did, two in a dead heat."""

    @property
    def winner(self) -> str:
        return "player" if self.winners else "walker"


class Race:
    def __init__(self, course: Course, players: int = 1) -> None:
        self.course = course
        self.tick = 0
        self.runners = [Runner(course.maze) for _ in range(players)]
        self.taken: set[int] = set()
        """The cells whose gem or key is gone."""
        self.keys_left = course.maze.cells.count(KEY)
        self.result: Result | None = None

    def step(self, commands: Sequence[Command], ticks: int = 1) -> list[Event]:
        """Give each player a command and sustain it for `ticks`, or until the race ends."""
        events: list[Event] = []
        if self.result:
            return events
        self._listen(commands, events)
        end = min(self.tick + ticks, self.course.deadline)
        while self.tick < end and not self.result:
            self.tick = self._set_off(end, events)
            self._arrive(events)
        if self.tick == self.course.deadline and not self.result:
            self.result = Result(Ending.NO_CALL if self.course.dead else Ending.OUTRUN, self.tick)
        return events

    def run(self, script: Script) -> Result:
        """Play a one-player race to its end."""
        spans = iter(script)
        while not self.result:
            command, ticks = next(spans, (NOTHING, self.course.deadline))
            self.step((command,), ticks)
        return self.result

    def _listen(self, commands: Sequence[Command], events: list[Event]) -> None:
        callers: tuple[int, ...] = ()
        for player, runner in enumerate(self.runners):
            if not runner.out:
                runner.listen(commands[player], self.tick)
                if commands[player].call:
                    callers += (player,)
        if callers:
            self._judge_call(callers, events)

    def _judge_call(self, callers: tuple[int, ...], events: list[Event]) -> None:
        if self.course.dead:
            self.result = Result(Ending.RIGHT_CALL, self.tick, callers)
            return
        for player in callers:
            self.runners[player].retire()
            events.append((Happening.WRONG_CALL, player, self.runners[player].cell))
        if all(runner.out for runner in self.runners):
            self.result = Result(Ending.WRONG_CALL, self.tick)

    def _set_off(self, end: int, events: list[Event]) -> int:
        """Start whoever is at rest. Returns the next tick, up to `end`, on which anything can change."""
        for player, runner in enumerate(self.runners):
            if runner.cell == runner.target and runner.set_off(self.tick, _SHUT if self.keys_left else _OPEN):
                events.append((Happening.BUMP, player, runner.cell))
            if runner.cell != runner.target:
                end = min(end, runner.arrives)
            elif runner.awaits_hold(self.tick):
                end = self.tick + 1
        return end

    def _arrive(self, events: list[Event]) -> None:
        escaped: tuple[int, ...] = ()
        for player, runner in enumerate(self.runners):
            if runner.arrives != self.tick or runner.out:
                continue
            runner.arrive()
            tile = self.course.maze.cells[runner.cell]
            events.append((Happening.WADE if tile == MUD else Happening.STEP, player, runner.cell))
            if tile == EXIT:
                escaped += (player,)
            elif tile in (GEM, KEY) and runner.cell not in self.taken:
                self._pick_up(tile, player, events)
        if escaped:
            self.result = Result(Ending.ESCAPED, self.tick, escaped)

    def _pick_up(self, tile: int, player: int, events: list[Event]) -> None:
        runner = self.runners[player]
        self.taken.add(runner.cell)
        if tile == GEM:
            runner.gems += 1
            events.append((Happening.GEM, player, runner.cell))
        else:
            self.keys_left -= 1
            events.append((Happening.KEY if self.keys_left else Happening.UNLOCK, player, runner.cell))
