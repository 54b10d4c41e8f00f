"""One walker's way through one maze."""

from dataclasses import dataclass
from typing import Self

from game.maze.grid import Maze, spell
from game.maze.kernel import Engine
from game.maze.search import shortest_path
from game.maze.walkers import Walk, Walker, walker_name


@dataclass(frozen=True)
class Solution:
    walker: str
    verdict: str
    steps: int
    turn_sum: int
    route: str
    """A letter of `NESW` for each step."""
    shortest: int | None

    @classmethod
    def of(cls, maze: Maze, walker: Walker, walked: Walk, engine: Engine) -> Self:
        path = shortest_path(maze, engine)
        shortest = None if path is None else len(path)
        return cls(walker_name(walker), walked.verdict, walked.steps, walked.turn_sum, spell(walked.route), shortest)
