"""Questions asked over another screen: a choice from a menu, or a line of text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.errors import InputError
from game.language import tr
from game.ui.art.font import LINE_HEIGHT
from game.ui.art.palette import BAD, DIM, GOLD, INK
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import Button
from game.ui.layout import CANVAS, PADDING, WIDE_VIEW
from game.ui.screen import Screen
from game.ui.widgets.menu import Item, Menu
from game.ui.widgets.text import draw_panel, place, wrapped, write, write_paragraph
from game.ui.widgets.text_field import TextField

_ROOM_WIDTH = 320
_MARGIN = 12
_HEADING_HEIGHT = 26
_ITEM_HEIGHT = 18
_ITEM_PITCH = _ITEM_HEIGHT + 2
_MOST_LINES = 9
_ABOUT_HEIGHT = 2 * LINE_HEIGHT + 4


@cache
def _shade() -> Surface:
    shade = Surface(CANVAS.size).convert()
    shade.fill(INK)
    shade.set_alpha(150)
    return shade


class _Overlay(Screen):
    """A panel with a heading and some words. The screen beneath it goes on updating."""

    def __init__(self, under: Screen, heading: str, words: str, body_height: int) -> None:
        super().__init__(under.app)
        self._under, self.heading, self.words, self.music = under, heading, words, under.music
        lines = min(len(wrapped(words, _ROOM_WIDTH)), _MOST_LINES)
        above = _HEADING_HEIGHT + (lines * LINE_HEIGHT + PADDING if lines else 0)
        self._room = Rect(0, 0, _ROOM_WIDTH, above + body_height)
        self._room.center = WIDE_VIEW.center
        self._words_area = Rect(self._room.x, self._room.y + _HEADING_HEIGHT, _ROOM_WIDTH, lines * LINE_HEIGHT)
        self._body = Rect(self._room.x, self._room.y + above, _ROOM_WIDTH, body_height)

    def update(self, seconds: float) -> None:
        self._under.update(seconds)

    def on_event(self, event: Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.app.dismiss(self)
            return self.app.top.on_event(event)
        return super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        self._under.draw(canvas)
        canvas.blit(_shade(), (0, 0))
        draw_panel(canvas, self._room.inflate(2 * _MARGIN, 2 * _MARGIN))
        write(canvas, self.heading, self._room.midtop, GOLD, anchor="midtop", scale=2, width=_ROOM_WIDTH)
        write_paragraph(canvas, self.words, self._words_area, centered=True)


class Dialog(_Overlay):
    """A menu over another screen. Choosing an item closes the dialog, unless the item shows a value to change."""

    def __init__(
        self, under: Screen, heading: str, words: str, items: Sequence[Item], picture: Surface | None = None
    ) -> None:
        above = picture.get_height() + PADDING if picture else 0
        below = _ABOUT_HEIGHT if any(item.about for item in items) else 0
        super().__init__(under, heading, words, above + len(items) * _ITEM_PITCH + below)
        self._picture = picture
        items = [item if item.value else replace(item, choose=partial(self._close, item.choose)) for item in items]
        self.menu = Menu(self.app.audio, items, Rect(self._body.x, self._body.y + above, _ROOM_WIDTH, _ITEM_HEIGHT))

    def actions(self) -> list[Action]:
        return [*self.menu.actions(), self.back()]

    def on_event(self, event: Event) -> bool:
        return self.menu.on_event(event) or super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self._picture:
            place(canvas, self._picture, self._body.midtop, "midtop")
        self.menu.draw(canvas)
        about = Rect(self._body.x, self.menu.areas[-1].bottom + 6, _ROOM_WIDTH, _ABOUT_HEIGHT)
        write_paragraph(canvas, self.menu.item.about, about, DIM, centered=True)

    def _close(self, then: Callback | None) -> None:
        self.app.dismiss(self)
        if then:
            then()


class Prompt(_Overlay):
    """Asks for a line of text. If `accept` raises `InputError`, the prompt shows the error and stays open."""

    typing = True

    def __init__(
        self, under: Screen, heading: str, words: str, field: TextField, accept: Callable[[str], object]
    ) -> None:
        super().__init__(under, heading, words, _ITEM_PITCH + _ABOUT_HEIGHT)
        self.field, self._accept = field, accept
        self.complaint = ""

    def actions(self) -> list[Action]:
        extra = self.field.pad_actions() if self.app.controls.using_pad else []
        return [
            *self.field.actions(),
            *extra,
            Action(tr("OK"), {Button.CONFIRM: self._submit}),
            self.back(tr("Cancel")),
        ]

    def on_event(self, event: Event) -> bool:
        return self.field.on_event(event) or super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        self.field.draw(canvas, Rect(self._body.topleft, (_ROOM_WIDTH, _ITEM_PITCH)))
        self.app.window.offer_candidates_at(self.field.caret_area)
        write_paragraph(
            canvas, self.complaint, self._body.move(0, _ITEM_PITCH + 4).clip(self._body), BAD, centered=True
        )

    def _submit(self) -> None:
        self.app.dismiss(self)
        try:
            self._accept(self.field.text.strip())
        except InputError as error:
            self.complaint = str(error)
            self.app.audio.play("error")
            self.app.push(self)
