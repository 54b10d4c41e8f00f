"""Typing in the seed of someone else's Arcade run."""

from functools import partial
from string import digits

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD
from game.ui.directors.arcade import arcade_screen
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.menus.starting_a_run import start_run
from game.ui.screen import Screen, top_screen
from game.ui.seeds import LONGEST_TYPED_SEED
from game.ui.widgets.dials import Dials
from game.ui.widgets.text import draw_panel, write

_PANEL = Rect(160, 96, 320, 150)


class SeedScreen(Screen):
    typing = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._dials = Dials(app.audio, digits, LONGEST_TYPED_SEED, (_PANEL.centerx, _PANEL.y + 100))

    def actions(self) -> list[Action]:
        return [*self._dials.actions(), Action(tr("Play"), {Button.CONFIRM: self._play}), self.back()]

    def on_event(self, event: Event) -> bool:
        self._dials.on_event(event)
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("tomb").backdrop, (0, 0))
        room = draw_panel(canvas, _PANEL)
        write(canvas, tr("TYPE A SEED"), (room.centerx, room.y + 6), GOLD, anchor="midtop", scale=2)
        write(
            canvas,
            tr("One seed gives everyone the same mazes, at one difficulty."),
            (room.centerx, room.y + 34),
            DIM,
            anchor="midtop",
        )
        self._dials.draw(canvas)

    def _play(self) -> None:
        if self._dials.text:
            self.app.pop()
            start_run(top_screen(self.app), partial(arcade_screen, self.app, int(self._dials.text)))
        else:
            self.app.audio.play("error")
