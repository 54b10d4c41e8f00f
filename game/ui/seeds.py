"""Where seeds come from, and how a generated maze is named."""

import random
from datetime import date

from game.maze.generators import Recipe
from game.maze.grid import Maze
from game.maze.level import THEMES, Level


def fresh_seed() -> int:
    """Short enough to tell a friend."""
    return random.randrange(1_000_000)


def daily_seed() -> int:
    return int(date.today().strftime("%Y%m%d"))


def generated_level(recipe: Recipe, seed: int, index: int) -> Level:
    return as_level(recipe.maze(seed, index), seed, index)


def as_level(maze: Maze, seed: int, index: int) -> Level:
    return Level(maze, title=f"Seed {seed}, maze {index}", theme=THEMES[seed % len(THEMES)])
