"""A race that is driven by `Command`s, whether they come from a keyboard, a bot, a ghost or a replay."""

from collections.abc import Sequence
from typing import Final

from game.maze.grid import shape_of
from game.race.course.course import Course
from game.race.live_race import Event, LiveRace, Result, memory_for
from game.race.rules.clock import NEVER
from game.race.rules.command import NOTHING, Command, Script
from game.race.rules.lifting import lift
from game.race.rules.perks import LATCH
from game.race.rules.player_moves import call_dead_maze
from game.race.rules.state import Happening, new_arena
from game.race.rules.steering import hold, listed, new_steering, press, steer_and_advance

RULES_VERSION: Final = 1
"""Increase this with any change that could make a recorded race end differently."""

_EVENTS_A_TICK: Final = 32


class Race(LiveRace):
    """A single race in an arena of its own. It can be deep-copied and pickled."""

    def __init__(self, course: Course, players: int = 1) -> None:
        shape = shape_of(course.maze.rows, course.maze.cols)
        arena = new_arena(shape, 1, players, len(course.rivals), memory=memory_for(course), events=_EVENTS_A_TICK)
        super().__init__(course, arena, 0)
        self.steering = new_steering(players)
        self.paths = [[course.maze.cell(course.maze.start)] for _ in range(players)]
        """The cells that each player has stood on."""
        self.robot_paths: list[list[int]] = [[] for _ in course.rivals]
        """The cells that each robot has reached since the signal."""
        self.load()

    def step(self, commands: Sequence[Command], ticks: int = 1) -> list[Event]:
        """Give each player a command and sustain it for `ticks`, or until the race ends."""
        state = self.state
        if state.ending:
            return []
        end = min(state.tick + ticks, NEVER)
        self._listen(commands)
        events = self._take_stock()
        while state.tick < end and not state.ending:
            steer_and_advance(self.arena, self.steering, end)
            if state.perks & LATCH:
                self._latch()
            events += self._take_stock()
        return events

    def _latch(self) -> None:
        if self.blocks_of(0) and not self.state.ending and self.lift_would_maroon(0):
            lift(self.arena, 0, 0)
            self.settle()

    def run(self, script: Script) -> Result:
        """Play a one-player race to its end."""
        spans = iter(script)
        while not (result := self.result):
            command, ticks = next(spans, (NOTHING, NEVER))
            self.step((command,), ticks)
        return result

    def _listen(self, commands: Sequence[Command]) -> None:
        arena, steering = self.arena, self.steering
        for who, (player, command) in enumerate(zip(arena.players, commands, strict=True)):
            if player.out:
                continue
            hold(steering, who, listed(command.held))
            if command.pressed:
                room = (steering.players[who].taps + len(command.pressed)) * len(commands)
                steering.taps.extend(bytes(max(0, room - len(steering.taps))))
                for heading in command.pressed:
                    press(arena, steering, who, heading)
            if command.lift:
                lift(arena, 0, who)
            if command.call:
                call_dead_maze(arena, 0, who)

    def _take_stock(self) -> list[Event]:
        state = self.state
        if state.walls_moved:
            self.settle()
        if state.events == self._events_told:
            return []
        events = self.news()
        for happening, who, cell in events:
            if happening is Happening.ROBOT_STEP:
                self.robot_paths[who].append(cell)
            elif happening in (Happening.STEP, Happening.WADE) and cell != self.paths[who][-1]:
                self.paths[who].append(cell)
        return events
