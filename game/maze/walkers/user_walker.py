"""What every user's walker is, whatever its language: something that attempts a maze, and may fail."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple, Protocol

from game.errors import InputError
from game.maze.grid import Maze, shape_of
from game.maze.walkers.prints_and_marks import Listener
from game.maze.walkers.state import budget


class Leg(NamedTuple):
    """A stretch of a walk during which the map did not change."""

    maze: Maze
    route: bytes


class Attempt(NamedTuple):
    maze: Maze
    seed: int
    past: Sequence[Leg] = ()
    """The walk so far. A user's walker cannot be copied, so its state is rebuilt by leading it through this again."""
    listener: Listener | None = None
    """Receives what the walker prints and marks. With no listener, its printing goes to standard error."""
    seconds: float = math.inf
    """The time limit for the whole walk. It applies only to a walker in a process of its own."""
    most_steps: int | None = None
    """Ends the walk sooner than the maze's own budget would."""

    @property
    def steps_allowed(self) -> int:
        usual = budget(shape_of(self.maze.rows, self.maze.cols))
        return min(self.most_steps or usual, usual)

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
    """A user's walker crashed or broke the rules."""


class WalkerTimeoutError(WalkerError):
    """A user's walker ran out of time."""


@dataclass(frozen=True)
class OwnWalker(ABC):
    name: str
    is_a_program: ClassVar[bool] = False
    """Whether it is started for each maze and asked through pipes, which is far slower than calling a function."""

    @abstractmethod
    def run(self, attempt: Attempt, log: Log) -> int:
        """Fill `log` and return its ending, or raise `WalkerError` and leave it filled up to the fault."""

    def files(self) -> list[Path]:
        """The walker's own files, which no command's output may replace."""
        return []

    def close(self) -> None:  # noqa: B027 (most have nothing to end)
        """End any process that the walker has running. Any thread may call this."""
