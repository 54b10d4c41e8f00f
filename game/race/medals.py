"""The three medals that a level offers."""

from typing import Final, Literal

from game.maze.tiles import GEM
from game.race.course.course import Course
from game.race.race import Race
from game.race.rules.clock import to_ticks

Medal = Literal["win", "par", "gems"]
MEDALS: Final[tuple[Medal, ...]] = ("win", "par", "gems")

_NEAR_PAR = 1.2
_SLACK_TICKS = to_ticks(0.3)
_QUICK_CALL_TICKS = to_ticks(1.0)


def near_par(course: Course) -> int:
    """The slowest time, in ticks, that earns the par medal."""
    if course.level.medal:
        return to_ticks(course.level.medal)
    return round(course.best.ticks * _NEAR_PAR) + _SLACK_TICKS if course.best else _QUICK_CALL_TICKS


def offered(course: Course) -> tuple[Medal, ...]:
    return MEDALS if course.every_gem else MEDALS[:-1]


def medals(race: Race) -> frozenset[Medal]:
    if not race.result or not race.result.winners:
        return frozenset()
    earned = True, race.tick <= near_par(race.course), race.players[0].gems == race.course.maze.cells.count(GEM)
    return frozenset(medal for medal, won in zip(offered(race.course), earned, strict=False) if won)
