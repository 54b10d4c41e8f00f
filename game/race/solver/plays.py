"""The best way to play a placing of the blocks: the Python face of `play_search.py`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import buffer
from game.kernels.structs import Table
from game.maze.breadth_first import new_search
from game.maze.grid import Position, shape_of
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import KEY, SWINGS_GATES
from game.race.course.course import Course
from game.race.course.par_by_moves import has_machinery, has_swinging_gates
from game.race.course.rivals import Rival
from game.race.live_race import LiveRace, memory_for
from game.race.plan.where_blocks_may_stand import prospect
from game.race.rules.clock import NEVER
from game.race.rules.command import LIFT, Command
from game.race.rules.robot_moves import deadline_in
from game.race.rules.state import new_arena
from game.race.solver.play_search import (
    FINISHED,
    FOUND,
    PAUSED,
    Branch,
    Goal,
    PlaySearch,
    begin_search,
    find_least_ticks,
    search_on,
)
from game.race.solver.player_routes import PlayerMove, moves_to, new_routes

MOST_SWINGS: Final = 16
_FIRST_SWINGS: Final = 2
_MOST_STATES_KEPT: Final = 8_000_000
_WORK_AT_ONCE: Final = 100_000
"""Moments between two looks at the clock, times the states that each may search."""
_FIRST_WORK: Final = 300
_LOOKS_FOR_ROOM: Final = 12
_ANY_MARGIN: Final = -(1 << 40)


class SearchCutShortError(Exception):
    """The search was cut short, or the level is too large to begin one."""


class LevelTooLargeError(SearchCutShortError):
    """A search would take too much memory."""


class Lift(NamedTuple):
    tick: int
    ticks_left: int
    """On the race's clock, just before."""


class Play(NamedTuple):
    """A whole way to play a race."""

    blocks: tuple[Position, ...]
    """Oldest first."""
    lifts: tuple[Lift, ...]
    moves: tuple[PlayerMove, ...]
    finish: int
    deadline: int

    @property
    def margin(self) -> int:
        return self.deadline - self.finish

    @property
    def route(self) -> bytes:
        return b"".join(bytes([move.heading]) * move.tiles for move in self.moves)

    def script(self) -> list[tuple[Command, int]]:
        """The key presses that carry it out to the tick. Each move is a tap."""
        taps, spans = {move.tick: (move.heading,) for move in self.moves}, []
        lifts = [lift.tick for lift in self.lifts]
        ticks = sorted({0, *taps, *lifts})
        for tick, following in zip(ticks, [*ticks[1:], self.finish], strict=True):
            spans += [(LIFT, 0)] * lifts.count(tick)
            spans.append((Command(pressed=taps.get(tick, ())), following - tick))
        return spans


class _LoneRobot:
    """A search for hope against one of the rivals. A placing that cannot beat a twin alone cannot beat both."""

    def __init__(self, course: Course, rival: Rival, whole: PlaySearch) -> None:
        alone = replace(course, rivals=(rival,))
        search = _new_search(alone, 1)._replace(placing=whole.placing, least_ticks=whole.least_ticks)
        LiveRace(alone, search.arena, 0).load()
        self.goal = search.goal
        self.goal.limit, self.goal.hope_is_enough = NEVER, True
        self.begin, self.search_on = course.engine(begin_search, search), course.engine(search_on, search)


