"""A test race from the editor, or a solution played out. It saves no record, and leads straight back."""

from game.errors import InputError
from game.language import term, tr
from game.maze.level import Level
from game.modes.rounds import level_round
from game.race.course.course import Course
from game.race.solver.plays import Play
from game.ui.app import App
from game.ui.directors.level import LevelDirector
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.level_analysis import sentence
from game.ui.loading_jobs import Progress, plan_course
from game.ui.play.heat import Heat
from game.ui.play.pilots import HumanPilot, RecordedPilot
from game.ui.screens.loading import load_then
from game.ui.screens.navigation import Navigation


class PlaytestDirector(LevelDirector):
    def __init__(self, app: App, course: Course, title: str, difficulty: str, play: Play | None) -> None:
        self._app = app
        blocks = play.blocks if play else None
        super().__init__(
            app,
            level_round(course, title, difficulty, again=True, blocks=blocks)._replace(title=title),
            RecordedPilot(play.script()) if play else HumanPilot(app.controls),
            Navigation(lambda: app.replace(self.screen, PlaytestDirector(app, course, title, difficulty, play).screen)),
            facts=((tr("Difficulty"), term(difficulty).title()),),
            finished=lambda heat: None,
            afterwards=lambda heat: app.dismiss(self.screen),
            again=True,
        )

    def actions(self, heat: Heat, usual: list[Action]) -> list[Action]:
        return [Action(tr("Back to the editor"), {Button.PAUSE: self._app.pop}), *super().actions(heat, usual)]


def start_playtest(app: App, level: Level, title: str, difficulty: str, play: Play | None = None) -> None:
    """With a `play`, the designer only watches."""

    def prepare(progress: Progress) -> Course:
        return plan_course(level, difficulty, progress)

    def begin(course: Course) -> None:
        app.push(PlaytestDirector(app, course, title, difficulty, play).screen)

    def refuse(error: InputError) -> None:
        app.audio.play("error")
        app.toasts.show(sentence(str(error)))

    load_then(app, prepare, begin, refuse)
