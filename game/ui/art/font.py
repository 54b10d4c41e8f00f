"""The game's proportional pixel font."""

import unicodedata
from functools import lru_cache
from typing import Final

import pygame
from pygame import Surface

from game.ui.art.palette import Color
from game.ui.art.sheet import index, strip
from game.ui.art.system_font import borrow_glyph

LINE_HEIGHT: Final = 11
BASELINE: Final = 9
"""Capitals fill rows 2 to 8. Accents go above them and descenders below."""
DRAWN_SCALES: Final = (1, 2, 3, 4)
"""These have sheets of their own, with the diagonals smoothed."""
MISSING: Final = "\ufffd"

# Both are more than the screen can show, and keep a huge title from stalling a frame.
MAX_LINE: Final = 400
MAX_PARAGRAPHS: Final = 4000


def render(text: str, color: Color, scale: int = 1, outline: Color | None = None) -> Surface:
    """One line, `text_width` by `LINE_HEIGHT * scale`. An outline adds `scale` pixels on every side."""
    return _render(text[:MAX_LINE], color, scale, outline)


def text_width(text: str, scale: int = 1) -> int:
    return max(sum(_advance(char, scale) for char in _printable(text[:MAX_LINE])) - scale, 0)


def fit(text: str, width: int, scale: int = 1) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    line = _printable(text[:MAX_LINE])
    if len(text) <= MAX_LINE and _fitting(line, width, scale) == len(line):
        return text
    if text_width("…", scale) > width:
        return ""
    return line[: _fitting(line[: MAX_LINE - 1], width - _advance("…", scale), scale)].rstrip() + "…"


def wrap(text: str, width: int) -> list[str]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    if len(text) > MAX_PARAGRAPHS:
        text = text[:MAX_PARAGRAPHS] + "…"
    lines = []
    for paragraph in text.splitlines():
        rest = _printable(paragraph).rstrip()
        while (end := max(_fitting(rest[:MAX_LINE], width, 1), 1)) < len(rest):
            words = rest[: rest.rfind(" ", 0, end + 1) + 1].rstrip() or rest[:end]
            lines.append(words)
            rest = rest[len(words) :].lstrip()
        lines.append(rest)
    return lines


@lru_cache(maxsize=256)
def _render(text: str, color: Color, scale: int, outline: Color | None) -> Surface:
    line = Surface((text_width(text, scale), LINE_HEIGHT * scale), pygame.SRCALPHA)
    line.fill((*color, 0))
    x = 0
    for char in _printable(text):
        # Glyphs are black, so adding one leaves the colour and brings only its shape.
        line.blit(_glyph(char, scale), (x, 0), special_flags=pygame.BLEND_RGBA_ADD)
        x += _advance(char, scale)
    if outline is None:
        return line
    edged = Surface((line.get_width() + 2 * scale, line.get_height() + 2 * scale), pygame.SRCALPHA)
    edge = _render(text, outline, scale, None)
    edged.blits([(edge, (x * scale, y * scale)) for x in range(3) for y in range(3)], False)
    edged.blit(line, (scale, scale))
    return edged


def _printable(text: str) -> str:
    """Accents joined to their letters, any white space as a space, and no control characters or surrogates."""
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return text
    return "".join(" " if char.isspace() else char for char in text if char.isspace() or char.isprintable())


def _fitting(text: str, width: int, scale: int) -> int:
    """How many characters from the start fit in `width`."""
    room = width + scale
    for count, char in enumerate(text):
        room -= _advance(char, scale)
        if room < 0:
            return count
    return len(text)


def _advance(char: str, scale: int) -> int:
    place = index("font-1").get(char)
    return (place[2] + 1) * scale if place else _glyph(char, scale).get_width() + scale


@lru_cache(maxsize=2048)
def _glyph(char: str, scale: int) -> Surface:
    if char not in index("font-1"):
        return borrow_glyph(char, LINE_HEIGHT * scale, BASELINE * scale) or _glyph(MISSING, scale)
    drawn = max(size for size in DRAWN_SCALES if scale % size == 0)
    return pygame.transform.scale_by(strip(f"font-{drawn}", char)[0], scale // drawn)
