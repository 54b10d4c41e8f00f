"""A test race from the editor, which saves no record and leads straight back."""

from game.errors import InputError
from game.maze.grid import EXIT
from game.maze.level import Level
from game.race.course import Course, plan
from game.ui.actions import Action
from game.ui.analysis import NO_EXIT, sentence
from game.ui.app import App
from game.ui.buttons import Button
from game.ui.heat import HumanPilot
from game.ui.screens.level import LevelScreen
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
    try:
        if EXIT not in level.maze.cells:
            raise InputError(NO_EXIT.detail)
        app.warn_if_slow(level.maze)
        app.push(PlaytestScreen(app, plan(level, app.settings.difficulty), name))
    except InputError as error:
        app.audio.play("error")
        app.toasts.show(sentence(str(error)))
