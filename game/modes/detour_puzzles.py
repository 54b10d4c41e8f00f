"""Detour puzzles: mazes in which setting the best block, and then the best again, falls short."""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from game.maze.grid import Position
from game.maze.level import MOST_BLOCKS, THEMES, Level
from game.race.course.course import Course
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import prospect, tiles_on_routes
from game.race.solver.longest_detour import Detour, longest_detour
from game.race.streams.maze_filter import race_mazes

MEDAL_SHARES: Final = 0.5, 0.8, 1.0
"""Of the most steps that can be added."""

ROBOT_SPEED: Final = 12
LEAST_GAIN: Final = 16  # Steps, so that the medals lie apart.
LONGEST_ROUTE: Final = 50  # Steps. A longer one is hard to read, and slow to solve.


class Puzzle(NamedTuple):
    course: Course
    solution: Detour

    @property
    def targets(self) -> list[int]:
        """The steps that each medal takes. Blocks add steps in twos."""
        steps, gain = self.solution.steps, self.solution.best_steps - self.solution.steps
        return [steps + 2 * ceil(gain * share / 2) for share in MEDAL_SHARES]

    def medals_for(self, steps: int) -> int:
        return sum(steps >= target for target in self.targets)


def deal_puzzle(seed: int) -> Puzzle:
    theme = THEMES[seed % len(THEMES)]
    for _, maze in race_mazes(seed):
        course = make_course(Level(maze, theme=theme, speed=ROBOT_SPEED, blocks=MOST_BLOCKS))
        if len(course.rivals[0].route) <= LONGEST_ROUTE:
            solution = longest_detour(course, MOST_BLOCKS)
            if solution.best_steps - solution.steps >= LEAST_GAIN and greedy_steps(course) < solution.best_steps:
                return Puzzle(course, solution)
    raise AssertionError("a stream of mazes has no end")


def greedy_steps(course: Course, standing: Sequence[Position] = ()) -> int:
    """The most that comes of always taking a tile that gains most, however ties are broken.

    If no tile delays both twins, greed takes one that adds most to their two walks together.
    """
    now = prospect(course, standing)
    tiles = tiles_on_routes(now) if len(standing) < course.blocks else []
    tried = [prospect(course, standing, tile) for tile in tiles]
    longer = [each for each in tried if each.rank > now.rank and not each.refusal]
    top = max((each.rank for each in longer), default=now.rank)
    best = [each for each in longer if each.rank == top or now.steps < each.steps == top[0]]
    return max((greedy_steps(course, each.blocks) for each in best), default=now.steps)
