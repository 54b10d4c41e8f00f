"""Dealing a classic maze that suits a heat. It depends on seed, heat and difficulty alone, so a seed can be shared."""

from itertools import count
from math import inf
from random import Random
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Engine, interpreted, kernel
from game.kernels.random_numbers import below, random_bits
from game.maze.breadth_first import distances
from game.maze.grid import EAST, NORTH, SOUTH, Maze
from game.maze.level import TWINS
from game.maze.tiles import EXIT, FLOOR, MIRROR, SOLID
from game.maze.walkers.kinds import RIGHT_HAND_WALKER, begin_walk, run_walk, walk_on
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.state import steps_in
from game.maze.walkers.walking import walk
from game.modes.arcade.decoys import slower_than_the_longest, steps_by_tile
from game.modes.arcade.furnishing import furnished
from game.modes.arcade.heats import FIRST_LIFT_HEAT, FIRST_WINDING_HEAT, Brief, Kind, brief_for
from game.modes.arcade.traps import Trap, paying_islands, traps_in
from game.race.bots import LIFT_SPREAD, BotPlan, trapper
from game.race.course.course import Course
from game.race.course.par import cheapest_breach
from game.race.plan.where_blocks_may_stand import Prospect, deadline_of, prospect
from game.race.rules.clock import TICKS_PER_SECOND, TILE_TICKS, route_ticks
from game.race.rules.robot_moves import MAROONED_TICKS
from game.race.solver.good_plays import longest_detours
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
_MOST_THAT_HELP: Final = 0.34, 0.5
"""Of the tiles on the route, with one island and with a choice. A block set without thought should seldom do much."""
_DECOY_SLACK: Final = 0.88
"""Of the slack: what the biggest number leaves when it is the poor choice."""
_SAFE_TRAPS: Final = 3
_RICH_TIME: Final = 0.68, 0.9
"""The time that a tight island leaves, as a share of what the safest trap does."""
_MUD_ALLOWANCE: Final = 1.15
_HEATS_A_STAGE: Final = 1000
_STEPS_TO_SEE: Final = 4
_CHOOSY_EASINGS: Final = 4
"""For so many easings a heat keeps the choice that its brief asks for. It loses that before it loses any slack."""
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
        slack = brief.slack * (_DECOY_SLACK if brief.decoy else 1)
        return cls(
            max(1.0, slack * _EASING ** max(0, easings - _CHOOSY_EASINGS * (brief.kind is Kind.TRAP))),
            brief.slack * band / ease,
            least_bare * ease,
            most_bare / (1 if locked else ease),
        )


def deal_heat(seed: int, brief: Brief, engine: Engine = interpreted) -> Course:
    """Every heat can be won: a sprint leaves time for par, and the solver has won each trap before it is dealt."""
    sieve, tried = new_sieve(CLASSIC, contests_only=False), 0
    index = (brief.number + _HEATS_A_STAGE * brief.stage) * _INDEXES_A_HEAT
    sift_from, shortest_of = engine(sift, sieve, seed), engine(measure_shortest, sieve)
    hang_mirror = engine(_hang_mirror, sieve)
    suits = _suits_sprint if brief.kind is Kind.SPRINT else _suits_trap
    for sifted in count():
        index += 1 + sift_from(index + 1, _INDEXES_A_HEAT)
        easings = sifted // _SIFTED_AN_EASING + tried // _TRIED_AN_EASING
        if easings >= _CHOOSY_EASINGS:
            brief = brief._replace(two_islands=False, decoy=False)
        demands = _Demands.of(brief, easings)
        mirror = hang_mirror(index) if brief.machinery == "mirror" else None
        if mirror == 0 or not _might_suit(
            sieve.find.walker_steps / brief.speed * _PLAYER_SPEED / shortest_of(), brief, demands
        ):
            continue
        maze = _maze_in(sieve)
        if brief.number >= FIRST_WINDING_HEAT and slides_out(maze):
            continue
        tried += 1
        route = walk(maze, engine=engine).route
        if brief.kind is Kind.TRAP and not _might_hold_a_trap(maze, route, sieve.find.shortest, brief, demands, engine):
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


def _maze_in(sieve: Sieve) -> Maze:
    stack = sieve.stack
    row, col = divmod(stack.starts[0], stack.shape.stride)
    return Maze(np.asarray(stack.cells).reshape(-1, stack.shape.stride)[1:-1, 1:-1].copy(), (row - 1, col - 1))


