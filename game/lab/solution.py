"""One walker's way through one maze."""

from dataclasses import dataclass

from game.lab.engines import engine_for, seconds_to_solve
from game.maze.grid import Maze, spell
from game.maze.kernel import Engine
from game.maze.search import shortest_path
from game.maze.walkers import Walker, walk, walker_name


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
    def of(cls, maze: Maze, walker: Walker, seed: int, engine: Engine | None = None) -> "Solution":
        engine = engine or engine_for(seconds_to_solve(maze.tiles.size, [walker]))
        walked, path = walk(maze, walker, seed, engine), shortest_path(maze, engine)
        shortest = None if path is None else len(path)
        return cls(walker_name(walker), walked.verdict, walked.steps, walked.turn_sum, spell(walked.route), shortest)
