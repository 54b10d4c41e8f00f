"""The walker as a racer. Nothing the player does affects it, so its place is a function of the tick."""

from bisect import bisect_right
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from game.maze.grid import EAST, MUD, Maze
from game.maze.walkers import Walk
from game.race.clock import INTO_MUD_TICKS, OUT_OF_MUD_TICKS, TILE_TICKS

# Speeds are multiples of a running player's.
TOP_SPEED: Final = 2
"""The eye loses anything faster, so the rival gets a head start instead."""
CIRCLING_SPEED: Final = 0.75


class Place(NamedTuple):
    """`fraction` of the way through step number `step`, which leaves `cell` by `heading`."""

    step: int
    cell: int
    heading: int
    fraction: float


class Rival:
    """Covers its route at one pace and ends it on tick `deadline`; or, if `circling`, goes round for ever."""

    def __init__(self, name: str, walk: Walk, maze: Maze, deadline: int, *, circling: bool) -> None:
        self.name, self.walk, self.deadline, self.circling = name, walk, deadline, circling
        self.cells = maze.cells_along(walk.route)
        # Distance is measured in the ticks that a player would need, which makes mud slow the rival too.
        milestones = np.arange(0, (walk.steps + 1) * TILE_TICKS, TILE_TICKS)
        if MUD in maze.cells:
            muddy = np.frombuffer(maze.cells, np.uint8)[self.cells] == MUD
            step_ticks = TILE_TICKS + INTO_MUD_TICKS * muddy[1:] + OUT_OF_MUD_TICKS * muddy[:-1]
            milestones[1:] = step_ticks.cumsum()
        self._milestones = milestones.data
        self._length = self._milestones[-1]
        self._head_start = 0 if circling else max(0, self._length - TOP_SPEED * deadline)

    @property
    def has_head_start(self) -> bool:
        return self._head_start > 0

    def place(self, tick: float) -> Place:
        """Where it is at `tick`. From -1 to 0, the tick is instead how much of its head start is yet to come."""
        distance = self._distance(tick)
        step = self._step_at(distance)
        route, cell = self.walk.route, self.cells.item(step)
        if step == len(route):
            return Place(step, cell, route[-1] if route else EAST, 0.0)
        behind, ahead = self._milestones[step], self._milestones[step + 1]
        return Place(step, cell, route[step], (distance - behind) / (ahead - behind))

    def cell(self, tick: int) -> int:
        """`place(tick).cell`, for callers that want it often and nothing else."""
        return self.cells.item(self._step_at(self._distance(tick)))

    def _step_at(self, distance: float) -> int:
        return bisect_right(self._milestones, distance) - 1

    def _distance(self, tick: float) -> float:
        if tick < 0:
            return self._head_start * (1 + tick)
        if not self.circling:
            run = tick if tick < self.deadline else self.deadline
            return self._head_start + (self._length - self._head_start) * run / self.deadline
        distance = tick * CIRCLING_SPEED
        if distance < self._length or not self._lap:
            return min(distance, self._length)
        return self._length - self._lap + (distance - self._length) % self._lap

    @cached_property
    def _lap(self) -> int:
        """The length of the loop that the route ends on."""
        return self._length - self._milestones[int(np.argmax(self.cells == self.cells[-1]))]
