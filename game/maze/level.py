"""A maze with what its file says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final, Self

from game.maze.grid import Maze

THEMES: Final = ("garden", "tomb", "glacier", "foundry")
TWINS: Final = "twins"
MOST_BLOCKS: Final = 3
"""The most blocks that one player may set."""


@dataclass(frozen=True)
class Level:
    maze: Maze
    title: str = ""
    author: str = ""
    hint: str = ""
    rival: str | None = None
    """The name of a built-in walker, or `TWINS`."""
    pace: float | None = None
    """The rival's time as a multiple of par, at `normal`."""
    fog: int | None = None
    """How many tiles away the player can see."""
    theme: str | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the reader had to guess."""
    speed: float | None = None
    """The rival's tiles a second, in place of a pace."""
    blocks: int = 0
    """How many blocks the player may set before the signal."""
    medal: float | None = None
    """The seconds that earn the time medal, in place of a margin over par."""

    @classmethod
    def of(cls, maze: Maze, header: Mapping[str, Any], notes: tuple[str, ...] = ()) -> Self:
        """Make a level from a file's header.

        The `mouse` key goes on the maze, since a walker is given only the maze.
        """
        values = dict(header)
        if mouse := values.pop("mouse", None):
            maze = replace(maze, micromouse=mouse == "cells")
        return cls(maze, **values, notes=notes)

    @property
    def mouse(self) -> str | None:
        return "cells" if self.maze.micromouse else None

    def with_rules(self, speed: float | None, blocks: int | None) -> "Level":
        """A copy with this speed and number of blocks. None keeps the level's own value."""
        return replace(self, speed=speed or self.speed, blocks=self.blocks if blocks is None else blocks)

    @property
    def rivals(self) -> tuple[str, ...]:
        """The walkers that race on this level, unless others are asked for."""
        return ("right-hand", "left-hand") if self.rival == TWINS else (self.rival or "right-hand",)

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        from game.printing.raster import notebook_png

        return notebook_png(self.maze)
