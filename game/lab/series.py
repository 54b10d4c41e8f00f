"""Many races between a bot and a walker."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, repeat
from random import Random

import numpy as np

from game.errors import InputError
from game.lab.engines import engine_for, seconds_to_generate, seconds_to_solve
from game.lab.outcomes import of_generated
from game.maze.generators import Recipe
from game.maze.grid import Maze
from game.maze.kernel import Engine, interpreted
from game.maze.level import Level
from game.maze.moves import ESCAPED
from game.maze.walkers import Walker
from game.race.bots import BOTS
from game.race.course import USUAL_RIVAL, Course, plan
from game.race.rules import Race
from game.race.selection import CLASSIC, is_contest, race_mazes

_SMALL_BATCH, _LARGE_BATCH = 8, 2048
# By every series in the process, since they all share the cost of loading the compiler.
_MAZES_SIFTED = count(0, _SMALL_BATCH)


@dataclass(frozen=True)
class Series:
    races: int
    player_wins: int
    notices: tuple[str, ...]

    @property
    def walker_wins(self) -> int:
        return self.races - self.player_wins


def courses(source: Level | Recipe, difficulty: str, walker: Walker | None, seed: int) -> Iterator[Course]:
    """One level again and again, or a recipe's random races."""
    if isinstance(source, Level):
        engine = engine_for(seconds_to_solve(source.maze.tiles.size, [walker or USUAL_RIVAL]))
        return repeat(plan(source, difficulty, walker, seed, engine))
    if source == CLASSIC:
        mazes = _classic_contests(seed)
    else:
        engine = engine_for(seconds_to_generate(source) + seconds_to_solve(source.rows * source.cols, [USUAL_RIVAL]))
        mazes = ((maze, engine) for _, maze in race_mazes(seed, source, engine=engine))
    return (plan(Level(maze), difficulty, walker, seed, engine) for maze, engine in mazes)


def _classic_contests(seed: int) -> Iterator[tuple[Maze, Engine]]:
    """The mazes of `race_mazes`, sifted in batches, and compiled once there have been enough to pay for it."""
    seconds_a_maze = seconds_to_generate(CLASSIC) + seconds_to_solve(CLASSIC.rows * CLASSIC.cols, [USUAL_RIVAL])
    indexes = range(0)
    while True:
        engine = engine_for(next(_MAZES_SIFTED) * seconds_a_maze)
        indexes = range(indexes.stop, indexes.stop + (_SMALL_BATCH if engine is interpreted else _LARGE_BATCH))
        (walks,) = of_generated(CLASSIC, seed, indexes, [USUAL_RIVAL], engine)
        for number in np.flatnonzero((walks.verdicts == ESCAPED) & is_contest(walks.steps, walks.shortest)).tolist():
            yield CLASSIC.maze(seed, indexes[number], engine), engine


def race_series(
    races: int, source: Level | Recipe, *, bot: str, difficulty: str, walker: Walker | None, seed: int
) -> Series:
    if races < 1:
        raise InputError("a series needs at least one race")
    if bot not in BOTS:
        raise InputError(f"there is no bot called {bot!r}; choose from {', '.join(BOTS)}")
    chance, wins, notices = Random(int(seed)), 0, set()
    for _, course in zip(range(races), courses(source, difficulty, walker, seed), strict=False):
        race = Race(course)
        wins += bool(race.run(BOTS[bot](race, chance)).winners)
        notices.add(course.notice)
    return Series(races, wins, tuple(sorted(notices - {""})))
