"""Drawing Chinese at the window's resolution, since at the canvas's resolution it is a blur.

Text goes on the canvas as usual, and each line with Chinese in it is noted, with the pixels before and after. When the
canvas is shown, a line whose pixels are intact is erased, and its characters are redrawn on the enlarged picture. A
line that has been covered, dimmed or faded is left alone, so no screen need say what is on top.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from weakref import finalize

import pygame
from pygame import Rect, Surface

from game.ui.art.chinese_font import square
from game.ui.art.palette import Color
from game.ui.layout import Point


@dataclass(frozen=True, eq=False)
class Line:
    coarse: Surface
    """The line without its Chinese characters."""
    squares: tuple[tuple[str, Point], ...]
    """Each Chinese character, and its top left corner in the line."""
    side: int
    color: Color
    outline: Color | None


class _Placed(NamedTuple):
    line: Line
    corner: Point
    seen: Rect
    under: Surface
    written: Surface


# These are keyed by the `id` of a surface. Weak dictionaries would double the cost of drawing, in any language.
_lines: dict[int, Line] = {}
_placed: dict[int, dict[tuple[Line, Point], _Placed]] = {}
# The limit for one surface. A canvas that is drawn but never shown would otherwise collect lines for ever.
_MOST_LINES = 512


def mark(picture: Surface, line: Line) -> None:
    _lines[id(picture)] = line
    finalize(picture, _lines.pop, id(picture))


def blit(target: Surface, picture: Surface, area: Rect) -> None:
    """Draw a picture, and keep track of any lines of Chinese in it."""
    if line := _lines.get(id(picture)):
        if seen := area.clip(target.get_clip()):
            under = target.subsurface(seen).copy()
            target.blit(picture, area)
            _note(target, _Placed(line, area.topleft, seen, under, target.subsurface(seen).copy()), (0, 0))
        return
    target.blit(picture, area)
    if held := _placed.get(id(picture)):
        for placed in held.values():
            _note(target, placed, area.topleft)


def cut_out(source: Surface, area: Rect) -> Surface:
    """Copy an area of `source`. All the lines of Chinese noted on `source` move to the copy."""
    picture, noted = source.subsurface(area).copy(), _placed.get(id(source), {})
    for placed in noted.values():
        _note(picture, placed, (-area.x, -area.y))
    noted.clear()
    return picture


def enlarge(canvas: Surface, areas: list[Rect], target: Surface, scale: Callable[[Rect], Rect]) -> list[Rect]:
    """Enlarge each area onto `target` with `scale`, redrawing its Chinese sharply. Returns the areas drawn."""
    if not (noted := _placed.get(id(canvas))):
        return list(map(scale, areas))
    # A line is redrawn whole, as a change to a part of it may have uncovered it.
    areas = areas + [
        placed.seen.clip(canvas.get_rect())
        for placed in noted.values()
        if placed.seen.collidelist(areas) >= 0 and not any(area.contains(placed.seen) for area in areas)
    ]
    showing = []
    for key, placed in reversed(list(noted.items())):
        if placed.seen.collidelist(areas) >= 0:
            if _is_showing(canvas, placed):
                canvas.blit(placed.under, placed.seen)
                showing.append(placed)
            else:
                # Lines outside the changed areas are kept, since a screen may show a copy of this picture.
                del noted[key]
    for line, (x, y), seen, _, _ in reversed(showing):
        canvas.blit(line.coarse, seen, seen.move(-x, -y))
    drawn, zoom = [], target.get_width() / canvas.get_width()
    for area in areas:
        drawn.append(scale(area))
        for line, (x, y), seen, _, _ in reversed(showing):
            if part := seen.clip(area):
                target.set_clip([round(length * zoom) for length in part])
                target.blit(_fine(line, zoom), (round(x * zoom), round(y * zoom)))
        target.set_clip(None)
    canvas.blits([(placed.written, placed.seen) for placed in reversed(showing)], False)
    return drawn


def _note(target: Surface, placed: _Placed, offset: Point) -> None:
    line, (x, y), seen, under, written = placed
    left, top = target.get_abs_offset()
    left, top = left + offset[0], top + offset[1]
    corner = x + left, y + top
    whole = target.get_abs_parent()
    if (noted := _placed.get(id(whole))) is None:
        noted = _placed[id(whole)] = {}
        finalize(whole, _placed.pop, id(whole))
    noted.pop((line, corner), None)
    noted[line, corner] = _Placed(line, corner, seen.move(left, top), under, written)
    if len(noted) > _MOST_LINES:
        del noted[next(iter(noted))]


def _is_showing(canvas: Surface, placed: _Placed) -> bool:
    inside = canvas.get_rect().contains(placed.seen)
    return inside and _pixels(canvas.subsurface(placed.seen)) == _pixels(placed.written)


def _pixels(surface: Surface) -> bytes:
    return pygame.image.tobytes(surface, "RGB")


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
