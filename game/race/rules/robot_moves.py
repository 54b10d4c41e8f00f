"""Robots: walkers that take time. Each decides its next step as it arrives, from the map as it then is."""

from typing import Final

from game.kernels.kernel import Buffer, copy, kernel
from game.kernels.structs import assign
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import BLOCK, EXIT, SOLID
from game.maze.walkers.kinds import GOES_BY_ROUTE, LAPS_FOR_EVER, NEEDS_MEMORY, begin_walk, walk_on
from game.maze.walkers.moves import FIRST_STEP, GAVE_UP, STEPS, TURNS, WALKING
from game.maze.walkers.state import budget
from game.maze.walkers.wall_following import notice_change, under_hand
from game.race.rules.clock import NEVER, step_ticks, to_ticks
from game.race.rules.perks import FALSE_START, FALSE_START_TICKS, RIDDLE, RIDDLE_TICKS, WHIRLPOOL, WHIRLPOOL_TICKS
from game.race.rules.state import Arena, Happening, Robot, announce, map_of

MAROONED_TICKS: Final = to_ticks(2)
"""The extra time that the player gains by marooning a robot."""

_NO_STEP: Final = -1
_MOST_DECISIONS_A_STEP: Final = 5  # A mirror, three turns and the step.


@kernel
def start_robot(arena: Arena, number: int, index: int, cells: Buffer) -> None:
    """Put a robot on the start, and walk it through any head start."""
    race, robot, walker = arena.races[number], arena.robots[index], arena.walkers[index]
    begin_walk(walker, walker.kind, cells, arena.shape, race.start, race.seed, _memory_of(arena, index))
    robot.cell = robot.target = race.start
    robot.heading = robot.turn_sum = walker.heading
    robot.arrives = robot.stalled_until = robot.cornering = robot.blocks_met = 0
    robot.steps = robot.whole_steps = robot.marooned = 0
    robot.early, robot.due, robot.stranded = race.head_start * race.ticks, race.deadline, robot.circles
    if race.perks & FALSE_START:
        stall(robot, 0, FALSE_START_TICKS)
    set_off_robot(arena, number, index, cells, 0)
    while robot.arrives <= 0 and cells[robot.target] != EXIT:
        reach_target(arena, index)
        set_off_robot(arena, number, index, cells, 0)
    robot.arrives = max(robot.arrives, 1)


@kernel
def reach_target(arena: Arena, index: int) -> None:
    robot = arena.robots[index]
    robot.cell, robot.touching = robot.target, 0
    robot.steps += 1


@kernel
def set_off_robot(arena: Arena, number: int, index: int, cells: Buffer, now: int) -> int:
    """Begin a robot's next step, if it has one. Returns the walk's status: `WALKING` or an ending from `moves.py`."""
    race, robot = arena.races[number], arena.robots[index]
    heading, ending = _next_heading(arena, number, index, cells)
    if heading == _NO_STEP:
        robot.arrives = NEVER
        return GAVE_UP
    robot.heading, robot.target = heading, robot.cell + arena.shape.offsets[heading]
    robot.length = step_ticks(cells[robot.cell], cells[robot.target])
    owed = robot.length * race.ticks - robot.early
    wait = (owed + race.distance - 1) // race.distance if owed > 0 else 0
    robot.arrives, robot.early = max(now, robot.stalled_until) + wait, wait * race.distance - owed
    return ending


@kernel
def _next_heading(arena: Arena, number: int, index: int, cells: Buffer) -> tuple[int, int]:
    robot, walker, shape, log = arena.robots[index], arena.walkers[index], arena.shape, arena.log
    if GOES_BY_ROUTE[walker.kind]:
        return _next_of_route(arena, index, cells), WALKING
    if robot.cornering:
        heading, robot.cornering, robot.touching = robot.cornering - 1, 0, under_hand(walker, shape)
        if not SOLID[cells[walker.cell]]:
            return heading, WALKING
        walker.cell, walker.heading, walker.on_mirror = robot.cell, robot.heading, 0  # The corner has been walled up.
        robot.turn_sum -= walker.hand
        notice_change(walker, cells, shape)
    dead, ending = arena.races[number].dead, WALKING
    for _ in range(_MOST_DECISIONS_A_STEP):
        if walker.on_mirror and index != arena.forecaster:
            announce(arena, number, Happening.MIRRORED, index - number * arena.robots_each, robot.cell)
        robot.touching = under_hand(walker, shape)
        if robot.touching and cells[robot.touching] == BLOCK:
            _meet_block(arena, number, index, robot.touching)
        if not walk_on(walker, cells, shape, _memory_of(arena, index), log, 1):
            break
        robot.turn_sum += TURNS[log[0]] - 2
        ending = min(ending, log[1])
        if STEPS[log[0]]:
            robot.cornering = walker.heading + 1 if STEPS[log[0]] > 1 else 0
            return FIRST_STEP[log[0]], ending
        if ending != WALKING and (dead or not LAPS_FOR_EVER[walker.kind]):
            break
    return _NO_STEP, ending


