"""Everything about a race that is settled before the plan: level, par, rivals and pace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from game.kernels.kernel import Engine, interpreted
from game.maze.grid import Maze, Position
from game.maze.level import Level
from game.race.course.par import BestRun, cheapest_breach
from game.race.course.rivals import Rival
from game.race.rules.clock import TILE_TICKS
from game.race.rules.pace import Pace


@dataclass(frozen=True)
class Course:
    level: Level
    best: BestRun | None
    """None if the maze is dead."""
    every_gem: bool
    rivals: Sequence[Rival]
    pace: Pace
    seed: int = 0
    """The seed for walkers that use chance."""
    notice: str = ""
    """What the player must be told before the start."""
    perks: int = 0
    engine: Engine = field(default=interpreted, compare=False)
    """Runs the kernels whose time grows with the maze."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def maze(self) -> Maze:
        return self.level.maze

    @property
    def dead(self) -> bool:
        return self.best is None

    @property
    def deadline(self) -> int:
        return self.pace.deadline

    @property
    def blocks(self) -> int:
        """How many blocks each player may set. A dead maze has none, since the plan's lit wall would give it away."""
        return 0 if self.dead else self.level.blocks

    @property
    def steps_before_the_signal(self) -> int:
        """Roughly how many steps all the robots together take in their head start."""
        return len(self.rivals) * self.pace.head_start // TILE_TICKS

    @cached_property
    def breach(self) -> list[Position]:
        """The walls that a right call breaks open."""
        return cheapest_breach(self.maze, self.engine) if self.dead else []
