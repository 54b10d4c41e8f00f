"""Rough seconds that a job takes when interpreted. They choose how it runs (see `engine_for`), never its result."""

from collections.abc import Iterable
from typing import Final

from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.tiles import KEY, MUD
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import Walker

# Seconds for each tile.
_TO_SCATTER: Final = 0.15e-6
_TO_CARVE: Final = 0.5e-6
_TO_SEARCH: Final = 0.15e-6
_TO_WEIGH: Final = 0.6e-6
_TO_FOLLOW: Final = 0.15e-6
_TO_WANDER: Final = 1.5e-6
_TO_GIVE_UP: Final = 8e-6
_TO_ASK: Final = 1e-6
_TO_ASK_A_PROGRAM: Final = 70e-6
_TO_STEP_IN_A_RACE: Final = 3e-6
_TILES_TO_GET_LOST_IN: Final = 10_000


def seconds_to_generate(recipe: Recipe) -> float:
    tiles = recipe.rows * recipe.cols
    if recipe.kind == "wilson":  # Wilson's random walks are long, and longer still in a narrow maze.
        return _TO_CARVE * (4 * tiles + max(recipe.rows, recipe.cols) ** 2 / 2)
    if recipe.kind == "aldous-broder":  # Aldous-Broder's single walk must reach the last room by chance.
        return _TO_CARVE * (tiles * tiles.bit_length() ** 2 / 16 + max(recipe.rows, recipe.cols) ** 2 / 2)
    if recipe.kind == "caves":
        return _TO_CARVE * 6 * tiles
    return tiles * (_TO_SCATTER if recipe.kind == "classic" else _TO_CARVE)


def seconds_to_walk(tiles: int, walker: Walker) -> float:
    if not isinstance(walker, str):
        return tiles * (_TO_ASK_A_PROGRAM if walker.is_a_program else _TO_ASK)
    if walker in WALKERS and WALKERS[walker].uses_chance:
        return tiles * (_TO_WANDER if tiles < _TILES_TO_GET_LOST_IN else _TO_GIVE_UP)
    return tiles * _TO_FOLLOW


def seconds_to_solve(tiles: int, walkers: Iterable[Walker]) -> float:
    """The time for a search and the built-in walkers' walks, which is the part that compiling would speed up."""
    return tiles * _TO_SEARCH + sum(seconds_to_walk(tiles, walker) for walker in walkers if isinstance(walker, str))


def seconds_to_make_course(maze: Maze, walkers: Iterable[Walker]) -> float:
    """The best route takes a slower search from the start, and from each key, if there is any key or mud."""
    searches = 1 + maze.cells.count(KEY) if KEY in maze.cells else MUD in maze.cells
    return seconds_to_solve(maze.tiles.size, walkers) + searches * maze.tiles.size * _TO_WEIGH


def seconds_to_line_up(steps: float) -> float:
    """The time to run the robots through a head start of `steps` steps."""
    return steps * _TO_STEP_IN_A_RACE
