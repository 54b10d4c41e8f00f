"""Watching the solution of a campaign puzzle. Nothing that happens here is recorded."""

from game.language import level_text, tr
from game.maze.level import Level
from game.modes.campaign import at_difficulty
from game.modes.puzzle_solutions import hinted_play
from game.modes.rounds import level_round
from game.race.course.course import Course
from game.race.make_course import make_course
from game.race.solver.plays import Play
from game.ui.app import App
from game.ui.directors.level import LevelDirector
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.loading_jobs import Progress
from game.ui.play.heat import Heat
from game.ui.play.pilots import RecordedPilot
from game.ui.screens.loading import load_then
from game.ui.screens.navigation import Navigation


def watch_solution(app: App, puzzle: Level) -> None:
    difficulty = app.settings.difficulty

    def solve(progress: Progress) -> tuple[Course, Play]:
        progress.begin(tr("Solving the puzzle"))
        course = make_course(at_difficulty(puzzle, difficulty), difficulty)
        return course, progress.on_second_core(hinted_play, course)

    load_then(app, solve, lambda solved: app.push(SolutionDirector(app, *solved, difficulty).screen))


class SolutionDirector(LevelDirector):
    def __init__(self, app: App, course: Course, play: Play, difficulty: str) -> None:
        title = tr("Solution: {title}", title=level_text(course.level.title))
        super().__init__(
            app,
            level_round(course, title, difficulty, blocks=play.blocks)._replace(title=title),
            RecordedPilot(play.script()),
            Navigation(lambda: app.replace(self.screen, SolutionDirector(app, course, play, difficulty).screen)),
            facts=(),
            finished=lambda heat: None,
            afterwards=lambda heat: app.dismiss(self.screen),
        )

    def actions(self, heat: Heat, usual: list[Action]) -> list[Action]:
        again = Action(tr("Watch again"), {Button.RETRY: self._navigation.retry})
        return [again, Action(tr("Pause"), {Button.PAUSE: self.screen.pause}), self.screen.back(tr("Leave"))]