def _might_suit(bare: float, brief: Brief, demands: _Demands) -> bool:
    """The cheapest test, by the right-hand walker in the maze before it is furnished."""
    if brief.kind is Kind.SPRINT:
        return bare >= demands.slack
    if brief.boss and brief.boss.rival != TWINS:
        return True
    return demands.least_bare <= bare <= demands.most_bare * (_KEY_ALLOWANCE if brief.keyed else 1)


def _might_hold_a_trap(
    maze: Maze, route: bytes, shortest: int, brief: Brief, demands: _Demands, engine: Engine
) -> bool:
    """What `_suits_trap` asks of the routes, asked cheaply of the maze before it is furnished."""
    shores = {tile for _, tiles in paying_islands(maze, [route]) for tile in tiles} if brief.two_islands else set()
    if brief.two_islands and not shores:
        return False
    tried = steps_by_tile(maze, route, engine)
    most_that_help = _MOST_THAT_HELP[brief.two_islands or brief.decoy] * len(tried)
    if len(tried) < _SAFE_TRAPS or sum(steps > len(route) + 2 for steps, _ in tried) > most_that_help:
        return False
    lifted = MAROONED_TICKS * (brief.number >= FIRST_LIFT_HEAT)
    times = {tile: (steps / brief.speed * TICKS_PER_SECOND + lifted) / (shortest * TILE_TICKS) for steps, tile in tried}
    longest, third = tried[0][1], tried[_SAFE_TRAPS - 1][1]
    if min(times[longest], times[third] / _THIRD_BEST) < demands.slack * _FURNISHING_ALLOWANCE:
        return False
    if times[longest] > demands.most * (_KEY_ALLOWANCE if brief.keyed else _MUD_ALLOWANCE):
        return False
    tempting = (_RICH_TIME[0] <= times.get(tile, 0) / times[longest] <= _RICH_TIME[1] for tile in shores)
    return not brief.two_islands or (longest not in shores and any(tempting))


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


def _suits_sprint(course: Course, brief: Brief, demands: _Demands) -> bool:
    assert course.best
    return demands.slack <= course.deadline / course.best.ticks <= demands.most


def _suits_trap(course: Course, brief: Brief, demands: _Demands) -> bool:
    assert course.best
    par, slack = course.best.ticks, demands.slack
    times = sorted(course.pace.time_for(route_ticks(course.maze, rival.route)) / par for rival in course.rivals)
    if not demands.least_bare <= times[0] <= demands.most_bare or times[-1] > _TWIN_LAG * demands.most_bare:
        return False
    # Most mazes are refused here, by the routes alone.
    lifted = 0 if brief.number < FIRST_LIFT_HEAT or course.rivals[0].kind.always_finds else MAROONED_TICKS
    detours = longest_detours(course, most=_SAFE_TRAPS)
    outlooks = [prospect(course, blocks) for blocks in detours]
    longest = [deadline_of(course, outlook) + lifted for outlook in outlooks]
    if (
        len(longest) < 3
        or not slack * par <= max(longest) <= demands.most * par
        or longest[2] < _THIRD_BEST * slack * par
    ):
        return False
    if brief.number <= FIRST_LIFT_HEAT and not all(_meets_early(course, each, par) for each in outlooks[:2]):
        return False
    traps = list(traps_in(course, slack, detours, with_islands=brief.two_islands))
    if not traps:
        return False
    safest = max(traps, key=lambda trap: trap.play.margin)
    if (
        safest.play.margin < 0
        or sum(trap.play.deadline >= _THIRD_BEST * trap.play.finish for trap in traps) < _SAFE_TRAPS
    ):
        return False
    if brief.number == FIRST_LIFT_HEAT and not all(trap.marooned and trap.window >= LIFT_SPREAD for trap in traps[:2]):
        return False
    if brief.decoy and not slower_than_the_longest(course):
        return False
    return not brief.two_islands or any(_is_rich(trap, safest) for trap in traps)


def _is_rich(trap: Trap, safest: Trap) -> bool:
    """Whether a trap pays more than the safest one, and leaves less time, but enough to tempt."""
    time_left = (trap.play.deadline / trap.play.finish) / (safest.play.deadline / safest.play.finish)
    return trap.multiple() > safest.multiple() and _RICH_TIME[0] <= time_left <= _RICH_TIME[1]


def _meets_early(course: Course, outlook: Prospect, par: int) -> bool:
    """Whether the robot is well into its detour before anyone could be out, so that a beginner sees it."""
    before, after = course.rivals[0].route, outlook.rivals[0].route
    parts_at = next((step for step, (one, other) in enumerate(zip(before, after, strict=False)) if one != other), 0)
    return course.pace.time_for((parts_at + _STEPS_TO_SEE) * TILE_TICKS) <= par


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
