"""What `import game` offers. None of it imports pygame."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from game import formats
from game.errors import InputError
from game.formats import LevelError, ReadOptions, to_text
from game.lab.engines import engine_for, seconds_to_generate, seconds_to_solve
from game.lab.series import Series, race_series
from game.lab.simulation import DEFAULT_MAZES, Simulation
from game.lab.solution import Solution
from game.lab.summary import Summary
from game.maze.generators import Recipe
from game.maze.grid import Position
from game.maze.level import Level
from game.maze.senses import Senses
from game.maze.walkers import AnyWalker, as_walker, walk
from game.race.selection import CLASSIC

__all__ = [
    "InputError", "Level", "LevelError", "Recipe", "Senses", "Series", "Solution", "Summary",
    "generate", "load", "run_races", "simulate", "solve", "to_text",
]  # fmt: skip


def load(
    path: str | Path,
    *,
    wall: str | None = None,
    start: Position | None = None,
    exits: Sequence[Position] = (),
    encoding: str | None = None,
) -> Level:
    """Read a level file of any family. What had to be guessed is in the level's `notes`."""
    at = None if start is None else _position(start)
    return formats.load(path, ReadOptions(wall, at, tuple(map(_position, exits)), encoding))


def generate(seed: int, index: int = 0, recipe: Recipe = CLASSIC) -> Level:
    """Maze `index` of stream `seed`."""
    return Level(recipe.maze(seed, index, engine_for(seconds_to_generate(recipe))))


def solve(level: Level, walker: AnyWalker = "right-hand", *, seed: int = 0) -> Solution:
    """Send a walker through a level. `seed` is for walkers that use chance."""
    chosen = as_walker(walker)
    engine = engine_for(seconds_to_solve(level.maze.tiles.size, [chosen]))
    return Solution.of(level.maze, chosen, walk(level.maze, chosen, seed, engine), engine)


def simulate(
    mazes: int = DEFAULT_MAZES,
    recipes: Recipe | Sequence[Recipe] = CLASSIC,
    walkers: AnyWalker | Sequence[AnyWalker] = "right-hand",
    *,
    seed: int = 0,
    first: int = 0,
    jobs: int | None = None,
    csv: BinaryIO | None = None,
) -> list[Summary]:
    """Send each walker through the same mazes of each recipe. One summary for each recipe and walker, in order."""
    several = [walkers] if isinstance(walkers, str) or not isinstance(walkers, Sequence) else walkers
    simulation = Simulation([as_walker(each) for each in several], seed, csv)
    simulation.run_generated([recipes] if isinstance(recipes, Recipe) else recipes, mazes, first, jobs)
    return simulation.summaries()


def run_races(
    races: int = 100,
    level: Level | Recipe = CLASSIC,
    *,
    bot: str = "human",
    difficulty: str = "normal",
    walker: AnyWalker | None = None,
    seed: int = 0,
) -> Series:
    """Race a bot against a walker, on one level or on a recipe's random races."""
    rival = None if walker is None else as_walker(walker)
    return race_series(races, level, bot=bot, difficulty=difficulty, walker=rival, seed=seed)


def _position(pair: Position) -> Position:
    """A list from JSON, or a row of a NumPy array, will do."""
    row, col = pair
    return int(row), int(col)
