"""What every user's walker is, whatever its language: something that attempts a maze, and may fail."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from game.errors import InputError
from game.maze.grid import Maze
from game.maze.walkers.prints_and_marks import Listener


class Leg(NamedTuple):
    """A stretch of a walk during which the map did not change."""

    maze: Maze
    route: bytes


class Attempt(NamedTuple):
    maze: Maze
    seed: int
    past: Sequence[Leg] = ()
    """A walker's own state cannot be copied, so it is rebuilt: the walker is led through its past again."""
    listener: Listener | None = None
    """With none, what the walker prints goes to standard error."""
    seconds: float = math.inf
    """For the whole walk. Only a walker in a process of its own is held to it."""

    @property
    def first_maze(self) -> Maze:
        return self.past[0].maze if self.past else self.maze

    def past_steps(self) -> Iterator[tuple[bytes, int]]:
        """For each step, the cells as they were then, and its heading."""
        return ((leg.maze.cells, heading) for leg in self.past for heading in leg.route)


class Log(Protocol):
    """Takes an entry of `moves.py` for each step."""

    def append(self, entry: int, /) -> None: ...
    def __len__(self) -> int: ...


class WalkerError(InputError):
    """What a walker did wrong."""


class WalkerTimeoutError(WalkerError):
    """It was stopped by the clock."""


@dataclass(frozen=True)
class OwnWalker(ABC):
    name: str

    @abstractmethod
    def run(self, attempt: Attempt, log: Log) -> int:
        """Fill `log` and return its ending, or raise `WalkerError` and leave it filled up to the fault."""

    def files(self) -> list[Path]:
        """Those that it is made of, which no output may replace."""
        return []

    def close(self) -> None:  # noqa: B027 (most have nothing to end)
        """End any process that it has running. Any thread may call this."""
