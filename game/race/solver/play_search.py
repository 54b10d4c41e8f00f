"""Every way to play one placing of the blocks, as kernels.

The player can affect the robots in two ways only: by lifting a block, and by stepping on a plate. So the search runs
the race with the robots alone, and at each moment branches on those two. Each branch is a copy of the race, one deeper
in the arena, and `player_routes.py` says how soon the player could be out, or on a plate, in that branch.

A change is tried at the first moment that it can be made, and again only after a robot has taken a step that the
change would have altered. The player gains nothing by waiting otherwise.

Most placings lose so plainly that the player's routes need not be found. A search for *hope* tells which: it tries only
lifts, and stops once the robots could be kept in for as long as any way out takes, or a gate could alter their steps.
"""

from typing import Final, NamedTuple

from game.kernels.kernel import Buffer, copy, fill, kernel, translate
from game.kernels.structs import IntStruct, Table, assign, int_fields
from game.maze.breadth_first import Search, write_shortest_route
from game.maze.grid import are_neighbours
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import EXIT, FLOOR, SLIPPERY, SWINGS_GATES, SWUNG
from game.maze.walkers.kinds import GOES_BY_ROUTE
from game.maze.walkers.wall_following import notice_change, under_hand
from game.race.rules.advance import advance
from game.race.rules.clock import NEVER
from game.race.rules.lifting import NO_BLOCK, lift, newest_block, stand_block
from game.race.rules.perks import BURROW
from game.race.rules.robot_moves import copy_robot, deadline_in, reach_target, reconsider, set_off_robot
from game.race.rules.setting_up import copy_live_race, lay_out, line_up
from game.race.rules.state import Arena, map_of
from game.race.solver.player_routes import Routes, arrival_at, find_routes

FINISHED, PAUSED, FOUND = range(3)
_WITHOUT_GATES: Final = bytes(
    FLOOR if SWINGS_GATES[tile] or SWUNG[tile] != tile else tile for tile in range(len(SWUNG))
)
_LIFTING: Final = 0
"""A branch's first choice. Each of the others is a plate, with some keys left."""


@int_fields
class Branch(IntStruct):
    began: int
    """The tick of the lift or the swing that made it."""
    clock_before: int
    """For a lift, the deadline as it stood. 0 for a swing."""
    source: int
    """The player's state at the start, or on the latest plate."""
    since: int
    """When the player was there."""
    swings: int
    idle_swings: int
    """How many swings in a row were made from `source` as soon as possible, with no robot affected."""
    way_out: int
    finish: int
    """When the player is out, if the map changes no more."""
    choice: int
    """The next to try at this moment."""
    block_matters: int
    gates_matter: int
    """Whether a lift, or a swing, is worth trying at this moment."""


@int_fields
class Goal(IntStruct):
    """What counts as a find. The caller tightens it after each one."""

    limit: int
    """The player must be out before this tick."""
    least_margin: int
    """And with this many ticks to spare."""
    hope_is_enough: int
    may_lift: int
    most_swings: int
    ran_out_of_swings: int
    """Set by the search, if one more swing might have helped."""
    depth: int
    """Of the branch that the search is in."""


class PlaySearch(NamedTuple):
    arena: Arena
    """A race for each depth. Its players stand still."""
    branches: Table[Branch]
    goal: Goal
    routes: Routes
    placing: Buffer
    """The blocks' cells, oldest first, and then zeros."""
    lifted_at: Buffer
    """For each depth and block, the tick at which it went, or `NEVER`."""
    plate_states: Buffer
    choices: int
    changed_map: Buffer
    """Room for the map as it would be after a change."""
    least_ticks: Buffer
    """No way out is quicker than this, whatever the map does: from the start, and then from each of `plate_states`."""
    is_plain: int
    """Whether there is no ice and no plate, so that a route matters only if it could win."""
    paths: Search
    path_waves: Buffer
    """The bytes of `paths.waves`."""


@kernel
def begin_search(search: PlaySearch, is_lined_up: int) -> None:
    """Stand the `placing` in the first race, unless the caller has, and go back to the signal."""
    arena, root = search.arena, search.branches[0]
    if not is_lined_up:
        lay_out(arena, 0)
        for slot in range(MOST_BLOCKS):
            if search.placing[slot]:
                stand_block(arena, 0, 0, slot, search.placing[slot])
        line_up(arena, 0, search.placing[0])
    for slot in range(MOST_BLOCKS):
        search.lifted_at[slot] = NEVER
    root.source = _first_state(arena)
    root.since = root.swings = root.idle_swings = search.goal.depth = 0
    root.choice = -1


