"""What a heat is worth. All else equal, arriving or calling later never scores more."""

import copy
from typing import Final, NamedTuple

from game.language import tr
from game.race.race import Race
from game.race.rules.blocks import lift
from game.race.rules.clock import to_seconds, to_ticks
from game.race.rules.command import NOTHING
from game.race.rules.perks import WHIRLPOOL
from game.race.rules.state import RUNNING, Ending
from game.race.solver.tactics import lifts_to_come

WIN_POINTS: Final = 100
CALL_POINTS: Final = 200
POINTS_A_SECOND: Final = 100
POINTS_A_STEP: Final = 5
GEM_POINTS: Final = 100
MAROON_POINTS: Final = 200
BOSS_POINTS: Final = 300
PHOTO_FINISH_TICKS: Final = to_ticks(0.3)


class Award(NamedTuple):
    lines: tuple[tuple[str, int], ...] = ()
    """What was earned for what."""
    multiplier: int = 1
    spare_ticks: int = 0

    @property
    def points(self) -> int:
        return self.multiplier * sum(points for _, points in self.lines)


def award_for(race: Race, multiplier: int, *, boss: bool = False) -> Award:
    """Gems count only in a heat that is won."""
    assert race.result
    if not race.result.winners:
        return Award()
    deadline, marooned = _with_traps_sprung(race)
    spare, seen_marooned = deadline - race.tick, sum(robot.marooned for robot in race.robots)
    maroon_points = MAROON_POINTS * (2 if race.course.perks & WHIRLPOOL else 1)
    lines = (
        (tr("Right call"), CALL_POINTS) if race.result.ending is Ending.RIGHT_CALL else (tr("Win"), WIN_POINTS),
        (tr("Boss"), BOSS_POINTS * boss),
        (tr("Time to spare"), int(to_seconds(spare) * POINTS_A_SECOND)),
        (tr("Detour"), steps_added(race) * POINTS_A_STEP),
        (tr("Marooned"), seen_marooned * maroon_points),
        (tr("Trap in hand"), max(0, marooned - seen_marooned) * maroon_points),
        (tr("Gems"), race.players[0].gems * GEM_POINTS),
    )
    return Award(tuple(line for line in lines if line[1]), multiplier, spare)


def steps_added(race: Race) -> int:
    """To the way out of the robot that has the shortest, as that stood when it was last forecast."""
    before = [len(rival.route) for rival in race.course.rivals if rival.escapes]
    after = [robot.whole_steps for robot in race.robots if robot.whole_steps]
    return max(0, min(after) - min(before)) if before and after else 0


def is_narrow_win(race: Race) -> bool:
    return bool(race.state.winners) and race.deadline - race.tick <= PHOTO_FINISH_TICKS


def _with_traps_sprung(race: Race) -> tuple[int, int]:
    """The deadline and the robots marooned, counting the lifts whose moment the player was too quick to see.

    Otherwise it would pay to wait by the exit for them.
    """
    deadline, marooned = race.deadline, sum(robot.marooned for robot in race.robots)
    if not race.blocks_of(0) or deadline == race.tick:
        return deadline, marooned
    future = copy.deepcopy(race)
    future.state.ending, future.state.winners = RUNNING, 0
    future.players[0].out = True
    return max(_outcomes(future))


def _outcomes(race: Race) -> list[tuple[int, int]]:
    """Of each way to lift the blocks that stand. This uses the race up."""
    found = [(race.deadline, sum(robot.marooned for robot in race.robots))]
    if race.state.lifts_waiting:
        while race.state.lifts_waiting and not race.state.ending:
            race.step([NOTHING])
        return found if race.state.ending else found + _outcomes(race)
    for chance in lifts_to_come(copy.deepcopy(race)) if race.blocks_of(0) else ():
        if chance.deadline >= race.deadline:
            later = copy.deepcopy(race)
            later.step([NOTHING], chance.tick - later.tick)
            lift(later.arena, 0, 0)
            later.settle()
            found += _outcomes(later)
    return found
