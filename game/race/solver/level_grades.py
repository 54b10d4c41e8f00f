"""Solving a level whole: whether it can be won, with how much insight, and how quickly."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, permutations
from itertools import count as count_from
from typing import Final, Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.maze.breadth_first import distances
from game.maze.grid import Maze, Position
from game.maze.tiles import FLOOR, SLIPPERY, TILE_KINDS, has_any
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import free_tiles, prospect, tiles_on_routes
from game.race.rules.clock import NEVER
from game.race.solver.detours_by_tile import obvious_placings
from game.race.solver.plays import LevelTooLargeError, Play, PlayFinder, SearchCutShortError

Grade = Literal["run", "obvious", "clever", "none"]
Limit = Literal["time", "size", "swings"]
_Placing = tuple[Position, ...]
_TILES_ON_SCREEN: Final = 15 * 15
_MOST_LONG_LOOKS_FOR_BRAKES: Final = 20
_MOST_SWINGS_WITH_BRAKES: Final = 4
"""No robot's clock ends the search for a brake, so with many swings it would try ways round the plates for hours."""


@dataclass
class LevelSolution:
    grade: Grade | None = None
    """The least that wins: running, the tiles with the biggest numbers, some other placing, or nothing."""
    needs_lift: bool | None = None
    cheapest: Play | None = None
    """A win with the fewest blocks, and with no lift if so few can do without."""
    quickest: Play | None = None
    winning_tiles: tuple[Position, ...] = ()
    """Every tile that is in a winning placing of the fewest blocks."""
    cut_short_by: Limit | None = None
    """If the search met a limit, what is None is unknown, and the rest is the best that was found."""

    @property
    def proven(self) -> bool:
        return self.cut_short_by is None


def solve_course(course: Course, out_of_time: Callable[[], bool] = lambda: False) -> LevelSolution:
    if course.dead:
        call = Play((), (), (), 0, course.deadline)
        return LevelSolution("run", False, call, call)
    solution = LevelSolution()
    try:
        _Solver(course, solution, out_of_time).solve()
    except SearchCutShortError as error:
        solution.cut_short_by = "size" if isinstance(error, LevelTooLargeError) else "time"
    return solution


def find_a_win(course: Course, out_of_time: Callable[[], bool] = lambda: False) -> Play | None:
    """The quickest play of the first winning placing that is found, which takes far less time than a whole solution."""
    with suppress(SearchCutShortError):
        solver = _Solver(course, LevelSolution(), out_of_time)
        if play := next(
            solver.wins_among(chain([()], obvious_placings(course, solver.keep_going), solver.placings())), None
        ):
            return solver.finder.quickest_win(play.blocks)
    return None


def quickest_with_brakes(course: Course, out_of_time: Callable[[], bool]) -> Play | None:
    """The quickest way out with the fewest blocks, for ice that a player cannot leave without one."""
    best = None
    with suppress(SearchCutShortError):
        # A placing that takes more than a first look costs hundreds of times as much, so those have their own limit.
        too_long = after_so_many(_MOST_LONG_LOOKS_FOR_BRAKES)
        finder = PlayFinder(course, out_of_time=too_long, most_swings=_MOST_SWINGS_WITH_BRAKES)
        brakes = _free_tiles_near(course.maze, np.frombuffer(SLIPPERY, np.bool_)[course.maze.tiles])
        for count in range(1, course.blocks + 1):
            for blocks in permutations(brakes, count):
                if out_of_time():
                    return best
                best = finder.quickest_win(blocks, best.finish if best else NEVER) or best
            if best:
                break
    return best


def after_so_many(looks: int) -> Callable[[], bool]:
    """An `out_of_time` that counts placings and not seconds, so that a search ends alike on every machine."""
    taken = count_from()
    return lambda: next(taken) >= looks


