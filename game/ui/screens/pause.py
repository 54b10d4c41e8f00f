"""The pause menu. It hides the maze, so that stopping the clock is no way to study it."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.language import tr
from game.ui.app import App
from game.ui.art.tileset import Tileset
from game.ui.draw.cards import Facts
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.layout import PADDING
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.widgets.menu import Item
from game.ui.widgets.text import ROW_HEIGHT, draw_panel, write_facts


class PauseScreen(MenuScreen):
    heading = tr("PAUSED")

    def __init__(
        self,
        app: App,
        tileset: Tileset,
        music: str | None,
        standing: Facts,
        extras: list[Item],
        leave: Callback,
        meanwhile: Callable[[float], object],
    ) -> None:
        settings = Item(tr("Settings"), lambda: app.push(SettingsScreen(app, music)))
        super().__init__(
            app, [Item(tr("Resume"), app.pop), *extras, settings, Item(tr("Leave"), leave)], Rect(240, 100, 160, 22)
        )
        self.standing = standing
        self.music, self._tileset, self._meanwhile = music, tileset, meanwhile

    def update(self, seconds: float) -> None:
        self._meanwhile(seconds)

    def backdrop(self) -> Surface:
        return self._tileset.backdrop

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self.standing:
            last = self.menu.areas[-1]
            panel = Rect(last.x, last.bottom + PADDING, last.width, len(self.standing) * ROW_HEIGHT + 2 * PADDING - 3)
            write_facts(canvas, self.standing, draw_panel(canvas, panel))

    def actions(self) -> list[Action]:
        resume = self.app.pop
        return [*self.menu.actions(), Action(tr("Resume"), {Button.BACK: resume}), Action("", {Button.PAUSE: resume})]
