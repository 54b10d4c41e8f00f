"""Drawing text, panels and banners at a place on the canvas."""

from collections.abc import Iterable

from pygame import Rect, Surface

from game.language import cache_per_language, tr
from game.race.rules.clock import to_seconds
from game.ui.art import sharp_chinese
from game.ui.art.font import LINE_HEIGHT, fit, render, wrap
from game.ui.art.frames import frame
from game.ui.art.palette import DIM, GOLD, INK, PANEL_LIGHT, TEXT, Color
from game.ui.layout import CANVAS, PADDING, TOP_BAR, Point

ROW_HEIGHT = LINE_HEIGHT + 3

# The same few strings are measured on every frame.
fitted = cache_per_language(256)(fit)
wrapped = cache_per_language(32)(wrap)


def place(canvas: Surface, picture: Surface, point: Point, anchor: str = "center") -> Rect:
    """Blit `picture` so that its `anchor`, the name of a point of a Rect, is at `point`."""
    area = picture.get_rect(**{anchor: point})
    sharp_chinese.blit(canvas, picture, area)
    return area


def write(
    canvas: Surface,
    text: str,
    point: Point,
    color: Color = TEXT,
    *,
    anchor: str = "topleft",
    scale: int = 1,
    outlined: bool = False,
    width: int | None = None,
) -> Rect:
    """Draw one line of text, shortened to `width` if that is given."""
    line = text if width is None else fitted(text, width, scale)
    return place(canvas, render(line, color, scale, INK if outlined else None), point, anchor)


def write_paragraph(canvas: Surface, text: str, area: Rect, color: Color = TEXT, *, centered: bool = False) -> int:
    """Draw as many lines as fit in `area`. Returns the y below the last line."""
    lines, room = wrapped(text, area.width), max(0, area.height // LINE_HEIGHT)
    if len(lines) > room > 0:
        lines = [*lines[: room - 1], fitted(" ".join(lines[room - 1 : room + 1]) + "…", area.width)]
    x, anchor = (area.centerx, "midtop") if centered else (area.x, "topleft")
    for number, line in enumerate(lines[:room]):
        write(canvas, line, (x, area.y + number * LINE_HEIGHT), color, anchor=anchor)
    return area.y + min(len(lines), room) * LINE_HEIGHT


def write_facts(canvas: Surface, facts: Iterable[tuple[str, str]], area: Rect) -> int:
    """Labels on the left and values on the right. Returns the y below the last."""
    y = area.y
    for label, value in facts:
        taken = write(canvas, label, (area.x, y), DIM).width
        write(canvas, value, (area.right, y), anchor="topright", width=area.width - taken - 4)
        y += ROW_HEIGHT
    return y


def draw_panel(canvas: Surface, area: Rect, style: str = "panel") -> Rect:
    """Draw a panel, and return the area inside its padding."""
    canvas.blit(frame(style, area.size), area)
    return area.inflate(-2 * PADDING, -2 * PADDING)


def draw_top_bar(canvas: Surface, title: str, width: int = CANVAS.width - 2 * PADDING) -> None:
    canvas.fill(INK, TOP_BAR)
    canvas.fill(PANEL_LIGHT, (0, TOP_BAR.bottom - 1, TOP_BAR.width, 1))
    write(canvas, title, (PADDING, TOP_BAR.centery), GOLD, anchor="midleft", width=width)


def draw_banner(
    canvas: Surface, headline: str, detail: str = "", color: Color = GOLD, area: Rect = CANVAS, y: int = CANVAS.centery
) -> None:
    band = Rect(area.x, 0, area.width, 54 if detail else 42)
    band.centery = y
    canvas.fill(color, band)
    canvas.fill(INK, band.inflate(0, -2))
    write(canvas, headline, (band.centerx, band.top + 23), color, anchor="center", scale=3)
    write(canvas, detail, (band.centerx, band.bottom - 10), anchor="center", width=band.width)


def time_text(ticks: float) -> str:
    minutes, hundredths = divmod(round(to_seconds(ticks) * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}" if minutes else tr("{seconds} s", seconds=f"{hundredths / 100:.2f}")
