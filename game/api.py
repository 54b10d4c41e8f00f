"""What `import game` offers. None of it imports pygame."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from game import formats
from game.arguments import expect, one_or_more, position, whole, wrong
from game.episodes.policies import Policy
from game.errors import InputError
from game.formats import LevelError, ReadOptions
from game.formats.options import Corners, Fill
from game.kernels.engines import engine_for
from game.lab.datasets import Mazes, make_mazes
from game.lab.detours import DEFAULT_SECONDS, find_detour
from game.lab.level_solutions import SECONDS_TO_SOLVE, solve_in_time
from game.lab.race_series import Series, race_series
from game.lab.simulate.simulation import DEFAULT_MAZES, Simulation
from game.lab.simulate.summary import Summaries, Summary
from game.lab.single_walk import Solution
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze, Position
from game.maze.level import MOST_BLOCKS, Level
from game.maze.tiles import EXIT, FLOOR, SYMBOLS, TO_SYMBOLS, WALL
from game.maze.time_estimates import seconds_to_generate, seconds_to_solve
from game.maze.walkers.kinds import HANDS
from game.maze.walkers.walking import AnyWalker, Walker, walk
from game.race.rules.pace import FASTEST, SLOWEST
from game.race.solver.level_grades import LevelSolution
from game.race.solver.longest_detour import Detour
from game.race.streams.maze_filter import CLASSIC
from game.user_code.finding import find_walker
from game.user_code.python_walker import Senses

__all__ = [
    "Detour",
    "InputError",
    "Level",
    "LevelError",
    "LevelSolution",
    "Mazes",
    "Recipe",
    "Senses",
    "Series",
    "Solution",
    "Summary",
    "detour",
    "from_array",
    "from_text",
    "generate",
    "generate_many",
    "grade",
    "load",
    "run_races",
    "simulate",
    "solve",
    "to_text",
]  # fmt: skip

_A_LEVEL = "a Level, from game.load or game.generate"
_A_RECIPE = "a Recipe, such as game.Recipe(12, 20)"


def load(
    path: str | Path,
    *,
    wall: str | None = None,
    start: Position | None = None,
    exits: Sequence[Position] = (),
    encoding: str | None = None,
    floor: str | None = None,
    start_symbol: str | None = None,
    exit_symbol: str | None = None,
    maze: int | None = None,
    swap_doors: bool = False,
    lines: tuple[int, int] | None = None,
    columns: tuple[int, int] | None = None,
    characters: bool = False,
    fill: Fill | None = None,
    corners: Sequence[tuple[int, int]] | None = None,
    cells: tuple[int, int] | None = None,
    tiles: tuple[int, int] | None = None,
    accept_guess: bool = False,
) -> Level:
    """Read a level file of any family. What had to be guessed is in the level's `notes`.

    Where no reading clearly wins, the `LevelError` lists the keywords for each.
    """
    expect("path", path, str | PathLike, "the name of a file")
    for name, symbols in (("floor", floor), ("start_symbol", start_symbol), ("exit_symbol", exit_symbol)):
        expect(name, symbols, str | None, "symbols as text, such as '.'")
    expect("encoding", encoding, str | None, "a name such as 'cp1252'")
    if fill not in (None, "floor", "wall"):
        raise wrong("fill", fill, "'floor' or 'wall'")
    options = replace(
        _read_options(wall, start, exits, encoding),
        floor=floor,
        start_symbol=start_symbol,
        exit_symbol=exit_symbol,
        maze=None if maze is None else whole("maze", maze),
        swap_doors=bool(swap_doors),
        lines=_pair("lines", lines),
        columns=_pair("columns", columns),
        characters=bool(characters),
        fill=fill,
        corners=None if corners is None else _corners(corners),
        cells=_pair("cells", cells),
        tiles=_pair("tiles", tiles),
        accept_guess=bool(accept_guess),
    )
    try:
        return formats.load(path, options)
    except formats.AmbiguousError as error:
        error.offer([candidate.as_keywords() for candidate in error.candidates])
        raise


def from_text(
    text: str, *, wall: str | None = None, start: Position | None = None, exits: Sequence[Position] = ()
) -> Level:
    """Read a level from a string, as `load` would from a file."""
    expect("text", text, str, "a level as a string")
    return formats.parse(text.encode(errors="replace"), "the text", _read_options(wall, start, exits, "utf-8"))


def from_array(tiles: ArrayLike, *, start: Position | None = None, exits: Sequence[Position] = ()) -> Level:
    """A level from rows of tile numbers: 0 is floor and 1 wall. Doors that are not given are found as by `load`."""
    wanted = f"rows of equal length that hold the tile numbers {', '.join(map(str, SYMBOLS))}"
    try:
        grid = np.asarray(tiles)
    except ValueError:
        raise wrong("tiles", tiles, wanted) from None
    if grid.ndim != 2 or not grid.size or grid.dtype.kind not in "biuf" or not np.isin(grid, list(SYMBOLS)).all():
        raise wrong("tiles", tiles, wanted)
    # The reader places the doors, by the outline alone. All other tiles are then put back.
    outline = np.where(grid > EXIT, FLOOR, grid).astype(np.uint8)
    text = b"\n".join(row.tobytes().translate(TO_SYMBOLS) for row in outline)
    wall = SYMBOLS[WALL] if WALL in grid else None
    level = formats.parse(text, "the array", _read_options(wall, start, exits, "utf-8"))
    if grid.max() <= EXIT:
        return level
    whole_maze = np.where((grid > EXIT) & (level.maze.tiles != EXIT), grid, level.maze.tiles).astype(np.uint8)
    whole_maze[level.maze.start] = FLOOR
    return replace(level, maze=Maze(whole_maze, level.maze.start))


def to_text(level: Level) -> str:
    """The level in the native format."""
    expect("level", level, Level, _A_LEVEL)
    return formats.to_text(level)


def generate(seed: int, index: int = 0, recipe: Recipe = CLASSIC) -> Level:
    """Maze `index` of stream `seed`."""
    expect("recipe", recipe, Recipe, _A_RECIPE)
    return Level(recipe.maze(whole("seed", seed), whole("index", index), engine_for(seconds_to_generate(recipe))))


def generate_many(
    count: int, recipe: Recipe = CLASSIC, *, seed: int = 0, first: int = 0, solvable: bool = False
) -> Mazes:
    """`count` mazes of stream `seed` as arrays, from index `first` on. `solvable` skips those with no way out."""
    expect("recipe", recipe, Recipe, _A_RECIPE)
    return make_mazes(recipe, whole("seed", seed), whole("first", first), whole("count", count), solvable=solvable)


def solve(level: Level, walker: AnyWalker = "right-hand", *, seed: int = 0) -> Solution:
    """Send a walker through a level. `seed` is for walkers that use chance."""
    expect("level", level, Level, _A_LEVEL)
    chosen, seed = _walker(walker), whole("seed", seed)
    engine = engine_for(seconds_to_solve(level.maze.tiles.size, [chosen]))
    return Solution.of(level.maze, chosen, walk(level.maze, chosen, seed, engine), engine)


def detour(
    level: Level, blocks: int = MOST_BLOCKS, *, walker: str | None = None, seconds: float = DEFAULT_SECONDS
) -> Detour:
    """Where up to `blocks` blocks make a wall follower's route longest, or the best found in `seconds`."""
    expect("level", level, Level, _A_LEVEL)
    if walker is not None and walker not in HANDS:
        raise wrong("walker", walker, " or ".join(map(repr, HANDS)))
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise wrong("seconds", seconds, "a time above 0")
    return find_detour(level, _blocks(blocks), walker, seconds)


