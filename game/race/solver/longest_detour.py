"""Where a few blocks make a wall follower's route longest.

A block changes nothing until the walker first senses its tile. So the search follows the walk, and at each new tile
tries a block and walks on from there, with any further blocks on tiles that are met later. That tries every placing
that matters, once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Final, NamedTuple

import numpy as np

from game.errors import InputError
from game.kernels.kernel import Buffer, buffer, kernel
from game.kernels.structs import IntStruct, Table, assign, int_fields
from game.language import tr
from game.maze.breadth_first import Search, new_search, search_from
from game.maze.grid import Maze, Position, Shape, shape_of
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import BLOCK, SLIPPERY, has_any
from game.maze.walkers.kinds import WALKER_NUMBERS, begin_walk, walk_on
from game.maze.walkers.moves import ESCAPED, FIRST_STEP, STEPS, WALKING
from game.maze.walkers.state import WalkerState, budget, steps_in
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import free_tiles, prospect

_WORK_AT_ONCE: Final = 5000  # Decisions between two looks at the time.
_GREEDY_SHARE: Final = 0.9
_PAUSED, _FOUND, _FINISHED = range(3)


@dataclass(frozen=True)
class Detour:
    walker: str
    steps: int
    """With no block."""
    best_steps: int
    blocks: tuple[Position, ...]
    proven: bool
    """False if the time ran out before every placing was tried."""


def longest_detour(course: Course, most: int, time_spent: Callable[[], float] = lambda: 0.0) -> Detour:
    """For the course's first rival. `time_spent` gives the share of the time allowed that has gone."""
    rival = course.rivals[0]
    if course.dead:
        raise InputError(tr("this maze has no way out, so there is no route to lengthen"))
    if not rival.escapes:
        raise InputError(
            tr("the {name} walker never gets out of this maze, so there is no route to lengthen", name=rival.name)
        )
    best = Detour(rival.name, len(rival.route), len(rival.route), (), proven=True)
    # One block at a time comes first, so that a search that is cut short has something good to show.
    for count in range(1, most + 1):
        best, _ = _improved(course, best, best.blocks, 1, time_spent, _GREEDY_SHARE * count / most)
    if most:
        best, refused = _improved(course, best, (), most, time_spent)
        # A block that the walker never meets may be the stop that lets a sliding player out.
        if refused > best.best_steps and has_any(course.maze.cells, SLIPPERY):
            best, _ = _improved(course, best, (), most, time_spent, anywhere=True)
    return replace(best, blocks=_in_order_of_setting(course, best.blocks))


def _improved(
    course: Course,
    best: Detour,
    standing: Sequence[Position],
    more: int,
    time_spent: Callable[[], float],
    until: float = 1.0,
    *,
    anywhere: bool = False,
) -> tuple[Detour, int]:
    """Also returns the steps of the longest route that was refused with a block to spare."""
    maze, refused = course.maze.with_tile(BLOCK, standing), 0
    search = _new_search(maze, WALKER_NUMBERS[course.rivals[0].kind.name], more, anywhere)
    search.status.merit = _merit(best.best_steps, len(best.blocks) - len(standing))
    search_on = course.engine(_search_on, search)
    while (outcome := search_on(_WORK_AT_ONCE)) != _FINISHED:
        if outcome == _FOUND:
            new = [maze.position(branch.block) for branch in search.branches if branch.block]
            if not (outlook := prospect(course, [*standing, *new])).refusal:
                best = replace(best, best_steps=outlook.steps, blocks=(*standing, *new))
                search.status.merit = _merit(outlook.steps, len(new))
            elif len(new) < more:
                refused = max(refused, outlook.steps)
        if time_spent() >= until:
            return replace(best, proven=False), refused
    return replace(best, proven=True), refused


def _in_order_of_setting(course: Course, blocks: tuple[Position, ...]) -> tuple[Position, ...]:
    """A plan sets them one by one, and one may trap the walker until another stands."""
    for order in permutations(blocks):
        if not any(prospect(course, order[:count]).refusal for count in range(1, len(order))):
            return order
    return blocks


@int_fields
class _Branch(IntStruct):
    """The search for one block, with those before it standing."""

    steps: int
    """Walked so far."""
    block: int
    under: int
    tried_before: int
    """How many tiles the earlier branches have tried."""


@int_fields
class _Status(IntStruct):
    depth: int
    tried: int
    merit: int
    """To be beaten."""


