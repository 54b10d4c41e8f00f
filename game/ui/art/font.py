"""The game's proportional pixel font. Messages are translated here, as they are measured or drawn."""

import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import accumulate, repeat
from typing import Final
from unicodedata import east_asian_width

import pygame
from pygame import Surface

from game.language import translated
from game.ui.art import chinese_font, sharp_chinese
from game.ui.art.palette import Color
from game.ui.art.sprite_sheets import index, strip
from game.ui.art.system_font import borrow_glyph

LINE_HEIGHT: Final = 11
BASELINE: Final = 9
"""Capitals fill rows 2 to 8. Accents go above them and descenders below."""
SQUARE: Final = 10
"""The side of a Chinese character. It is the same for every font, so that layouts fit alike on every machine."""
DRAWN_SCALES: Final = (1, 2, 3, 4)
"""The scales that have a sheet of their own, with the diagonals smoothed."""
MISSING: Final = "\ufffd"

# Both limits, in characters, are more than the screen can show. They keep a huge title from stalling a frame.
MAX_LINE: Final = 400
MAX_PARAGRAPHS: Final = 4000


def render(text: str, color: Color, scale: int = 1, outline: Color | None = None) -> Surface:
    """One line, `text_width` by `LINE_HEIGHT * scale`. An outline adds `scale` pixels on every side."""
    return _render(translated(text)[:MAX_LINE], color, scale, outline)


def text_width(text: str, scale: int = 1) -> int:
    line = _printable(translated(text)[:MAX_LINE])
    gap = scale if line and not is_wide(line[-1]) else 0
    return sum(map(_advance, line, repeat(scale))) - gap


def fit(text: str, width: int, scale: int = 1) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    text = translated(text)
    line = _printable(text[:MAX_LINE])
    if len(text) <= MAX_LINE and _fitting(line, width, scale) == len(line):
        return text
    if text_width("…", scale) > width:
        return ""
    return line[: _fitting(line[: MAX_LINE - 1], width - _advance("…", scale), scale)].rstrip() + "…"


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines no wider than `width`, at spaces or between Chinese characters."""
    text = translated(text)
    if len(text) > MAX_PARAGRAPHS:
        text = text[:MAX_PARAGRAPHS] + "…"
    lines = []
    for paragraph in text.splitlines():
        rest = _printable(paragraph).rstrip()
        while (end := max(_fitting(rest[:MAX_LINE], width, 1), 1)) < len(rest):
            words = first_line(rest, end)
            lines.append(words)
            rest = rest[len(words) :].lstrip()
        lines.append(rest)
    return lines


@lru_cache(maxsize=256)
def _render(text: str, color: Color, scale: int, outline: Color | None) -> Surface:
    text = _printable(text)
    picture = _draw(text, color, scale, outline)
    if fine := {char for char in text if is_wide(char) and chinese_font.has(char)}:
        margin = scale if outline else 0
        lefts = accumulate((_advance(char, scale) for char in text), initial=margin)
        squares = tuple((char, (x, margin + scale // 2)) for char, x in zip(text, lefts, strict=False) if char in fine)
        coarse = _draw(text, color, scale, outline, without=fine)
        sharp_chinese.mark(picture, sharp_chinese.Line(coarse, squares, SQUARE * scale, color, outline))
    return picture


def _draw(text: str, color: Color, scale: int, outline: Color | None, without: Container[str] = ()) -> Surface:
    line = Surface((text_width(text, scale), LINE_HEIGHT * scale), pygame.SRCALPHA)
    line.fill((*color, 0))
    lefts = accumulate(map(_advance, text, repeat(scale)), initial=0)
    for char, x in zip(text, lefts, strict=False):
        if char != " " and char not in without:
            # Glyphs are black, so adding one leaves the colour and brings only its shape.
            line.blit(_glyph(char, scale), (x, 0), None, pygame.BLEND_RGBA_ADD)
    if outline is None:
        return line
    edged = Surface((line.get_width() + 2 * scale, line.get_height() + 2 * scale), pygame.SRCALPHA)
    edge = Surface(line.get_size(), pygame.SRCALPHA)
    edge.fill((*outline, 0))
    pygame.surfarray.pixels_alpha(edge)[:] = pygame.surfarray.pixels_alpha(line)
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
        if room < (scale if is_wide(char) else 0):
            return count
    return len(text)


@lru_cache(maxsize=2048)
def _advance(char: str, scale: int) -> int:
    place = index("font-1").get(char)
    if place:
        return (place[2] + 1) * scale
    return SQUARE * scale if is_wide(char) else _glyph(char, scale).get_width() + scale


@lru_cache(maxsize=2048)
def _glyph(char: str, scale: int) -> Surface:
    if is_wide(char) and chinese_font.has(char):
        return chinese_font.square(char, SQUARE * scale, (0, 0, 0))
    if char not in index("font-1"):
        return borrow_glyph(char, LINE_HEIGHT * scale, BASELINE * scale) or _glyph(MISSING, scale)
    drawn = max(size for size in DRAWN_SCALES if scale % size == 0)
    return pygame.transform.scale_by(strip(f"font-{drawn}", char)[0], scale // drawn)


_NEVER_FIRST = frozenset("，。、；：？！）》〉」』】〕”’…—·％～,.;:?!)]}%")
_NEVER_LAST = frozenset("（《〈「『【〔“‘([{")


def is_wide(char: str) -> bool:
    """Whether a character fills a square, as Chinese characters and their punctuation do."""
    return east_asian_width(char) in ("W", "F")


def first_line(text: str, room: int) -> str:
    """The longest start of `text`, up to `room` characters, that ends at a legal break, or else as much as fits."""
    for end in range(room, 0, -1):
        if _may_break(text[end - 1], text[end]):
            return text[:end].rstrip() or text[:room]
    return text[:room]


def _may_break(before: str, after: str) -> bool:
    if after == " ":
        return True
    return (is_wide(before) or is_wide(after)) and after not in _NEVER_FIRST and before not in _NEVER_LAST