@kernel
def _next_of_route(arena: Arena, index: int, cells: Buffer) -> int:
    robot = arena.robots[index]
    if robot.steps >= robot.route_length:
        return _NO_STEP
    heading = _memory_of(arena, index)[robot.steps]
    if SOLID[cells[robot.cell + arena.shape.offsets[heading]]]:
        return _NO_STEP
    robot.turn_sum += (heading - robot.heading + 2) % 4 - 2
    return heading


@kernel
def _meet_block(arena: Arena, number: int, index: int, cell: int) -> None:
    race, robot, slots = arena.races[number], arena.robots[index], arena.players_each * MOST_BLOCKS
    for slot in range(slots):
        if arena.blocks[number * slots + slot].cell == cell and not robot.blocks_met >> slot & 1:
            robot.blocks_met |= 1 << slot
            if race.perks & RIDDLE:
                robot.stalled_until = max(robot.arrives, robot.stalled_until) + RIDDLE_TICKS
            if index != arena.forecaster:
                announce(arena, number, Happening.PUZZLED, index - number * arena.robots_each, cell)


@kernel
def stall(robot: Robot, now: int, ticks: int) -> None:
    robot.stalled_until = max(robot.stalled_until, now) + ticks
    robot.due += ticks
    if robot.arrives != NEVER:
        robot.arrives += ticks


@kernel
def holds(arena: Arena, index: int, cell: int) -> bool:
    """Whether a robot's hand is on `cell` at either end of its current step."""
    return arena.robots[index].touching == cell or under_hand(arena.walkers[index], arena.shape) == cell


@kernel
def reconsider(arena: Arena, number: int) -> None:
    """After walls have moved, work out when each robot is now due, and which have been marooned."""
    race, cells = arena.races[number], map_of(arena, number)
    race.walls_moved = 0
    for who in range(arena.robots_each):
        index = number * arena.robots_each + who
        robot = arena.robots[index]
        notice_change(arena.walkers[index], cells, arena.shape)
        if robot.arrives == NEVER and not race.dead:
            robot.arrives = race.tick
            set_off_robot(arena, number, index, cells, race.tick)
        was_stranded = robot.stranded
        forecast(arena, number, index, cells)
        if robot.stranded and not was_stranded:
            robot.marooned = 1
            robot.due += marooned_ticks(race.perks)
            announce(arena, number, Happening.MAROONED, who, robot.cell)


@kernel
def marooned_ticks(perks: int) -> int:
    return MAROONED_TICKS + (WHIRLPOOL_TICKS if perks & WHIRLPOOL else 0)


@kernel
def forecast(arena: Arena, number: int, index: int, cells: Buffer) -> None:
    robot, due = arena.robots[index], send_ahead(arena, number, index, cells)
    robot.stranded = due == NEVER
    if not robot.stranded:
        robot.due, robot.whole_steps, robot.marooned = due, arena.robots[arena.forecaster].steps + 1, 0


@kernel
def send_ahead(arena: Arena, number: int, index: int, cells: Buffer) -> int:
    """Run a copy of the robot ahead, by the same rules. Returns the tick at which it gets out, or `NEVER`."""
    spare = arena.forecaster
    ahead, ending = arena.robots[spare], WALKING
    copy_robot(arena, spare, index)
    notice_change(arena.walkers[spare], cells, arena.shape)
    for _ in range(2 * budget(arena.shape)):
        if cells[ahead.target] == EXIT:
            return ahead.arrives
        if ahead.arrives == NEVER or (ending != WALKING and not ahead.cornering):
            break
        reach_target(arena, spare)
        # A gate has shut on the walker's `home`, so it needs a new one.
        if SOLID[cells[arena.walkers[spare].home]] and not ahead.cornering:
            notice_change(arena.walkers[spare], cells, arena.shape)
        ending = min(ending, set_off_robot(arena, number, spare, cells, ahead.arrives))
    return NEVER


@kernel
def copy_memory(arena: Arena, index: int, source: Arena, theirs: int) -> None:
    """Give robot `index` the route or the chalk marks of robot `theirs`, which may be in another arena."""
    kind = source.walkers[theirs].kind
    in_use = source.robots[theirs].route_length if GOES_BY_ROUTE[kind] else NEEDS_MEMORY[kind] * source.shape.size
    copy(_memory_of(arena, index), _memory_of(source, theirs), in_use)


@kernel
def _memory_of(arena: Arena, index: int) -> Buffer:
    return arena.memory[index * arena.memory_each :]


@kernel
def copy_robot(arena: Arena, index: int, original: int) -> None:
    assign(arena.robots[index], arena.robots[original])
    assign(arena.walkers[index], arena.walkers[original])
    copy_memory(arena, index, arena, original)


@kernel
def deadline_in(arena: Arena, number: int) -> int:
    """When the race will be lost, if the map stays as it is."""
    deadline = NEVER
    for index in range(number * arena.robots_each, (number + 1) * arena.robots_each):
        deadline = min(deadline, arena.robots[index].due)
    return deadline
