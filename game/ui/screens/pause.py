"""The pause menu. It hides the maze, so that stopping the clock is no way to study it."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.ui.actions import Action, Callback
from game.ui.app import App
from game.ui.art.tileset import Tileset
from game.ui.buttons import Button
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.widgets.menu import Item


class PauseScreen(MenuScreen):
    heading = "PAUSED"

    def __init__(
        self,
        app: App,
        tileset: Tileset,
        music: str | None,
        extras: list[Item],
        leave: Callback,
        meanwhile: Callable[[float], object],
    ) -> None:
        settings = Item("Settings", lambda: app.push(SettingsScreen(app, music)))
        super().__init__(
            app, [Item("Resume", app.pop), *extras, settings, Item("Leave", leave)], Rect(240, 130, 160, 22)
        )
        self.music, self._tileset, self._meanwhile = music, tileset, meanwhile

    def update(self, seconds: float) -> None:
        self._meanwhile(seconds)

    def backdrop(self) -> Surface:
        return self._tileset.backdrop

    def actions(self) -> list[Action]:
        resume = self.app.pop
        return [*self.menu.actions(), Action("Resume", {Button.BACK: resume}), Action("", {Button.PAUSE: resume})]
