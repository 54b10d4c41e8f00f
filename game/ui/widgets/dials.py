"""A few characters, typed on a keyboard or turned one by one with a gamepad or the mouse."""

from functools import partial

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.ui.art.frames import frame
from game.ui.art.palette import GOLD, TEXT
from game.ui.audio import Audio
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.input.events import is_click, pointed_at
from game.ui.layout import Point
from game.ui.widgets.text import write

_DIAL = Rect(0, 0, 28, 36)
_PITCH = _DIAL.width + 4


class Dials:
    """A row of dials, one for each character. The screen that shows them must set `typing`."""

    def __init__(self, audio: Audio, alphabet: str, length: int, center: Point, text: str = "") -> None:
        self._audio, self._alphabet = audio, " " + alphabet
        self._characters = [character if character in alphabet else " " for character in text.ljust(length)]
        self._at = 0
        self._typed = False
        self._composing = ""
        """An input method's unfinished text, which is shown in the dials that it would fill."""
        self._areas = [_DIAL.copy() for _ in range(length)]
        for number, area in enumerate(self._areas):
            area.center = center[0] + (2 * number - length + 1) * _PITCH // 2, center[1]

    @property
    def text(self) -> str:
        return "".join(self._characters).replace(" ", "")

    def actions(self) -> list[Action]:
        return [
            Action(tr("Type, or turn"), {Button.UP: partial(self._turn, 1), Button.DOWN: partial(self._turn, -1)}),
            Action(tr("Move"), {Button.LEFT: partial(self._move, -1), Button.RIGHT: partial(self._move, 1)}),
            Action("", {pygame.KSCAN_BACKSPACE: self._erase}),
        ]

    def on_event(self, event: Event) -> None:
        if event.type == pygame.TEXTEDITING:
            self._composing = "".join(event.text.upper().split())
        elif event.type == pygame.TEXTINPUT:
            self._composing = ""
            for character in event.text.upper():
                self._type(character)
        reach = [area.inflate(0, area.height) for area in self._areas]
        if is_click(event) and (under := pointed_at(event, reach)) is not None:
            self._at = under
            self._turn(1 if event.pos[1] < reach[under].centery else -1)

    def draw(self, canvas: Surface) -> None:
        shown = [*self._characters[: self._at], *self._composing, *self._characters[self._at + len(self._composing) :]]
        for number, (character, area) in enumerate(zip(shown, self._areas, strict=False)):
            focused = number == self._at
            canvas.blit(frame("button-focus" if focused else "inset", area.size), area)
            write(
                canvas, character, (area.centerx, area.centery + 2), GOLD if focused else TEXT, anchor="center", scale=3
            )
            if focused:
                write(canvas, "↑", area.midtop, GOLD, anchor="midbottom")
                write(canvas, "↓", (area.centerx, area.bottom + 2), GOLD, anchor="midtop")

    def _type(self, character: str) -> None:
        if character in self._alphabet:
            if not self._typed and self._at == 0:
                # The first character typed replaces the suggested text.
                self._characters = [" "] * len(self._characters)
            self._typed = True
            self._characters[self._at] = character
            self._move(1)

    def _erase(self) -> None:
        if self._characters[self._at] == " ":
            self._move(-1)
        self._characters[self._at] = " "

    def _turn(self, by: int) -> None:
        place = self._alphabet.index(self._characters[self._at])
        self._characters[self._at] = self._alphabet[(place + by) % len(self._alphabet)]
        self._audio.play("menu-move")

    def _move(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._characters) - 1))
        self._audio.play("menu-move")
