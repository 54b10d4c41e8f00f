"""The campaign's rules: what is open, what comes next, and how much help a level gives."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final, NamedTuple

from game.language import level_text
from game.maze.breadth_first import shortest_path
from game.maze.level import Level
from game.race.medals import Medal

MEDALS_TO_OPEN: Final = {"garden": 0, "tomb": 14, "glacier": 30, "foundry": 48}
WINS_TO_MEET_BOSS: Final = 8
"""How many of a world's other levels must be won before its boss opens."""
LOSSES_FOR_A_HINT: Final = 2
SPEED_SCALES: Final = {"easy": 0.8, "normal": 1.0, "hard": 1.15, "expert": 1.3}
"""What each difficulty multiplies a puzzle robot's speed by. The steps are small, since that robot is fast already."""

Held = Sequence[Collection[Medal]]
"""The player's medals on each level."""


class World(NamedTuple):
    theme: str
    levels: range

    @property
    def boss(self) -> int:
        return self.levels[-1]

    @property
    def medals_to_open(self) -> int:
        return MEDALS_TO_OPEN[self.theme]


class Lock(NamedTuple):
    """The medals or wins that the player still needs to open a level. If both are 0, the level is open."""

    medals: int = 0
    wins: int = 0

    def __bool__(self) -> bool:
        return any(self)


def is_puzzle(level: Level) -> bool:
    """A level with a fixed robot speed is a puzzle, since running alone may not be enough to win it."""
    return level.speed is not None


def at_difficulty(level: Level, difficulty: str) -> Level:
    """Scale a puzzle's speed, which is given for `normal`. A level with a pace is scaled when its course is made."""
    return replace(level, speed=level.speed * SPEED_SCALES[difficulty]) if level.speed else level


def hint_after(losses: int, level: Level) -> str:
    """The hint to show. A puzzle's hint gives its idea away, so it is held back until the player has lost twice."""
    return "" if is_puzzle(level) and losses < LOSSES_FOR_A_HINT else level_text(level.hint)


def tally(held: Held) -> int:
    return sum(map(len, held))


class Campaign:
    """The campaign's levels, grouped into worlds. Methods take a level's index in `levels`."""

    def __init__(self, levels: Sequence[Level]) -> None:
        self.levels = levels
        self.worlds: list[World] = []
        for theme, run in groupby(range(len(levels)), lambda index: levels[index].theme):
            indices = list(run)
            self.worlds.append(World(str(theme), range(indices[0], indices[-1] + 1)))
        self._first_dead = next(index for index, level in enumerate(levels) if shortest_path(level.maze) is None)

    def world_of(self, index: int) -> World:
        return next(world for world in self.worlds if index in world.levels)

    def is_boss(self, index: int) -> bool:
        return index == self.world_of(index).boss

    def is_finale(self, index: int) -> bool:
        return index == len(self.levels) - 1

    def lock(self, index: int, held: Held) -> Lock:
        if held[index]:
            return Lock()
        world = self.world_of(index)
        if (medals := world.medals_to_open - tally(held)) > 0:
            return Lock(medals=medals)
        wins = WINS_TO_MEET_BOSS - sum(bool(held[each]) for each in world.levels)
        return Lock(wins=max(0, wins)) if index == world.boss else Lock()

    def to_resume(self, held: Held, start: int = 0) -> int:
        """The first level from `start` on that is open and yet to be won, or else `start`."""
        waiting = (index for index in range(start, len(self.levels)) if not (held[index] or self.lock(index, held)))
        return next(waiting, start)

    def takes_calls(self, index: int, held: Held) -> bool:
        """Whether a level lets the player call "no way out".

        The first dead maze teaches the call, and later levels allow it once that maze has been won.
        """
        return index == self._first_dead or (index > self._first_dead and bool(held[self._first_dead]))
