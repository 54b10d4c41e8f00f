"""A test race from the editor, which saves no record and leads straight back."""

from game.errors import InputError
from game.maze.level import Level
from game.race.course import Course
from game.ui.actions import Action
from game.ui.analysis import sentence
from game.ui.app import App
from game.ui.buttons import Button
from game.ui.heat import HumanPilot
from game.ui.planning import plan_course
from game.ui.progress import Progress
from game.ui.screens.level import LevelScreen
from game.ui.screens.loading import load_then
from game.ui.screens.navigation import Navigation


class PlaytestScreen(LevelScreen):
    def __init__(self, app: App, course: Course, name: str) -> None:
        navigation = Navigation(lambda: app.replace(self, PlaytestScreen(app, course, name)))
        super().__init__(
            app, course, HumanPilot(app.controls), navigation, title=f"Test: {name}", again=True, ghost=None
        )
        self.facts = (("Difficulty", app.settings.difficulty.title()),)

    def actions(self) -> list[Action]:
        return [Action("Back to the editor", {Button.PAUSE: self.app.pop}), *super().actions()]


def start_playtest(app: App, level: Level, name: str) -> None:
    def prepare(progress: Progress) -> Course:
        return plan_course(level, app.settings.difficulty, progress)

    def refuse(error: InputError) -> None:
        app.audio.play("error")
        app.toasts.show(sentence(str(error)))

    load_then(app, prepare, lambda course: app.push(PlaytestScreen(app, course, name)), refuse)
