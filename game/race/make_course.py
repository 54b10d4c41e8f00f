"""From a level to a `Course`: find par, field the rivals, and choose their pace."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Final

from game.errors import InputError
from game.kernels.kernel import Engine, interpreted
from game.maze.breadth_first import shortest_path
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import FLOOR, SLIPPERY, has_any
from game.maze.walkers.walking import Walker, walk
from game.race.course.course import Course
from game.race.course.difficulty import par_multiple
from game.race.course.level_faults import NO_WAY_TO_WIN, Inspection, inspect_maze
from game.race.course.par import BestRun, cheapest_breach
from game.race.course.par_by_moves import has_swinging_gates
from game.race.course.rivals import STAND_IN, Rival, field_rivals
from game.race.human_model import run_route
from game.race.race import Race
from game.race.rules.clock import TILE_TICKS, route_ticks, to_ticks
from game.race.rules.pace import CIRCLING_SPEED, FASTEST, SLOWEST, TOP_SPEED, Pace, at_speed, finishing_at, time_allowed
from game.race.solver.level_grades import after_so_many, quickest_with_brakes

_USUAL_DETOUR: Final = 2.3
"""The usual ratio of the walker's route to the shortest, in classic mazes."""
_SLOWING: Final = 1.1
_MOST_BRAKES_TRIED: Final = 20_000
_LEAST_TICKS_TO_JUDGE: Final = to_ticks(3)
_MOST_PARS_WALKED: Final = 1000
"""The most times par that a robot may walk by the deadline. The fastest robot, given the longest time, walks 866."""


def make_course(
    level: Level, difficulty: str = "easy", walker: Walker | None = None, seed: int = 0, engine: Engine = interpreted
) -> Course:
    """Set up a race on `level`. `walker` overrides the level's rival."""
    multiple = par_multiple(difficulty, level.pace)
    best, fault, every_gem = inspect_level(level, engine)
    if fault and fault.fatal:
        raise InputError(fault.cause)
    rivals, notice = field_rivals(level, walker, dead=not best, seed=seed, engine=engine)
    if best:
        pace = pace_of(level, rivals, time_allowed(best.ticks, multiple))
    else:
        pace = _pace_when_dead(level, rivals, multiple, engine)
    course = Course(level, best, every_gem, rivals, pace, int(seed), notice, engine=engine)
    if best and has_swinging_gates(level.maze) and not level.speed and not best.brakes:
        return _slowed_for_gates(course, multiple)
    return course


def inspect_level(level: Level, engine: Engine = interpreted) -> Inspection:
    """Like `inspect_maze`, but ice that only the level's blocks can stop a player on is no fault."""
    found = inspect_maze(level.maze, engine)
    if found.fault != NO_WAY_TO_WIN or not level.blocks or not has_any(level.maze.cells, SLIPPERY):
        return found
    rivals, _ = field_rivals(level, None, dead=False, seed=0, engine=engine)
    crawl = at_speed(SLOWEST, _MOST_PARS_WALKED * TILE_TICKS)
    unhurried = Course(level, BestRun(0, b""), False, rivals, crawl, engine=engine)
    play = quickest_with_brakes(unhurried, after_so_many(_MOST_BRAKES_TRIED))
    return Inspection(BestRun(play.finish, play.route, play.blocks)) if play else found


def could_be_paced(course: Course) -> bool:
    """Whether `make_course` could have given this stored pace. With a forged pace, a robot may circle for hours."""
    pace, longest = course.pace, max(route_ticks(course.maze, rival.route) for rival in course.rivals)
    if pace.head_start > longest or pace.tiles_a_second > FASTEST or (longest and not pace.distance):
        return False
    par = course.best.ticks if course.best else TILE_TICKS * course.maze.tiles.size
    return pace.distance * pace.deadline <= (longest + _MOST_PARS_WALKED * par) * pace.ticks


def _slowed_for_gates(course: Course, multiple: float) -> Course:
    """Slow the robots until a par run wins with the promised margin, as its gates may give a robot a short cut."""

    assert course.best
    while True:
        race = Race(course)
        race.run(run_route(race, course.best.route))
        if race.state.winners and race.deadline >= multiple * race.tick:
            return course
        distance, ticks, _, deadline = course.pace
        slower = Pace(distance, ceil(ticks * _SLOWING), 0, ceil(deadline * _SLOWING))
        lengths = [route_ticks(course.maze, rival.route) for rival in course.rivals if rival.escapes]
        course = replace(course, pace=slower._replace(deadline=slower.time_for(min(lengths))) if lengths else slower)


def pace_of(level: Level, rivals: Sequence[Rival], deadline: int) -> Pace:
    """The pace for the level's own speed, or else the pace at which the quickest rival gets out at the deadline."""
    lengths = [route_ticks(level.maze, rival.route) for rival in rivals if rival.escapes]
    if not lengths:
        return at_speed(level.speed or CIRCLING_SPEED, 0)._replace(deadline=deadline)
    return at_speed(level.speed, min(lengths)) if level.speed else finishing_at(deadline, min(lengths))


def _pace_when_dead(level: Level, rivals: Sequence[Rival], multiple: float, engine: Engine) -> Pace:
    """Pace a dead maze like a usual maze with a way out, so that the robot's pace does not give it away."""
    maze, length = level.maze, min(route_ticks(level.maze, rival.route) for rival in rivals)
    if level.speed:
        pace = at_speed(level.speed, length)
        return pace._replace(deadline=max(pace.deadline, _LEAST_TICKS_TO_JUDGE))
    # The stand-in explores all within reach, so its walk caps the length of a rival that wanders until it gives up.
    walked = min(length, route_ticks(maze, walk(maze, STAND_IN, engine=engine).route))
    par = length if rivals[0].walker == "shortest" else round(walked / _USUAL_DETOUR)
    deadline = time_allowed(max(par, par_through_breach(maze, engine)), multiple)
    deadline = max(deadline, _LEAST_TICKS_TO_JUDGE, ceil(walked / TOP_SPEED))
    return Pace(min(length, TOP_SPEED * deadline), deadline, 0, deadline)


def par_through_breach(maze: Maze, engine: Engine = interpreted) -> int:
    mended = maze.with_tile(FLOOR, cheapest_breach(maze, engine))
    best = inspect_maze(mended, engine).best
    return best.ticks if best else TILE_TICKS * len(shortest_path(mended, engine) or b"")