class _Search(NamedTuple):
    shape: Shape
    start: int
    walker_kind: int
    most: int
    anywhere: int
    """Whether to try the tiles that the walker never senses, too."""
    cells: Buffer
    untried: Buffer
    """1 for each cell that a block may stand on, until it is tried."""
    tried: Buffer
    """Those cells, as a stack."""
    status: _Status
    branches: Table[_Branch]
    walkers: Table[WalkerState]
    """Each branch's, before its next decision. One with no cell has not begun."""
    scout: WalkerState
    log: Buffer
    paths: Search


def _new_search(maze: Maze, walker_kind: int, most: int, anywhere: bool) -> _Search:
    shape = shape_of(maze.rows, maze.cols)
    cells, untried = np.frombuffer(maze.cells, np.uint8).copy(), np.pad(free_tiles(maze), 1).astype(np.uint8).ravel()
    stack = buffer(shape.size, np.int32), _Status(), Table.of(_Branch, most), Table.of(WalkerState, most)
    room = WalkerState(), buffer(budget(shape) + 1), new_search(shape)
    return _Search(
        shape, maze.cell(maze.start), walker_kind, most, int(anywhere), cells.data, untried.data, *stack, *room
    )


@kernel
def _merit(steps: int, blocks: int) -> int:
    """Of two routes of one length, that with fewer blocks is the better."""
    return steps * (MOST_BLOCKS + 1) - blocks


@kernel
def _search_on(search: _Search, work: int) -> int:
    """Until about `work` decisions are made, or the branches' blocks beat the merit, or nothing is left to try."""
    status, cells, shape, scout, log = search.status, search.cells, search.shape, search.scout, search.log
    longest = budget(shape)
    while work > 0:
        depth = status.depth
        branch, walker = search.branches[depth], search.walkers[depth]
        if branch.block:
            cells[branch.block] = branch.under
        cell = branch.block = _next_tile(search, branch, walker)
        if not cell:
            if not depth:
                return _FINISHED
            for index in range(branch.tried_before, status.tried):
                search.untried[search.tried[index]] = 1
            status.depth, status.tried = depth - 1, branch.tried_before
            continue
        search.untried[cell], search.tried[status.tried] = 0, cell
        status.tried += 1
        branch.under, cells[cell] = cells[cell], BLOCK
        assign(scout, walker)
        if not scout.cell:
            begin_walk(scout, search.walker_kind, cells, shape, search.start, 0, log)
        count = walk_on(scout, cells, shape, log, log, longest)
        escaped = log[count] == ESCAPED
        work -= count + 1
        # A further block may free a walker that is trapped, but opens no way that is sealed.
        if depth + 1 < search.most:
            work -= 0 if escaped else shape.size
            if escaped or search_from(search.paths, cells, shape, search.start, 1):
                further, status.depth = search.branches[depth + 1], depth + 1
                further.steps, further.tried_before = branch.steps, status.tried
                assign(search.walkers[depth + 1], walker)
        if escaped and _merit(branch.steps + steps_in(log, count), depth + 1) > status.merit:
            return _FOUND
    return _PAUSED


@kernel
def _next_tile(search: _Search, branch: _Branch, walker: WalkerState) -> int:
    """Walk up to the first decision that depends on an untried tile, and return that tile; or 0 at the walk's end."""
    cells, shape, untried, scout, log = search.cells, search.shape, search.untried, search.scout, search.log
    if not walker.cell:
        beside = _untried_beside(search, search.start)
        if beside:
            return beside
        begin_walk(walker, search.walker_kind, cells, shape, search.start, 0, log)
    assign(scout, walker)
    while True:
        walk_on(scout, cells, shape, log, log, 1)
        steps, first = STEPS[log[0]], walker.cell + shape.offsets[FIRST_STEP[log[0]]]
        if steps and untried[first]:
            return first
        if untried[scout.cell]:
            return scout.cell
        if scout.on_mirror or not walker.hand:  # It feels for a wall on every side.
            beside = _untried_beside(search, scout.cell)
            if beside:
                return beside
        if log[1] != WALKING:
            for cell in range(shape.size * search.anywhere):
                if untried[cell]:
                    return cell
            return 0
        branch.steps += steps
        assign(walker, scout)


@kernel
def _untried_beside(search: _Search, cell: int) -> int:
    for heading in range(4):
        if search.untried[cell + search.shape.offsets[heading]]:
            return cell + search.shape.offsets[heading]
    return 0
