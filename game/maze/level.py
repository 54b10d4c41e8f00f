"""A maze with what its file says about it."""

from dataclasses import dataclass, field
from typing import Final

from game.maze.grid import Maze

THEMES: Final = ("garden", "tomb", "glacier", "foundry")


@dataclass(frozen=True)
class Level:
    maze: Maze
    title: str = ""
    author: str = ""
    hint: str = ""
    rival: str | None = None
    """The name of a built-in walker."""
    pace: float | None = None
    """The rival's time as a multiple of par, at `normal`."""
    fog: int | None = None
    """How many tiles away the player can see."""
    theme: str | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the reader had to guess."""