@kernel
def search_on(search: PlaySearch, work: int) -> int:
    """Go on for `work` moments, or until the deepest branch meets the goal, or until nothing is left to try."""
    goal = search.goal
    for _ in range(work):
        if goal.depth < 0:
            return FINISHED
        depth = goal.depth
        branch, race = search.branches[depth], search.arena.races[depth]
        if branch.choice < 0:
            if _take_in_change(search, depth):
                return FOUND
        elif race.ending or race.tick + 1 >= min(goal.limit, branch.finish) or not _has_choices(search, depth):
            goal.depth -= 1
        else:
            choice = _next_choice(search, depth)
            if choice < search.choices:
                depth = goal.depth = depth + 1
                _branch_off(search, depth, choice)
            if choice != _LIFTING:
                _next_moment(search, depth)
                if goal.hope_is_enough and branch.gates_matter:
                    return FOUND
    return PAUSED


@kernel
def find_least_ticks(search: PlaySearch, choice: int) -> None:
    """Fill in one of `least_ticks`, by running on a map with every gate open and a brake wherever it is wanted."""
    arena, routes = search.arena, search.routes
    translate(map_of(arena, 0), arena.layouts, _WITHOUT_GATES, arena.shape.size)
    source = search.plate_states[choice] if choice else _first_state(arena)
    way_out = find_routes(routes, arena, 0, source, 0, NEVER, 1)
    search.least_ticks[choice] = arrival_at(routes, 0, way_out) if way_out else NEVER


@kernel
def _first_state(arena: Arena) -> int:
    return ((1 << arena.races[0].keys) - 1) * arena.shape.size + arena.races[0].start


@kernel
def _take_in_change(search: PlaySearch, depth: int) -> bool:
    """The map has changed. Returns whether the player now meets the goal by running."""
    arena, goal, branch, race = search.arena, search.goal, search.branches[depth], search.arena.races[depth]
    branch.choice, branch.block_matters, branch.gates_matter, branch.finish = _LIFTING, 1, 1, NEVER
    if race.ending:
        return False
    if race.walls_moved:
        _reroute(search, depth)
        reconsider(arena, depth)
    for slot in range(MOST_BLOCKS):
        place = depth * MOST_BLOCKS + slot
        if search.placing[slot] and not arena.blocks[place].cell:
            search.lifted_at[place] = min(search.lifted_at[place], race.tick)
    latest = deadline_in(arena, depth) - goal.least_margin
    if goal.hope_is_enough:
        # A swing may free a stranded robot, and so put its clock back.
        return search.least_ticks[0] <= latest or (search.choices > 1 and arena.robots[depth].stranded != 0)
    if search.is_plain and search.least_ticks[0] > min(latest, goal.limit - 1):
        return False
    for slot in range(MOST_BLOCKS):
        lifted_at = search.lifted_at[depth * MOST_BLOCKS + slot]
        search.routes.opens[search.placing[slot]] = 0 if lifted_at == NEVER or race.perks & BURROW else lifted_at
    branch.way_out = find_routes(search.routes, arena, depth, branch.source, branch.since, goal.limit, 0)
    for slot in range(MOST_BLOCKS):
        search.routes.opens[search.placing[slot]] = 0
    if branch.way_out:
        branch.finish = arrival_at(search.routes, depth, branch.way_out)
    return branch.finish <= latest and not race.lifts_waiting


@kernel
def _reroute(search: PlaySearch, depth: int) -> None:
    """A robot that goes by a route takes the shortest from where it is. A user's walker is assumed to do as well."""
    arena = search.arena
    for index in range(depth * arena.robots_each, (depth + 1) * arena.robots_each):
        if GOES_BY_ROUTE[arena.walkers[index].kind]:
            robot = arena.robots[index]
            decided = robot.steps + (robot.cell != robot.target)
            fill(search.path_waves, 0, 4 * arena.shape.size)
            onward = arena.memory[index * arena.memory_each + decided :]
            steps = write_shortest_route(search.paths, map_of(arena, depth), arena.shape, robot.target, onward)
            robot.route_length = decided + steps


@kernel
def _liftable(search: PlaySearch, depth: int) -> int:
    """The cell of the block that a lift would take, or 0."""
    slot = newest_block(search.arena, depth, 0)
    return search.arena.blocks[slot].cell if search.goal.may_lift and slot != NO_BLOCK else 0


@kernel
def _has_choices(search: PlaySearch, depth: int) -> bool:
    return search.choices > 1 or search.arena.races[depth].lifts_waiting != 0 or _liftable(search, depth) != 0


@kernel
def _next_choice(search: PlaySearch, depth: int) -> int:
    """The next change that is worth trying at this moment, or `search.choices` if there is none."""
    branch, now = search.branches[depth], search.arena.races[depth].tick
    while branch.choice < search.choices:
        choice, branch.choice = branch.choice, branch.choice + 1
        if choice == _LIFTING:
            if _liftable(search, depth) and (branch.block_matters or _next_brake(search, depth, now - 1) == now):
                return choice
            continue
        arrives = arrival_at(search.routes, depth, search.plate_states[choice])
        if branch.idle_swings == 2 and search.plate_states[choice] == branch.source:
            continue  # A third would leave the race as the first did, but later.
        if now + 1 + search.least_ticks[choice] >= search.goal.limit:
            continue
        if arrives == now + 1 or (arrives <= now and branch.gates_matter):
            if branch.swings < search.goal.most_swings:
                return choice
            search.goal.ran_out_of_swings = 1
    return search.choices


