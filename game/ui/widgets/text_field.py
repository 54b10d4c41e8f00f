"""One line of text, typed on a keyboard or turned letter by letter with a gamepad."""

from functools import partial
from string import ascii_letters, digits

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.ui.art.font import LINE_HEIGHT, text_width
from game.ui.art.palette import GOLD, PANEL_LIGHT
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.widgets.text import draw_panel, write

_LONGEST = 200
_TURNED = " " + ascii_letters + digits + "-'!?"


class TextField:
    """An editable line of text. The screen that shows it must set `typing`."""

    def __init__(self, text: str, alphabet: str | None = None) -> None:
        self.text, self._alphabet = text, alphabet
        self._caret = len(text)
        self._selected = True
        """Whether the suggested text is still selected, so that typing replaces it."""
        self._composing = ""
        """An input method's unfinished text, which is not yet part of `text`."""
        self.caret_area = Rect(0, 0, 0, 0)

    def on_event(self, event: Event) -> bool:
        """Returns whether the event is used up. While an input method is composing, it gets every key."""
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text
        elif event.type == pygame.TEXTINPUT:
            self._composing = ""
            self.insert(event.text)
        return event.type == pygame.KEYDOWN and bool(self._composing)

    def actions(self) -> list[Action]:
        ends = {pygame.KSCAN_HOME: -len(self.text), pygame.KSCAN_END: len(self.text)}
        return [
            Action(tr("Type, or turn"), {Button.UP: partial(self._turn, 1), Button.DOWN: partial(self._turn, -1)}),
            Action(tr("Move"), {Button.LEFT: partial(self._move, -1), Button.RIGHT: partial(self._move, 1)}),
            Action("", {key: partial(self._move, by) for key, by in ends.items()}),
            Action(
                "", {pygame.KSCAN_BACKSPACE: partial(self._erase, -1), pygame.KSCAN_DELETE: partial(self._erase, 0)}
            ),
        ]

    def pad_actions(self) -> list[Action]:
        return [
            Action(tr("Add"), {Button.CALL: self._add}),
            Action(tr("Erase"), {Button.OTHER: partial(self._erase, -1)}),
        ]

    def insert(self, typed: str) -> None:
        typed = "".join(char for char in typed if char.isprintable() and char in (self._alphabet or char))
        if typed and self._selected:
            self._erase(0)
        typed = typed[: max(0, _LONGEST - len(self.text))]
        self.text = self.text[: self._caret] + typed + self.text[self._caret :]
        self._caret += len(typed)

    def draw(self, canvas: Surface, area: Rect) -> None:
        draw_panel(canvas, area, "inset")
        room = area.inflate(-12, 0)
        first = max(0, self._caret - _LONGEST)
        before, after = self.text[first : self._caret], self.text[self._caret :]
        if self._composing and self._selected:
            before = after = ""
        start, caret = text_width(before), text_width(before + self._composing)
        x, top = room.x - max(0, caret + 2 - room.width), room.centery - LINE_HEIGHT // 2
        canvas.set_clip(room)
        if self._composing:
            canvas.fill(GOLD, (x + start, top + LINE_HEIGHT, caret - start, 1))
        elif self._selected:
            canvas.fill(PANEL_LIGHT, (x, top, caret, LINE_HEIGHT))
        self.caret_area = canvas.fill(GOLD, (x + caret, top, 1, LINE_HEIGHT))
        write(canvas, before + self._composing + after, (x, top))
        canvas.set_clip(None)

    def _move(self, by: int) -> None:
        self._caret, self._selected = max(0, min(self._caret + by, len(self.text))), False

    def _erase(self, offset: int) -> None:
        if self._selected:
            self.text, self._caret, self._selected = "", 0, False
        elif (at := self._caret + offset) >= 0:
            self.text, self._caret = self.text[:at] + self.text[at + 1 :], at

    def _add(self) -> None:
        self._selected = False
        self.insert((self._alphabet or _TURNED.lstrip())[0])

    def _turn(self, by: int) -> None:
        """Change the letter before the caret."""
        self._selected, letters, at = False, self._alphabet or _TURNED, self._caret - 1
        if at < 0:
            self._add()
        else:
            letter = letters[(letters.find(self.text[at]) + by) % len(letters)]
            self.text = self.text[:at] + letter + self.text[at + 1 :]
