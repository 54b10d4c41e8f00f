"""How a folder of levels is drawn: the places, the list, and a card for the selected level."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final, Literal, NamedTuple

from pygame import Rect, Surface

from game.language import joined, level_text, tr
from game.race.medals import MEDALS
from game.storage.saves.records import LevelRecord, Records
from game.ui.art.font import text_width
from game.ui.art.palette import BAD, DIM, GOLD, INK, PANEL_LIGHT, TEXT
from game.ui.art.sprites import portrait, prop
from game.ui.browser.previews import Preview
from game.ui.input.actions import Callback
from game.ui.layout import PADDING, TOP_BAR, Point
from game.ui.widgets.text import draw_panel, place, time_text, write, write_paragraph

ROWS: Final = 9
ROW_AREAS: Final = [Rect(8, 50 + 32 * slot, 366, 31) for slot in range(ROWS)]
SCROLL_BAR: Final = Rect(377, 50, 4, 32 * ROWS - 1)
ICON: Final = 40, 25
PICTURE: Final = 224, 156
_PATH = Rect(8, 28, 624, 18)
_CARD = Rect(386, 50, 246, SCROLL_BAR.height)


class BrowserRow(NamedTuple):
    kind: Literal["up", "folder", "file", "offer"]
    path: Path
    label: str = ""
    callback: Callback | None = None
    """Called when a row of the kind "offer" is chosen."""


def place_areas(names: Sequence[str]) -> list[Rect]:
    areas, right = [], TOP_BAR.right - PADDING
    for name in reversed(names):
        width = text_width(name) + 2 * PADDING
        areas.append(Rect(right - width, 3, width, 18))
        right -= width + 2
    return areas[::-1]


def draw_places(canvas: Surface, names: Sequence[str], here: int | None) -> None:
    for number, (name, area) in enumerate(zip(names, place_areas(names), strict=True)):
        draw_panel(canvas, area, "button-focus" if number == here else "button")
        write(canvas, name, area.center, GOLD if number == here else TEXT, anchor="center")


def draw_path(canvas: Surface, folder: Path, tally: str) -> None:
    draw_panel(canvas, _PATH, "inset")
    left = place(canvas, prop("folder"), (_PATH.x + 6, _PATH.centery), "midleft").right + 5
    right = write(canvas, tally, (_PATH.right - 6, _PATH.centery), DIM, anchor="midright").left - PADDING
    # A long path is cut at the front, since its end says the most.
    shown = str(folder)[-150:]
    while text_width(shown) > right - left:
        shown = "…" + shown[5:]
    write(canvas, shown, (left, _PATH.centery), anchor="midleft")


def draw_rows(
    canvas: Surface,
    rows: Sequence[BrowserRow],
    first: int,
    chosen: int,
    known: Mapping[Path, Preview],
    records: Records,
) -> None:
    for index, (row, area) in enumerate(zip(rows[first : first + ROWS], ROW_AREAS, strict=False), first):
        draw_panel(canvas, area, "button-focus" if index == chosen else "button")
        icon, left, color = (area.x + 26, area.centery), area.x + 52, GOLD if index == chosen else TEXT
        if row.kind != "file":
            place(canvas, prop("flag" if row.callback else "folder"), icon)
            name = row.label or row.path.name
            write(canvas, name, (left, area.centery), color, anchor="midleft", width=area.right - left - PADDING)
            continue
        preview, right = known.get(row.path), area.right - PADDING
        faulty = preview and preview.assessment.color == BAD
        place(canvas, (preview and preview.icon) or prop("warning" if faulty else "file"), icon)
        write(
            canvas,
            (preview and level_text(preview.title)) or row.path.name,
            (left, area.y + 4),
            color,
            width=right - left - 50,
        )
        if not preview:
            continue
        size = write(canvas, preview.size, (left, area.y + 16), DIM)
        write(
            canvas, preview.assessment.headline, (size.right + 8 * bool(preview.size), size.y), preview.assessment.color
        )
        if best := records.levels.get(preview.fingerprint):
            _draw_medals(canvas, best, (right, area.y + 10))
            write(canvas, time_text(best.ticks), (right, size.y), DIM, anchor="topright")
    if len(rows) > ROWS:
        height = max(PADDING, SCROLL_BAR.height * ROWS // len(rows))
        y = SCROLL_BAR.y + (SCROLL_BAR.height - height) * first // (len(rows) - ROWS)
        canvas.fill(INK, SCROLL_BAR)
        canvas.fill(GOLD, (SCROLL_BAR.x + 1, y, SCROLL_BAR.width - 2, height))


def draw_level(canvas: Surface, path: Path, preview: Preview | None, records: Records) -> None:
    if not preview:
        draw_panel(canvas, _CARD)
        return
    assessment = preview.assessment
    if not preview.picture:
        draw_notice(canvas, "sad" if assessment.color == BAD else "calm", assessment.headline, assessment.detail)
        return
    room = draw_panel(canvas, _CARD)
    mount = Rect(room.x, room.y, room.width, PICTURE[1] + 6)
    draw_panel(canvas, mount, "inset")
    place(canvas, preview.picture, mount.center)
    byline = joined(
        " · ", filter(None, (preview.author and tr("by {author}", author=preview.author), preview.title and path.name))
    )
    y = mount.bottom + 5
    for text, color, below in (
        (level_text(preview.title) or path.name, GOLD, 1),
        (byline, DIM, 6),
        (assessment.headline, assessment.color, 1),
    ):
        y = write(canvas, text, (room.centerx, y), color, anchor="midtop", width=room.width).bottom + below
    write_paragraph(canvas, assessment.detail, Rect(room.x, y, room.width, 22), DIM, centered=True)
    best, y = records.levels.get(preview.fingerprint), room.bottom - 7
    canvas.fill(PANEL_LIGHT, (room.x, y - 12, room.width, 1))
    write(
        canvas,
        tr("Your best: {time}", time=time_text(best.ticks)) if best else tr("Not won yet"),
        (room.x, y),
        anchor="midleft",
    )
    _draw_medals(canvas, best, (room.right, y))


def draw_notice(canvas: Surface, mood: str, headline: str, words: str) -> None:
    room = draw_panel(canvas, _CARD).inflate(-PADDING, 0)
    face = place(canvas, portrait("right-hand", mood), (room.centerx, room.y + 30), "midtop")
    color = BAD if mood == "sad" else GOLD
    y = write(canvas, headline, (room.centerx, face.bottom + 10), color, anchor="midtop").bottom + PADDING
    write_paragraph(canvas, words, Rect(room.x, y, room.width, room.bottom - y), centered=True)


def _draw_medals(canvas: Surface, best: LevelRecord | None, right: Point) -> None:
    for number, medal in enumerate(reversed(MEDALS)):
        held = best and medal in best.medals
        place(canvas, prop(f"medal-{medal}" if held else "medal-empty"), (right[0] - 13 * number, right[1]), "midright")