def grade(level: Level, *, seconds: float = SECONDS_TO_SOLVE) -> LevelSolution:
    """Play a level perfectly, with its blocks, lifts and plates, or give the best that is found in `seconds`."""
    expect("level", level, Level, _A_LEVEL)
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise wrong("seconds", seconds, "a time above 0")
    return solve_in_time(level, seconds)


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
    count, kinds = whole("mazes", mazes), one_or_more(recipes)
    for recipe in kinds:
        expect("recipes", recipe, Recipe, f"{_A_RECIPE}. For a Level, use game.solve")
    if csv is not None and not _takes_bytes(csv):
        raise wrong("csv", csv, "a binary file that is open for writing, as from open(name, 'wb')")
    simulation = Simulation([_walker(each) for each in one_or_more(walkers)], whole("seed", seed), csv)
    simulation.run_generated(kinds, count, whole("first", first), None if jobs is None else whole("jobs", jobs))
    return Summaries(simulation.summaries())


def run_races(
    races: int = 100,
    level: Level | Recipe = CLASSIC,
    *,
    bot: str | Callable[..., object] = "human",
    difficulty: str = "normal",
    walker: AnyWalker | None = None,
    seed: int = 0,
    speed: float | None = None,
    blocks: int | None = None,
) -> Series:
    """Race a bot or a policy against a walker, on one level or on a recipe's random races."""
    races, seed = whole("races", races), whole("seed", seed)
    expect("level", level, Level | Recipe, f"{_A_LEVEL}, or a Recipe")
    expect("bot", bot, str | Callable, "a name such as 'human', a function, or a class with a method `move`")
    player = bot if isinstance(bot, str) else Policy.of(bot)
    expect("difficulty", difficulty, str, "a name such as 'normal'")
    rival = None if walker is None else _walker(walker)
    if speed is not None and not (isinstance(speed, int | float) and SLOWEST <= speed <= FASTEST):
        raise wrong("speed", speed, f"tiles a second, from {SLOWEST} to {FASTEST}")
    blocks = None if blocks is None else _blocks(blocks)
    return race_series(
        races, level, bot=player, difficulty=difficulty, walker=rival, seed=seed, speed=speed, blocks=blocks
    )


def _read_options(
    wall: str | None, start: Position | None, exits: Sequence[Position], encoding: str | None
) -> ReadOptions:
    expect("wall", wall, str | None, "the wall's symbols as text, such as '#'")
    expect("exits", exits, Iterable, "a list of positions, such as [(1, 5)]")
    at = None if start is None else position("start", start)
    doors = tuple(position(f"exits[{number}]", pair) for number, pair in enumerate(exits))
    return ReadOptions(wall, at, doors, encoding)


def _pair(name: str, pair: tuple[int, int] | None) -> tuple[int, int] | None:
    return None if pair is None else position(name, pair)


def _corners(corners: Sequence[tuple[int, int]]) -> Corners:
    if len(points := list(corners) if isinstance(corners, Iterable) else []) != 4:
        raise wrong("corners", corners, "four pairs of x and y, clockwise from the top left")
    first, second, third, fourth = (position("corners", point) for point in points)
    return first, second, third, fourth


def _blocks(blocks: int) -> int:
    if not 0 <= (count := whole("blocks", blocks)) <= MOST_BLOCKS:
        raise wrong("blocks", blocks, f"a number from 0 to {MOST_BLOCKS}")
    return count


def _walker(walker: AnyWalker) -> Walker:
    if not (isinstance(walker, Walker) or callable(walker)):
        raise wrong("walker", walker, "a built-in walker's name, a function, or a class with a method `move`")
    return find_walker(walker)


def _takes_bytes(stream: BinaryIO) -> bool:
    try:
        stream.write(b"")
    except (AttributeError, TypeError, ValueError):
        return False
    return True
