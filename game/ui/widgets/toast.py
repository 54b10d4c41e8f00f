"""Short messages that show over any screen, one at a time."""

from collections import deque

from pygame import Rect, Surface

from game.ui.art.font import LINE_HEIGHT, text_width
from game.ui.layout import CANVAS, HINT_BAR, PADDING
from game.ui.widgets.text import draw_panel, wrapped, write_paragraph

_WIDTH = 440
_MOST_LINES = 4
_LEAST_SECONDS = 1.5
_LETTERS_A_SECOND = 18


def reading_seconds(text: str) -> float:
    return min(10.0, _LEAST_SECONDS + len(text) / _LETTERS_A_SECOND)


class Toasts:
    def __init__(self, waiting: deque[str]) -> None:
        self._waiting = waiting
        self.showing = ""
        self._seconds_left = 0.0

    def show(self, message: str) -> None:
        if message != self.showing and message not in self._waiting:
            self._waiting.append(message)

    def update(self, seconds: float) -> bool:
        """Returns whether the message has changed."""
        self._seconds_left -= seconds
        if self._seconds_left > 0 or not (self.showing or self._waiting):
            return False
        self.showing = self._waiting.popleft() if self._waiting else ""
        self._seconds_left = reading_seconds(self.showing) if self.showing else 0.0
        return True

    def draw(self, canvas: Surface) -> None:
        if self.showing:
            draw_note(canvas, self.showing)


def draw_note(canvas: Surface, text: str) -> None:
    lines = wrapped(text, _WIDTH)[:_MOST_LINES]
    width = text_width(lines[0]) + 1 if len(lines) == 1 else _WIDTH
    box = Rect(0, 0, width + 2 * PADDING, len(lines) * LINE_HEIGHT + 2 * PADDING)
    box.midbottom = CANVAS.centerx, HINT_BAR.top - 2
    write_paragraph(canvas, text, draw_panel(canvas, box), centered=True)
