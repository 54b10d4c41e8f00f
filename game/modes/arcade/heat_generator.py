"""Dealing a classic maze that suits a heat. It depends on seed, heat and difficulty alone, so a seed can be shared."""

from itertools import count
from math import inf
from random import Random
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, Engine, interpreted, kernel
from game.kernels.random_numbers import below, random_bits
from game.maze.breadth_first import distances
from game.maze.grid import EAST, NORTH, SOUTH, Maze
from game.maze.level import TWINS
from game.maze.tiles import BLOCK, EXIT, FLOOR, MIRROR, SOLID
from game.maze.walkers.kinds import RIGHT_HAND_WALKER, begin_walk, run_walk, walk_on
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.state import steps_in
from game.maze.walkers.walking import walk
from game.modes.arcade.furnishing import furnished
from game.modes.arcade.heats import FIRST_LIFT_HEAT, FIRST_WINDING_HEAT, Brief, Kind, brief_for
from game.race.bots import BotPlan, bot_plan_for, raced, trapper
from game.race.course.course import Course
from game.race.course.par import cheapest_breach
from game.race.route_running import Dice
from game.race.rules.clock import TICKS_PER_SECOND, TILE_TICKS, route_ticks
from game.race.rules.robot_moves import MAROONED_TICKS
from game.race.solver.tactics import LEEWAY, Tactic, good_tactics, options, shortlist, tactics_with
from game.race.streams.maze_filter import CLASSIC, Sieve, measure_shortest, new_sieve, sift

_INDEXES_A_HEAT: Final = 1 << 24
_PLAYER_SPEED: Final = TICKS_PER_SECOND / TILE_TICKS
_EASING: Final = 0.97
_SIFTED_AN_EASING: Final = 1500
_TRIED_AN_EASING: Final = 100
"""Each time so many mazes have been refused, every demand is eased, so that dealing always ends."""
_SPRINT_BAND: Final = 1.15
_TRAP_BAND: Final = 1.35
"""How much more than the slack a heat may leave."""
_THIRD_BEST: Final = 0.85
"""Of the slack. A trap has three good tiles, so that it asks for the idea and not for one exact square."""
_MOST_THAT_HELP: Final = 0.34
"""Of the tiles on the route. A block that is set without thought should seldom do much."""
_TWIN_LAG: Final = 1.5
"""The slower twin must be a threat too."""
_FURNISHING_ALLOWANCE: Final = 0.97
_KEY_ALLOWANCE: Final = 1.25
_LOCKS_KEPT_TO: Final = 0.6
_LEAST_REACH: Final = 15


class _Demands(NamedTuple):
    """Multiples of par."""

    slack: float
    """The least that good play may leave."""
    most: float
    least_bare: float
    most_bare: float
    """With no block set."""

    @classmethod
    def of(cls, brief: Brief, easings: int) -> "_Demands":
        ease, (least_bare, most_bare) = _EASING**easings, brief.bare
        band = _SPRINT_BAND if brief.kind is Kind.SPRINT else _TRAP_BAND if brief.number >= FIRST_WINDING_HEAT else inf
        locked = most_bare < 1 and ease > _LOCKS_KEPT_TO
        return cls(
            max(1.0, brief.slack * ease),
            brief.slack * band / ease,
            least_bare * ease,
            most_bare / (1 if locked else ease),
        )