@kernel
def _next_brake(search: PlaySearch, depth: int, after: int) -> int:
    """When the player next comes to rest on ice beside the newest block, which may then have served its turn."""
    block, shape, soonest = _liftable(search, depth), search.arena.shape, NEVER
    for heading in range(4 if block else 0):
        beside = block + shape.offsets[heading]
        if SLIPPERY[map_of(search.arena, depth)[beside]]:
            for state in range(beside, search.routes.states, shape.size):
                if after < arrival_at(search.routes, depth, state) < soonest:
                    soonest = arrival_at(search.routes, depth, state)
    return soonest


@kernel
def _branch_off(search: PlaySearch, depth: int, choice: int) -> None:
    """Copy the race above, and lift a block in the copy, or have its player reach a plate on the next tick."""
    arena, branch, race = search.arena, search.branches[depth], search.arena.races[depth]
    copy_live_race(arena, depth, depth - 1)
    assign(branch, search.branches[depth - 1])
    for place in range(depth * MOST_BLOCKS, (depth + 1) * MOST_BLOCKS):
        search.lifted_at[place] = search.lifted_at[place - MOST_BLOCKS]
    branch.choice = -1
    if choice == _LIFTING:
        branch.began, branch.clock_before, branch.idle_swings = race.tick, deadline_in(arena, depth), 0
        lift(arena, depth, 0)
        return
    branch.began = branch.since = race.tick + 1
    branch.idle_swings = branch.idle_swings + 1 if branch.source == search.plate_states[choice] else 1
    branch.source, branch.clock_before, branch.swings = search.plate_states[choice], 0, branch.swings + 1
    player = arena.players[depth]
    player.target, player.arrives, player.reached = branch.source % arena.shape.size, branch.since, 0


@kernel
def _next_moment(search: PlaySearch, depth: int) -> None:
    """Run on until a robot arrives somewhere, or the player could do something new."""
    arena, branch, race = search.arena, search.branches[depth], search.arena.races[depth]
    end = branch.since  # A branch that has just been made by a swing waits for its player to reach the plate.
    if branch.choice >= 0:
        end = _next_brake(search, depth, race.tick) if not search.is_plain else NEVER
        for choice in range(1, search.choices):
            arrives = arrival_at(search.routes, depth, search.plate_states[choice])
            end = min(end, arrives - 1 if arrives - 1 > race.tick else NEVER)
        for index in range(depth * arena.robots_each, (depth + 1) * arena.robots_each):
            # A robot at rest sets off on the very tick of a change, so every tick counts.
            arrives = arena.robots[index].arrives
            end = min(end, race.tick + 1 if arrives == NEVER else arrives)
        branch.choice = _LIFTING
        _see_what_matters(search, depth, end)
    advance(arena, depth, end)
    if race.walls_moved:
        branch.choice, branch.idle_swings = -1, branch.idle_swings * (race.tick == branch.since)


@kernel
def _see_what_matters(search: PlaySearch, depth: int, end: int) -> None:
    """Find out whether a lift or a swing, made now, would alter any step that a robot begins at tick `end`."""
    arena, branch, block = search.arena, search.branches[depth], _liftable(search, depth)
    cells, changed, size = map_of(arena, depth), search.changed_map, arena.shape.size
    branch.block_matters = branch.gates_matter = 0
    for index in range(depth * arena.robots_each, (depth + 1) * arena.robots_each):
        robot, walker = arena.robots[index], arena.walkers[index]
        if robot.arrives == NEVER or GOES_BY_ROUTE[walker.kind]:
            branch.block_matters = branch.gates_matter = 1
        elif robot.arrives == end and cells[robot.target] != EXIT:
            if block and are_neighbours(arena.shape, walker.cell, block):
                copy(changed, cells, size)
                changed[block] = arena.layouts[block]
                branch.block_matters |= _next_step(arena, depth, index, changed) != _next_step(
                    arena, depth, index, cells
                )
            if search.choices > 1:
                translate(changed, cells, SWUNG, size)
                branch.gates_matter |= (
                    changed[under_hand(walker, arena.shape)] != cells[under_hand(walker, arena.shape)]
                )
                branch.gates_matter |= _next_step(arena, depth, index, changed) != _next_step(
                    arena, depth, index, cells
                )
    if branch.gates_matter:
        branch.idle_swings = 0


@kernel
def _next_step(arena: Arena, depth: int, index: int, cells: Buffer) -> tuple[int, int, int, int, int]:
    """How a copy of the robot stands once it has begun its next step on this map."""
    spare = arena.forecaster
    robot, walker = arena.robots[spare], arena.walkers[spare]
    copy_robot(arena, spare, index)
    notice_change(walker, cells, arena.shape)
    reach_target(arena, spare)
    set_off_robot(arena, depth, spare, cells, robot.arrives)
    return robot.target, robot.arrives, walker.cell, walker.heading, walker.hand
