"""The searches that come before a race, as a part of a background job."""

from dataclasses import replace

from game.lab.engines import engine_for, seconds_to_line_up, seconds_to_plan
from game.language import tr
from game.maze.level import Level
from game.maze.walkers import Walker
from game.race.course import Course, plan
from game.race.race import Race
from game.ui.progress import Progress


def plan_course(
    level: Level, difficulty: str, progress: Progress, walker: Walker | None = None, seed: int = 0
) -> Course:
    progress.begin(tr("Finding the best route and the robot's"))
    seconds = seconds_to_plan(level.maze, [walker] if walker else level.rivals)
    course = plan(level, difficulty, walker, seed, progress.engine(seconds))
    course = replace(course, engine=engine_for(max(seconds, seconds_to_line_up(course.steps_before_the_signal))))
    # What the frame's thread will ask for is made ready here: the head start, the breach, the exits.
    _ = Race(course), course.breach, course.maze.exits
    return course