def deal_heat(seed: int, brief: Brief, engine: Engine = interpreted) -> Course:
    """Every heat can be won: a sprint leaves time for par, and a bot has won each trap before it is dealt."""
    sieve, index, tried = new_sieve(CLASSIC, contests_only=False), brief.number * _INDEXES_A_HEAT, 0
    sift_from, shortest_of = engine(sift, sieve, seed), engine(measure_shortest, sieve)
    hang_mirror = engine(_hang_mirror, sieve)
    suits = _suits_sprint if brief.kind is Kind.SPRINT else _suits_trap
    for sifted in count():
        index += 1 + sift_from(index + 1, _INDEXES_A_HEAT)
        demands = _Demands.of(brief, sifted // _SIFTED_AN_EASING + tried // _TRIED_AN_EASING)
        mirror = hang_mirror(index) if brief.machinery == "mirror" else None
        if mirror == 0 or not _might_suit(
            sieve.find.walker_steps / brief.speed * _PLAYER_SPEED / shortest_of(), brief, demands
        ):
            continue
        maze = CLASSIC.maze(seed, index, engine)
        maze = maze.with_tile(MIRROR, [maze.position(mirror)]) if mirror else maze
        if brief.number >= FIRST_WINDING_HEAT and slides_out(maze):
            continue
        tried += 1
        if brief.kind is Kind.TRAP and not _might_hold_a_trap(sieve, maze, brief, demands, engine):
            continue
        course = furnished(maze, maze, brief, Random(f"{seed}/{index}"), engine)
        if course and suits(course, brief, demands):
            break
    assert course
    return _dead_twin(course, seed, index, brief, engine) if brief.dead else course


def showpiece(seed: int) -> tuple[Course, BotPlan]:
    """A trap in which the robot can be marooned, and how a good player goes about it."""
    course = deal_heat(seed, brief_for(seed, FIRST_LIFT_HEAT, "normal"))
    return course, trapper(course, Random(seed))


def slides_out(maze: Maze) -> bool:
    """Whether holding right, and sliding up or down along each wall that is met, can reach the exit."""
    cells, offsets, reached = maze.cells, maze.offsets, [maze.cell(maze.start)]
    for cell in reached:
        ways = (NORTH, SOUTH) if SOLID[cells[cell + offsets[EAST]]] else (EAST,)
        reached += (onto for way in ways if not SOLID[cells[onto := cell + offsets[way]]] and onto not in reached)
    return any(cells[cell] == EXIT for cell in reached)


def _might_suit(bare: float, brief: Brief, demands: _Demands) -> bool:
    """The cheapest test, by the right-hand walker in the maze before it is furnished."""
    if brief.kind is Kind.SPRINT:
        return bare >= demands.slack
    if brief.boss and brief.boss.rival != TWINS:
        return True
    return demands.least_bare <= bare <= demands.most_bare * (_KEY_ALLOWANCE if brief.keyed else 1)


def _might_hold_a_trap(sieve: Sieve, maze: Maze, brief: Brief, demands: _Demands, engine: Engine) -> bool:
    """What `_suits_trap` asks of the routes, asked cheaply of the maze in the sieve before it is furnished."""
    cells = np.unique(maze.cells_along(walk(maze, engine=engine).route)[1:-1])
    steps = np.zeros_like(cells)
    engine(_steps_with_each)(sieve, cells.data, len(cells), steps.data)
    steps = np.sort(steps[steps > 0])[::-1]
    if len(steps) < 3 or np.mean(steps > sieve.find.walker_steps + 2) > _MOST_THAT_HELP:
        return False
    multiples = (steps / brief.speed * TICKS_PER_SECOND + MAROONED_TICKS) / (sieve.find.shortest * TILE_TICKS)
    return bool(min(multiples[0], multiples[2] / _THIRD_BEST) >= demands.slack * _FURNISHING_ALLOWANCE)


@kernel
def _hang_mirror(sieve: Sieve, index: int) -> int:
    """On the route in the sieve's maze, which is then measured anew. Returns its cell, or 0 if it will not do."""
    stack, walker, log = sieve.stack, sieve.walker, sieve.log
    begin_walk(walker, RIGHT_HAND_WALKER, stack.cells, stack.shape, stack.starts[0], 0, log)
    walk_on(walker, stack.cells, stack.shape, log, log, below(random_bits(index, 0), sieve.find.walker_steps))
    cell = walker.cell
    if cell == stack.starts[0] or stack.cells[cell] != FLOOR:
        return 0
    stack.cells[cell] = MIRROR
    decisions = run_walk(walker, RIGHT_HAND_WALKER, stack.cells, stack.shape, stack.starts[0], 0, log, log)
    sieve.find.walker_steps = steps_in(log, decisions)
    return cell if log[decisions] == ESCAPED else 0


@kernel
def _steps_with_each(sieve: Sieve, blocks: Buffer, count: int, steps: Buffer) -> None:
    """0 where the walker would not get out."""
    stack, log = sieve.stack, sieve.log
    for number in range(count):
        if stack.cells[blocks[number]] != FLOOR:
            continue
        stack.cells[blocks[number]] = BLOCK
        decisions = run_walk(sieve.walker, RIGHT_HAND_WALKER, stack.cells, stack.shape, stack.starts[0], 0, log, log)
        steps[number] = steps_in(log, decisions) if log[decisions] == ESCAPED else 0
        stack.cells[blocks[number]] = FLOOR


def _suits_sprint(course: Course, brief: Brief, demands: _Demands) -> bool:
    assert course.best
    return demands.slack <= course.deadline / course.best.ticks <= demands.most


def _suits_trap(course: Course, brief: Brief, demands: _Demands) -> bool:
    assert course.best
    par, slack, untaught = course.best.ticks, demands.slack, brief.number < FIRST_LIFT_HEAT
    times = sorted(course.pace.time_for(route_ticks(course.maze, rival.route)) / par for rival in course.rivals)
    if not demands.least_bare <= times[0] <= demands.most_bare or times[-1] > _TWIN_LAG * demands.most_bare:
        return False
    # Most mazes are refused here, by the routes alone.
    lifted = 0 if untaught or course.rivals[0].kind.always_finds else MAROONED_TICKS
    longest = [outlook.steps / brief.speed * TICKS_PER_SECOND + lifted for _, outlook in shortlist(course)]
    if len(longest) < 3 or longest[0] < slack * par or longest[2] < _THIRD_BEST * slack * par:
        return False
    if not brief.boss and _share_that_help(course) > _MOST_THAT_HELP:
        return False
    best = good_tactics(course, slack)[:3]
    if untaught:
        best = [next(tactics_with(course, tactic.blocks, slack)) for tactic in best]
    if best[0].margin < 0 or any(tactic.deadline < _THIRD_BEST * tactic.finish for tactic in best):
        return False
    if best[0].deadline > demands.most * par:
        return False
    if brief.number == FIRST_LIFT_HEAT and not all(_maroons_early(tactic, par) for tactic in best[:2]):
        return False
    return bool(raced(course, bot_plan_for(best[0]), Dice(Random(0))).state.winners)


def _share_that_help(course: Course) -> float:
    found, usual = options(course), len(course.rivals[0].route)
    return sum(outlook.steps > usual + 2 for _, outlook in found) / len(found)


def _maroons_early(tactic: Tactic, par: int) -> bool:
    """Before anyone could have finished, and with time to react."""
    return any(lift.marooned and lift.window >= 2 * LEEWAY and lift.tick < par for lift in tactic.lifts)


def _dead_twin(live: Course, seed: int, first: int, brief: Brief, engine: Engine) -> Course:
    """A dead maze that does not look it: as long on the clock, with room behind both doors, and one wall short."""
    steps = len(live.rivals[0].route)
    for index in count(first):
        maze = CLASSIC.maze(seed, index, engine)
        walked = walk(maze, engine=engine)
        if walked.verdict != "dead" or abs(walked.steps - steps) > 2 + (index - first) // 2000:
            continue
        if min((distances(maze, door, engine) >= 0).sum() for door in (maze.start, *maze.exits)) < _LEAST_REACH:
            continue
        if len(breach := cheapest_breach(maze, engine)) == 1:
            # Pickups lie as if the breach were open, so that they give nothing away.
            course = furnished(maze, maze.with_tile(FLOOR, breach), brief, Random(f"{seed}/{index}"), engine)
            break
    assert course
    return course
