"""A test race from the editor, which saves no record and leads straight back."""

from game.errors import InputError
from game.maze.grid import EXIT
from game.maze.level import Level
from game.race.course import Course, plan
from game.ui.app import App
from game.ui.buttons import Button
from game.ui.editor.analysis import NO_EXIT, sentence
from game.ui.heat import Hands
from game.ui.screen import Action
from game.ui.screens.level import Exits, LevelScreen


class TrialScreen(LevelScreen):
    def __init__(self, app: App, course: Course, name: str) -> None:
        exits = Exits(lambda: app.replace(self, TrialScreen(app, course, name)))
        super().__init__(app, course, Hands(app.controls), exits, title=f"Test: {name}", again=True, ghost=None)
        self.facts = (("Difficulty", app.settings.difficulty.title()),)

    def actions(self) -> list[Action]:
        return [Action("Back to the editor", {Button.PAUSE: self.app.pop}), *super().actions()]


def try_out(app: App, level: Level, name: str) -> None:
    try:
        if EXIT not in level.maze.cells:
            raise InputError(NO_EXIT.detail)
        app.warn_if_slow(level.maze)
        app.push(TrialScreen(app, plan(level, app.settings.difficulty), name))
    except InputError as error:
        app.audio.play("error")
        app.toasts.show(sentence(str(error)))
