"""What a heat is worth: a base, times its island, its gems and the streak. Arriving later never scores more."""

import copy
from math import prod
from typing import Final, NamedTuple

from game.language import tr
from game.maze.tiles import GEM
from game.race.course.course import Course
from game.race.race import Race
from game.race.rules.clock import to_ticks
from game.race.rules.command import NOTHING
from game.race.rules.lifting import lift
from game.race.rules.perks import ATOLL, CASTAWAY, FULL_SET, LATCH, LONG_WAY
from game.race.rules.state import RUNNING, Ending
from game.race.solver.lift_windows import lift_windows

WIN_POINTS: Final = 100
BOSS_POINTS: Final = 200
CALL_POINTS: Final = 60
MAROON_POINTS: Final = 30
MOST_SPEED_POINTS: Final = 50
"""For a run at par. They fall to nothing at `_SLOW_RUN` times par."""
PHOTO_FINISH_TICKS: Final = to_ticks(0.3)
_SLOW_RUN: Final = 4
_PAYING_LAPS: Final = (8, 3), (12, 2)
"""The longest lap that earns each multiple."""
_ATOLL_STEPS: Final = 4
_LATCH_POINTS: Final = 40
_LONG_WAY_STEPS: Final = 20


class Award(NamedTuple):
    points_for: tuple[tuple[str, int], ...] = ()
    multiples: tuple[tuple[str, int], ...] = ()

    @property
    def base(self) -> int:
        return sum(points for _, points in self.points_for)

    @property
    def points(self) -> int:
        return self.base * prod(times for _, times in self.multiples)


class Performance(NamedTuple):
    """What a player did in a heat that was won by getting out."""

    ticks: int
    gems: int
    marooned: bool = False
    lap: int = 0
    """The shortest lap of a marooned robot, or 0 if there is no short one."""
    steps_added: int = 0


def island_multiple(lap: int, perks: int) -> int:
    counted = lap - _ATOLL_STEPS * bool(perks & ATOLL)
    return next((times for longest, times in _PAYING_LAPS if lap and counted <= longest), 1)


def award_for(race: Race, streak: int = 1, *, boss: bool = False) -> Award:
    assert race.result
    if not race.result.winners:
        return Award()
    if race.result.ending is Ending.RIGHT_CALL:
        return _without_blanks([(tr("Right call"), CALL_POINTS)], [(tr("Win streak"), streak)])
    # A lift whose moment had yet to come counts as made, or it would pay to wait by the exit for it.
    awards = (
        award_of(race.course, _performance_in(race, later), streak, boss=boss) for later in _with_lifts_to_come(race)
    )
    return max(awards, key=lambda award: award.points)


def award_of(course: Course, done: Performance, streak: int = 1, *, boss: bool = False) -> Award:
    assert course.best
    perks, par = course.perks, course.best.ticks
    speed = round(MOST_SPEED_POINTS * min(1, max(0, (_SLOW_RUN - done.ticks / par) / (_SLOW_RUN - 1))))
    points = [
        (tr("Boss"), BOSS_POINTS) if boss else (tr("Win"), WIN_POINTS),
        (tr("Speed"), speed),
        (tr("Island"), (MAROON_POINTS + _LATCH_POINTS * bool(perks & LATCH)) * done.marooned),
    ]
    trap = tr("Tight island"), island_multiple(done.lap, perks)
    if perks & LONG_WAY and done.steps_added >= _LONG_WAY_STEPS and trap[1] == 1:
        trap = tr("Long way"), 2
    gems = done.gems + bool(perks & CASTAWAY and done.marooned)
    gems += 2 * bool(perks & FULL_SET and 0 < done.gems == course.maze.cells.count(GEM))
    return _without_blanks(points, [trap, (tr("Gems"), 1 + gems), (tr("Win streak"), streak)])


def steps_added(race: Race) -> int:
    """To the way out of the robot that has the shortest, as that stood when it was last forecast."""
    before = [len(rival.route) for rival in race.course.rivals if rival.escapes]
    after = [robot.whole_steps for robot in race.robots if robot.whole_steps]
    return max(0, min(after) - min(before)) if before and after else 0


def shortest_lap(race: Race) -> int:
    return min(filter(None, map(race.lap_of, range(len(race.robots)))), default=0)


def is_narrow_win(race: Race) -> bool:
    return bool(race.state.winners) and race.deadline - race.tick <= PHOTO_FINISH_TICKS


def _without_blanks(points: list[tuple[str, int]], multiples: list[tuple[str, int]]) -> Award:
    return Award(tuple(line for line in points if line[1]), tuple(line for line in multiples if line[1] > 1))


def _performance_in(race: Race, later: Race) -> Performance:
    marooned = any(robot.marooned for robot in later.robots)
    return Performance(race.tick, race.players[0].gems, marooned, shortest_lap(later), steps_added(later))


def _with_lifts_to_come(race: Race) -> list[Race]:
    """The race as it ended, and as it would stand after each way of lifting the blocks that are left."""
    if not race.blocks_of(0) or race.deadline == race.tick:
        return [race]
    future = copy.deepcopy(race)
    future.state.ending, future.state.winners, future.players[0].out = RUNNING, 0, True
    future.state.perks &= ~LATCH
    return [race, *_after_lifts(future)]


def _after_lifts(race: Race) -> list[Race]:
    while race.state.lifts_waiting and not race.state.ending:
        race.step([NOTHING])
    if race.state.ending:
        return []
    found, blocks = [race], len(race.blocks_of(0))
    for window in lift_windows(copy.deepcopy(race)) if blocks else ():
        if window.marooned or (blocks > 1 and window.deadline >= race.deadline):
            later = copy.deepcopy(race)
            later.step([NOTHING], window.tick - later.tick)
            lift(later.arena, 0, 0)
            later.settle()
            found += _after_lifts(later)
    return found