class PlayFinder:
    """Searches the placings of one course. Each method gives None for a placing that the plan would not allow."""

    def __init__(
        self,
        course: Course,
        slowness: float = 1.0,
        out_of_time: Callable[[], bool] = lambda: False,
        most_swings: int = MOST_SWINGS,
    ) -> None:
        """The player takes `slowness` times as long over each step as the rules require."""
        self._course, self._out_of_time, self._most_swings = course, out_of_time, most_swings
        self._search = search = _new_search(course, slowness)
        self._race = LiveRace(course, search.arena, 0)
        self._race.load()
        self._needs_routes = any(rival.kind.goes_by_route for rival in course.rivals)
        self._begin, self._search_on = course.engine(begin_search, search), course.engine(search_on, search)
        self._work = 1 + _WORK_AT_ONCE // search.routes.states
        self._is_refused = cache(lambda blocks: bool(prospect(course, blocks[:-1], blocks[-1]).refusal))
        self._lone_robots: list[_LoneRobot] = []
        self._plates_unmeasured = list(range(1, search.choices)) if not course.perks else []
        if not search.is_plain and not course.perks:
            course.engine(find_least_ticks)(search, 0)
            if not self._needs_routes:
                self._lone_robots = [_LoneRobot(course, rival, search) for rival in course.rivals]
        self.exhaustive = True
        """False once some placing might have been played better with more than `most_swings` swings of the gates."""

    @property
    def least_ticks(self) -> int:
        """No way out is quicker than this, whatever the placing."""
        return self._search.least_ticks[0]

    def is_allowed(self, blocks: Sequence[Position]) -> bool:
        """Whether the plan lets the blocks be set in this order."""
        return not any(self._is_refused(tuple(blocks[: count + 1])) for count in range(len(blocks)))

    def any_win(self, blocks: Sequence[Position], *, may_lift: bool = True) -> Play | None:
        return next(self._finds(blocks, NEVER, 0, may_lift, self._most_swings), None)

    def quickest_win(self, blocks: Sequence[Position], before: int = NEVER) -> Play | None:
        play = None
        for play in self._finds(blocks, before, 0, True, self._most_swings):
            self._search.goal.limit = play.finish
        return play

    def roomiest(self, blocks: Sequence[Position], *, most_swings: int = _FIRST_SWINGS) -> Play | None:
        """The play with most time to spare, even if it loses. None if the player cannot get out at all.

        Several blocks and a plate can be played in millions of ways, so it settles for the best of a bounded search.
        """
        play = None
        for play in self._finds(blocks, NEVER, _ANY_MARGIN, True, most_swings, _LOOKS_FOR_ROOM):
            self._search.goal.least_margin = play.margin + 1
        return play

    def _finds(
        self,
        blocks: Sequence[Position],
        limit: int,
        least_margin: int,
        may_lift: bool,
        most_swings: int,
        looks: int = NEVER,
    ) -> Iterator[Play]:
        """A player could hold a robot behind a gate for ever, so plays with few swings are tried first."""
        search, goal = self._search, self._search.goal
        if self.least_ticks >= limit:
            return
        for slot in range(MOST_BLOCKS):
            search.placing[slot] = self._course.maze.cell(blocks[slot]) if slot < len(blocks) else 0
        if blocks and not least_margin and not all(self._gives_hope(robot, may_lift) for robot in self._lone_robots):
            return
        while limit < NEVER and self._plates_unmeasured:
            self._keep_going()
            self._course.engine(find_least_ticks)(search, self._plates_unmeasured.pop())
        goal.limit, goal.least_margin, goal.may_lift = limit, least_margin, may_lift
        goal.most_swings = min(_FIRST_SWINGS, most_swings)
        while True:
            goal.ran_out_of_swings = False
            if self._needs_routes:
                self._race.set_blocks([blocks])
            self._begin(self._needs_routes)
            status = self._search_on(min(_FIRST_WORK, self._work))
            # Most placings are seen to lose sooner than it could be asked whether they are allowed.
            if (status != FINISHED or goal.ran_out_of_swings) and not self.is_allowed(blocks):
                return
            while status != FINISHED:
                if status == FOUND:
                    yield self._play_found(tuple(blocks))
                else:
                    self._keep_going()
                    if not (looks := looks - 1):
                        return
                status = self._search_on(self._work)
            if not goal.ran_out_of_swings or goal.most_swings >= most_swings:
                self.exhaustive &= not goal.ran_out_of_swings
                return
            goal.most_swings *= 2

    def _gives_hope(self, robot: _LoneRobot, may_lift: bool) -> bool:
        robot.goal.may_lift = may_lift
        robot.begin(False)
        while (status := robot.search_on(self._work)) == PAUSED:
            self._keep_going()
        return status == FOUND

    def _keep_going(self) -> None:
        if self._out_of_time():
            raise SearchCutShortError

    def _play_found(self, blocks: tuple[Position, ...]) -> Play:
        search, last = self._search, self._search.goal.depth
        lifts, moves, shape = [], [], search.arena.shape
        for depth, (above, branch) in enumerate(pairwise(search.branches[: last + 1])):
            if branch.clock_before:
                lifts.append(Lift(branch.began, branch.clock_before - branch.began))
            else:
                moves += moves_to(search.routes, shape, depth, above.source, branch.source, branch.began)
        branch = search.branches[last]
        moves += moves_to(search.routes, shape, last, branch.source, branch.way_out, branch.finish)
        return Play(blocks, tuple(lifts), tuple(moves), branch.finish, deadline_in(search.arena, last))


def _new_search(course: Course, slowness: float) -> PlaySearch:
    maze, shape = course.maze, shape_of(course.maze.rows, course.maze.cols)
    states = shape.size << maze.cells.count(KEY)
    swings = has_swinging_gates(maze)
    depths = 1 + MOST_BLOCKS + MOST_SWINGS * swings
    if depths * states > _MOST_STATES_KEPT:
        raise LevelTooLargeError
    # Each change of the map may add a shortest path to a robot's route.
    memory = memory_for(course) + depths * shape.size * any(rival.kind.goes_by_route for rival in course.rivals)
    plates = [cell for cell, tile in enumerate(maze.cells) if SWINGS_GATES[tile]] if swings else []
    plate_states = np.array([0, *(state for cell in plates for state in range(cell, states, shape.size))], np.int64)
    is_plain, least_ticks = False, buffer(len(plate_states), np.int64)
    if course.best and not has_machinery(maze) and not course.perks:
        is_plain, least_ticks[0] = True, course.best.ticks
    paths = new_search(shape)
    return PlaySearch(
        new_arena(shape, depths, 1, len(course.rivals), memory=memory),
        Table.of(Branch, depths),
        Goal(),
        new_routes(maze, depths, float(slowness)),
        buffer(MOST_BLOCKS, np.int64),
        buffer(depths * MOST_BLOCKS, np.int64),
        plate_states.data,
        len(plate_states),
        buffer(shape.size),
        least_ticks,
        int(is_plain),
        paths,
        paths.waves.cast("B"),
    )
