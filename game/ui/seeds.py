"""Where seeds come from, and how a generated maze is named."""

import random
from datetime import date
from typing import Final

from game.kernels.engines import engine_for
from game.language import tr
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.level import THEMES, Level
from game.maze.time_estimates import seconds_to_generate
from game.race.streams.maze_filter import race_mazes

LONGEST_TYPED_SEED: Final = 8


def fresh_seed() -> int:
    """A random seed that is short enough to tell a friend."""
    return random.randrange(1_000_000)


def daily_seed(day: date) -> int:
    """The day's seed. It has more digits than a player can type, so that the day's mazes cannot be rehearsed."""
    return int(f"10{day.year:04}{day.month:02}{day.day:02}")


def generated_level(recipe: Recipe, seed: int, index: int) -> Level:
    return as_level(recipe.maze(seed, index, engine_for(seconds_to_generate(recipe))), seed, index)


def next_race_level(recipe: Recipe, seed: int, first: int = 0) -> tuple[int, Level]:
    """The first maze from `first` on that is worth racing, with its index."""
    index, maze = next(race_mazes(seed, recipe, first, engine_for(seconds_to_generate(recipe))))
    return index, as_level(maze, seed, index)


def as_level(maze: Maze, seed: int, index: int) -> Level:
    return Level(maze, title=tr("Seed {seed}, maze {index}", seed=seed, index=index), theme=THEMES[seed % len(THEMES)])
