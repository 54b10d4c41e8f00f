"""How a player moves. Each press is one step; a key that stays down runs."""

from collections import deque
from collections.abc import Container
from typing import Final

from game.maze.grid import EAST, MUD, Maze, opposite
from game.race.clock import INTO_MUD_TICKS, OUT_OF_MUD_TICKS, TILE_TICKS
from game.race.command import Command

HOLD_TICKS: Final = 20
"""A key down this long is held rather than tapped: 150 ms, and the frame by which a release may be seen late."""


class Runner:
    """Between ticks `departed` and `arrives` it goes from `cell` to `target`; at rest the two are the same."""

    def __init__(self, maze: Maze) -> None:
        self._tiles, self._offsets = maze.cells, maze.offsets
        self.cell = self.target = maze.cell(maze.start)
        self.heading = EAST
        self.departed = self.arrives = -1
        self.path = [self.cell]
        self.gems = 0
        self.out = False
        """It made a wrong call."""
        self.held: tuple[int, ...] = ()
        self._taps: deque[int] = deque()
        # A key that is down with no press seen was held at the signal, and runs at once.
        self._pressed_at = [-HOLD_TICKS] * 4
        self._running = False

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def moving(self) -> bool:
        return self.cell != self.target

    def fraction(self, tick: float) -> float:
        """How far it is from `cell` to `target`."""
        return min(1.0, (tick - self.departed) / (self.arrives - self.departed)) if self.moving else 0.0

    def listen(self, command: Command, now: int) -> None:
        self.held = command.held
        if not command.held:
            self._running = False
        for heading in command.pressed:
            self._pressed_at[heading] = now
            if self.moving and not self._taps and heading == opposite(self.heading) and now > self.departed:
                self._turn_back(now)
            else:
                self._taps.append(heading)

    def set_off(self, now: int, barriers: Container[int]) -> bool:
        """At rest, start the next step if there is one. Returns whether it bumped into a barrier instead."""
        just_arrived = self.arrives == now
        ripe = self.held and tuple(way for way in self.held if now - self._pressed_at[way] >= HOLD_TICKS)
        self._running = just_arrived and (self._running or bool(ripe))
        blocked = None
        while self._taps:
            heading = self._taps.popleft()
            if self._try_step(heading, now, barriers):
                return False
            blocked = heading
        for heading in self.held if self._running else ripe:
            if self._try_step(heading, now, barriers):
                self._running = True
                return False
            if blocked is None and just_arrived:
                blocked = heading
        if blocked is not None:
            self.heading = blocked
        return blocked is not None

    def awaits_hold(self, now: int) -> bool:
        """Whether a key is down that has yet to count as held. If not, a runner at rest stays at rest."""
        return bool(self.held) and any(now - self._pressed_at[way] < HOLD_TICKS for way in self.held)

    def arrive(self) -> None:
        self.cell = self.target
        if self.cell != self.path[-1]:
            self.path.append(self.cell)

    def retire(self) -> None:
        self.out, self.held = True, ()
        self._taps.clear()
        self.cell = self.target = self.path[-1]

    def _try_step(self, heading: int, now: int, barriers: Container[int]) -> bool:
        target = self.cell + self._offsets[heading]
        tile = self._tiles[target]
        if tile in barriers:
            return False
        arrives = now + TILE_TICKS + INTO_MUD_TICKS * (tile == MUD) + OUT_OF_MUD_TICKS * (self._tiles[self.cell] == MUD)
        if not self._running and not self._taps and heading in self.held:
            # Stretch the step until the key is known to be a tap or a hold, so that the wait is not seen.
            arrives = max(arrives, self._pressed_at[heading] + HOLD_TICKS)
        self.heading, self.target, self.departed, self.arrives = heading, target, now, arrives
        return True

    def _turn_back(self, now: int) -> None:
        self.cell, self.target, self.heading = self.target, self.cell, opposite(self.heading)
        self.departed, self.arrives = 2 * now - self.arrives, 2 * now - self.departed
