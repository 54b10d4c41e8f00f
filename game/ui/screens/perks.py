"""The screen for a full meter, where the player picks one of up to three perks, or none."""

from functools import partial

from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.modes.arcade.run import Run
from game.race.rules.perks import PERKS
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, TEXT
from game.ui.art.sprites import enlarged_prop, prop
from game.ui.art.tileset import Tileset
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.input.events import is_click
from game.ui.layout import CANVAS
from game.ui.screen import Screen
from game.ui.widgets.list_cursor import LEFT_AND_RIGHT, ListCursor
from game.ui.widgets.text import draw_panel, place, write, write_paragraph

_MIDDLE_CARD = Rect(238, 92, 164, 150)
_CARD_PITCH = 176
_HELD = Rect(62, 258, 516, 62)
_DEAF_SECONDS = 0.4  # Keys are ignored for this long, so that presses meant for the race do not choose a perk.


class PerkScreen(Screen):
    def __init__(self, app: App, run: Run, tileset: Tileset, music: str | None, then: Callback) -> None:
        super().__init__(app)
        self._then = then
        self._run, self._offer, self._tileset, self.music = run, list(run.offer), tileset, music
        count = len(self._offer)
        self._cards = [_MIDDLE_CARD.move((2 * index + 1 - count) * _CARD_PITCH // 2, 0) for index in range(count)]
        self.cursor, self._age = ListCursor(app.audio, lambda: count, count // 2), 0.0

    def actions(self) -> list[Action]:
        return [
            self.cursor.action(LEFT_AND_RIGHT),
            Action(tr("Take it"), {Button.CONFIRM: self._choose, Button.CALL: self._choose}),
            Action(tr("Skip, and keep half the meter"), {Button.OTHER: partial(self._take, None)}),
        ]

    def on_event(self, event: Event) -> bool:
        if self._age < _DEAF_SECONDS:
            return True
        if self.cursor.follow_mouse(event, self._cards) and is_click(event):
            self._choose()
            return True
        return super().on_event(event)

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self._tileset.backdrop, (0, 0))
        write(canvas, tr("CHOOSE A PERK"), (CANVAS.centerx, 44), GOLD, anchor="midtop", scale=3, outlined=True)
        for index, (bit, card) in enumerate(zip(self._offer, self._cards, strict=True)):
            perk, focused = PERKS[bit], index == self.cursor.index
            room = draw_panel(canvas, card.move(0, -4 * focused), "button-focus" if focused else "button")
            icon = place(canvas, enlarged_prop(f"perk-{perk.key}"), (room.centerx, room.y + 6), "midtop")
            name = write(
                canvas, perk.name, (room.centerx, icon.bottom + 8), GOLD if focused else TEXT, anchor="midtop", scale=2
            )
            write_paragraph(canvas, perk.about, Rect(room.x, name.bottom + 6, room.width, 44), centered=True)
            write(canvas, perk.family, room.midbottom, DIM, anchor="midbottom")
        if self._run.perks:
            self._draw_held(canvas, draw_panel(canvas, _HELD))

    def _draw_held(self, canvas: Surface, room: Rect) -> None:
        held = self._run.perks
        for number, key in enumerate(held):
            place(canvas, prop(f"perk-{key}"), (room.centerx + (2 * number + 1 - len(held)) * 13, room.y), "midtop")
        write(canvas, tr("You keep every perk for the whole run."), room.midbottom, DIM, anchor="midbottom")

    def _choose(self) -> None:
        self._take(self._offer[self.cursor.index])

    def _take(self, perk: int | None) -> None:
        self._run.choose(perk)
        self.app.audio.play("perk" if perk else "menu-back")
        self.app.pop()
        self._then()
