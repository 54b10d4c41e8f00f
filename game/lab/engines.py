"""Whether a job is worth the wait for the compiler."""

from collections.abc import Callable, Iterable
from functools import cache
from time import thread_time
from typing import Any, Final

from game.installation import is_bundle
from game.maze.generators import Recipe
from game.maze.grid import Maze
from game.maze.kernel import Engine, as_engine, interpreted
from game.maze.tiles import KEY, MUD
from game.maze.walker_kinds import WALKERS
from game.maze.walkers import Walker

Advise = Callable[[str], None]

# Rough seconds for each tile, interpreted. They choose how a job runs, never what comes of it.
_TO_SCATTER: Final = 0.15e-6
_TO_CARVE: Final = 0.5e-6
_TO_SEARCH: Final = 0.15e-6
_TO_WEIGH: Final = 0.6e-6
_TO_FOLLOW: Final = 0.15e-6
_TO_WANDER: Final = 1.5e-6
_TO_GIVE_UP: Final = 8e-6
_TO_ASK: Final = 1e-6
_TO_STEP_IN_A_RACE: Final = 3e-6
_TILES_TO_GET_LOST_IN: Final = 10_000

_WORTH_COMPILING: Final = 0.75
"""Seconds. Loading Numba and its cached code takes about half as long."""
_WORTH_ADVISING: Final = 5.0


def seconds_to_generate(recipe: Recipe) -> float:
    tiles = recipe.rows * recipe.cols
    if recipe.kind == "wilson":  # Its random walks are long, and longer in a narrow maze.
        return _TO_CARVE * (4 * tiles + max(recipe.rows, recipe.cols) ** 2 / 2)
    if recipe.kind == "aldous-broder":  # Its one walk must come upon the last room by chance.
        return _TO_CARVE * (tiles * tiles.bit_length() ** 2 / 16 + max(recipe.rows, recipe.cols) ** 2 / 2)
    if recipe.kind == "caves":
        return _TO_CARVE * 6 * tiles
    return tiles * (_TO_SCATTER if recipe.kind == "classic" else _TO_CARVE)


def seconds_to_walk(tiles: int, walker: Walker) -> float:
    if not isinstance(walker, str):
        return tiles * _TO_ASK
    if walker in WALKERS and WALKERS[walker].uses_chance:
        return tiles * (_TO_WANDER if tiles < _TILES_TO_GET_LOST_IN else _TO_GIVE_UP)
    return tiles * _TO_FOLLOW


def seconds_to_solve(tiles: int, walkers: Iterable[Walker]) -> float:
    """A search and the built-in walkers' walks: the part that compiling would speed up."""
    return tiles * _TO_SEARCH + sum(seconds_to_walk(tiles, walker) for walker in walkers if isinstance(walker, str))


def seconds_to_plan(maze: Maze, walkers: Iterable[Walker]) -> float:
    """The best route takes a slower search from the start, and from each key, if there is any key or mud."""
    searches = 1 + maze.cells.count(KEY) if KEY in maze.cells else MUD in maze.cells
    return seconds_to_solve(maze.tiles.size, walkers) + searches * maze.tiles.size * _TO_WEIGH


def seconds_to_line_up(steps: float) -> float:
    """For robots that walk so many steps before the signal."""
    return steps * _TO_STEP_IN_A_RACE


def engine_for(seconds: float, advise: Advise | None = None, otherwise: Engine = interpreted) -> Engine:
    """The faster engine for a job that would take about `seconds` interpreted."""
    engine, advice = _compiler() if seconds >= _WORTH_COMPILING else (otherwise, None)
    if advice and advise and seconds > _WORTH_ADVISING:
        advise(f"This would run many times faster with Numba, {advice}")
    return engine


def fastest() -> Engine:
    return _compiler()[0]


@cache
def _compiler() -> tuple[Engine, str | None]:
    """The fastest engine to be had, and why it is not the compiler."""
    try:
        from game.lab.compiler import compiled
    except ModuleNotFoundError:
        if is_bundle():
            return interpreted, "which only the Python version of Maze Race can use"
        return interpreted, "from the `sim` extra: pip install numba"
    except Exception as error:  # Such as an OSError from llvmlite, whose library will not load.
        return interpreted, f"which is installed but will not load: {error}"
    return compiled, None


class _Spent:
    """By every adaptive call in the process, since they all share the cost of loading the compiler."""

    seconds = 0.0


@as_engine
def adaptive(function: Callable[..., Any], /, *bound: object) -> Callable[..., Any]:
    """For a job of unknown length. It interprets until that has cost as much as loading the compiler will."""
    fast = None

    def call(*arguments: object) -> object:
        nonlocal fast
        if not fast and _Spent.seconds >= _WORTH_COMPILING / 2:
            fast = fastest()(function, *bound)
        if fast:
            return fast(*arguments)
        began = thread_time()
        result = function(*bound, *arguments)
        _Spent.seconds += thread_time() - began
        return result

    return call
