"""Chinese at the window's resolution, since at the canvas's it is a blur.

Text goes on the canvas like all else, and each line with such characters is noted, with the pixels before and after.
When the canvas is shown, a line whose pixels are still there is lifted off, and its characters are drawn anew on the
enlarged picture. One since covered, dimmed or faded stays as it is, so no screen need say what is on top.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame
from pygame import Rect, Surface

from game.ui.art.chinese_font import square
from game.ui.art.palette import Color
from game.ui.layout import Point


class Line(NamedTuple):
    coarse: Surface
    """The line without the characters that are drawn finely."""
    squares: tuple[tuple[str, Point], ...]
    """Those characters, and their corners."""
    side: int
    color: Color
    outline: Color | None


class _Placed(NamedTuple):
    line: Line
    corner: Point
    seen: Rect
    under: Surface
    pixels: bytes


_lines: WeakKeyDictionary[Surface, Line] = WeakKeyDictionary()
_placed: WeakKeyDictionary[Surface, dict[tuple[Line, Point], _Placed]] = WeakKeyDictionary()
_MOST_LINES = 512  # On one surface. A canvas that is drawn and never shown would collect them for ever.


def mark(picture: Surface, line: Line) -> None:
    _lines[picture] = line


def blit(target: Surface, picture: Surface, area: Rect) -> None:
    """Draw a picture, and keep track of any fine print that it is or holds."""
    if line := _lines.get(picture):
        if seen := area.clip(target.get_clip()):
            under = target.subsurface(seen).copy()
            target.blit(picture, area)
            _note(target, _Placed(line, area.topleft, seen, under, _pixels(target, seen)), (0, 0))
        return
    target.blit(picture, area)
    for placed in _placed.get(picture, {}).values():
        _note(target, placed, area.topleft)


@contextmanager
def sharpened(canvas: Surface, enlarged: Surface) -> Iterator[None]:
    """Inside, the canvas lacks its fine print, and is to be scaled onto `enlarged`, which then gets it."""
    if not (noted := _placed.get(canvas)):
        yield
        return
    whole = canvas.copy()
    showing = [placed for placed in reversed(noted.values()) if _lift(canvas, placed)][::-1]
    # They are kept, since a screen may show a copy of this picture.
    _placed[canvas] = {(placed.line, placed.corner): placed for placed in showing}
    for placed in showing:
        canvas.blit(placed.line.coarse, placed.seen, placed.seen.move(-placed.corner[0], -placed.corner[1]))
    yield
    canvas.blit(whole, (0, 0))
    zoom = enlarged.get_width() / canvas.get_width()
    for line, (x, y), seen, _, _ in showing:
        enlarged.set_clip([round(length * zoom) for length in seen])
        enlarged.blit(_fine(line, zoom), (round(x * zoom), round(y * zoom)))
    enlarged.set_clip(None)


def _note(target: Surface, placed: _Placed, offset: Point) -> None:
    left, top = target.get_abs_offset()
    shift = Rect(offset, (0, 0)).move(left, top).topleft
    corner = placed.corner[0] + shift[0], placed.corner[1] + shift[1]
    noted = _placed.setdefault(target.get_abs_parent(), {})
    noted.pop((placed.line, corner), None)
    noted[placed.line, corner] = placed._replace(corner=corner, seen=placed.seen.move(shift))
    if len(noted) > _MOST_LINES:
        del noted[next(iter(noted))]


def _lift(canvas: Surface, placed: _Placed) -> bool:
    if not canvas.get_rect().contains(placed.seen) or _pixels(canvas, placed.seen) != placed.pixels:
        return False
    canvas.blit(placed.under, placed.seen)
    return True


def _pixels(surface: Surface, area: Rect) -> bytes:
    return pygame.image.tobytes(surface.subsurface(area), "RGB")


@lru_cache(maxsize=128)
def _fine(line: Line, zoom: float) -> Surface:
    picture = Surface([round(length * zoom) + 1 for length in line.coarse.get_size()], pygame.SRCALPHA)
    side = max(1, round(line.side * zoom))
    corners = [(char, round(x * zoom), round(y * zoom)) for char, (x, y) in line.squares]
    if line.outline:
        reach = max(1, round(side / 12))
        around = [(across, down) for across in (-reach, 0, reach) for down in (-reach, 0, reach)]
        for char, x, y in corners:
            picture.blits([(square(char, side, line.outline), (x + dx, y + dy)) for dx, dy in around], False)
    picture.blits([(square(char, side, line.color), (x, y)) for char, x, y in corners], False)
    return picture