def looks_allowed(maze: Maze, most: int) -> int:
    """`most` for a maze that fits the screen. A larger one gets far fewer, as each takes longer and finds less."""
    return min(most, most * _TILES_ON_SCREEN**2 // maze.tiles.size**2)


class _Solver:
    """It fills in the solution as it goes, so that a search that is cut short keeps what it has found."""

    def __init__(self, course: Course, solution: LevelSolution, out_of_time: Callable[[], bool]) -> None:
        self._course, self._solution, self._out_of_time = course, solution, out_of_time
        self.finder = PlayFinder(course, out_of_time=out_of_time)

    @cached_property
    def _tiles(self) -> list[Position]:
        return _tiles_worth_trying(self._course)

    def solve(self) -> None:
        solution, course = self._solution, self._course
        if self._keep(self.wins_among([()]), "run"):
            fewest = 0
        else:
            self._keep(islice(self.wins_among(obvious_placings(course, self.keep_going)), 1), "obvious")
            counts = range(1, course.blocks + 1)
            fewest = next((n for n in counts if self._keep(self.wins_among(self._new_tiles(n)), "clever", n)), -1)
        if fewest < 0:
            if self.finder.exhaustive:
                solution.grade, solution.needs_lift = "none", False
        else:
            self._try_without_lifts(fewest)
            self._find_quickest()
        solution.cut_short_by = None if self.finder.exhaustive else "swings"

    def placings(self, counts: Iterable[int] | None = None) -> Iterator[_Placing]:
        """The order of setting is the reverse of the order of lifting, so each order is a placing of its own."""
        for count in range(1, self._course.blocks + 1) if counts is None else counts:
            yield from permutations(self._tiles, count)

    def wins_among(self, placings: Iterable[_Placing]) -> Iterator[Play]:
        return filter(None, map(self.finder.any_win, self._in_time(placings)))

    def _new_tiles(self, count: int) -> Iterator[_Placing]:
        """The placings that could add to the winning tiles."""
        return (
            each for each in self.placings([count]) if any(tile not in self._solution.winning_tiles for tile in each)
        )

    def _keep(self, wins: Iterable[Play], grade: Grade, fewest: int = 0) -> bool:
        """Returns whether there were any. With `fewest`, they are known to use the fewest blocks that can win."""
        solution, any_won = self._solution, False
        for play in wins:
            solution.grade, any_won = solution.grade or grade, True
            solution.cheapest = min(solution.cheapest or play, play, key=_cost)
            solution.quickest = min(solution.quickest or play, play, key=lambda each: each.finish)
            if fewest:
                solution.winning_tiles = tuple(sorted({*solution.winning_tiles, *play.blocks}))
        return any_won

    def _try_without_lifts(self, fewest: int) -> None:
        solution = self._solution
        assert solution.cheapest
        placings = self._in_time(self.placings(range(fewest, self._course.blocks + 1)))
        wins = filter(None, (self.finder.any_win(blocks, may_lift=False) for blocks in placings))
        play = next(wins, None) if solution.cheapest.lifts else solution.cheapest
        solution.needs_lift = play is None
        solution.cheapest = min(solution.cheapest, play or solution.cheapest, key=_cost)

    def _find_quickest(self) -> None:
        solution, course = self._solution, self._course
        assert solution.quickest
        least = self.finder.least_ticks
        if course.best and not has_any(course.maze.cells, SLIPPERY):  # Only on ice can a block shorten the way.
            least = course.best.ticks
        for blocks in self._in_time(chain([solution.quickest.blocks, ()], self.placings())):
            if solution.quickest.finish <= least:
                return
            solution.quickest = self.finder.quickest_win(blocks, solution.quickest.finish) or solution.quickest

    def keep_going(self) -> None:
        if self._out_of_time():
            raise SearchCutShortError

    def _in_time(self, placings: Iterable[_Placing]) -> Iterator[_Placing]:
        for blocks in placings:
            if blocks:
                self.keep_going()
            yield blocks


def _cost(play: Play) -> tuple[int, int, int]:
    return len(play.blocks), len(play.lifts), play.finish


def _tiles_worth_trying(course: Course) -> list[Position]:
    """Every free tile that anyone could come beside. Those on the robots' routes come first, as the likeliest."""
    maze = course.maze
    gates = [spot for tile, kind in enumerate(TILE_KINDS) if kind.swings_to for spot in maze.find(tile)]
    others = _free_tiles_near(maze, distances(maze.with_tile(FLOOR, gates), maze.start, course.engine) >= 0)
    return list(dict.fromkeys([*tiles_on_routes(prospect(course, ())), *others]))


def _free_tiles_near(maze: Maze, marked: NDArray[np.bool_]) -> list[Position]:
    near = sliding_window_view(np.pad(marked, 1), (3, 3)).any(axis=(2, 3))
    return [(row, col) for row, col in np.argwhere(free_tiles(maze) & near).tolist()]
