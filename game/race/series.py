"""Many races between a bot and a walker."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from random import Random

from game.errors import InputError
from game.maze.generators import Recipe
from game.maze.level import Level
from game.maze.walkers import Walker
from game.race.bots import BOTS
from game.race.course import Course, plan
from game.race.rules import Race
from game.race.selection import race_mazes


@dataclass(frozen=True)
class Tally:
    races: int
    player_wins: int
    notices: tuple[str, ...]

    @property
    def walker_wins(self) -> int:
        return self.races - self.player_wins


def courses(source: Level | Recipe, difficulty: str, walker: Walker | None, seed: int) -> Iterator[Course]:
    """One level again and again, or a recipe's random races."""
    if isinstance(source, Level):
        return repeat(plan(source, difficulty, walker, seed))
    return (plan(Level(maze), difficulty, walker, seed) for _, maze in race_mazes(seed, source))


def race_series(
    races: int, source: Level | Recipe, *, bot: str, difficulty: str, walker: Walker | None, seed: int
) -> Tally:
    if bot not in BOTS:
        raise InputError(f"there is no bot called {bot!r}; choose from {', '.join(BOTS)}")
    chance, wins, notices = Random(seed), 0, set()
    for course in islice(courses(source, difficulty, walker, seed), races):
        race = Race(course)
        wins += bool(race.run(BOTS[bot](race, chance)).winners)
        notices.add(course.notice)
    return Tally(races, wins, tuple(sorted(notices - {""})))
