"""The top ten."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.language import term, tr
from game.storage.saves.records import EARLIER, TABLE_SIZE, Score
from game.ui.art.palette import DIM, GOLD, PANEL_LIGHT, TEXT
from game.ui.art.sprites import prop
from game.ui.widgets.text import draw_panel, place, write

# Heading, right edge and width.
_COLUMNS = (
    ("", 18, 18),
    (tr("Name"), 58, 36),
    (tr("Score"), 122, 60),
    (tr("Heats"), 166, 40),
    (tr("Difficulty"), 226, 52),
    (tr("Seed"), 296, 68),
    (tr("Date"), 378, 76),
)
_ROW_HEIGHT = 21


def row_area(table: Rect, rank: int) -> Rect:
    return Rect(table.x + 6, table.y + 56 + rank * _ROW_HEIGHT, table.width - 12, _ROW_HEIGHT - 2)


def draw_score_table(canvas: Surface, area: Rect, name: str, scores: Sequence[Score], marked: int | None) -> None:
    room = draw_panel(canvas, area)
    write(
        canvas,
        tr("EARLIER SCORING") if name.startswith(EARLIER) else tr("TOP TEN · {name}", name=term(name).upper()),
        (room.centerx, room.y + 2),
        GOLD,
        anchor="midtop",
        scale=2,
    )
    for heading, right, _ in _COLUMNS:
        write(canvas, heading, (room.x + right, area.y + 40), DIM, anchor="topright")
    for rank in range(TABLE_SIZE):
        row, cells = row_area(area, rank), [f"{rank + 1}.", "–"]
        if rank == marked:
            draw_panel(canvas, row, "button-focus")
        else:
            canvas.fill(PANEL_LIGHT, (room.x, row.top - 2, room.width, 1))
        if rank < len(scores):
            score = scores[rank]
            cells[1:] = score.initials or "???", f"{score.points:,}", str(score.heats), term(score.difficulty).title()
            cells += str(score.seed), score.date
            if score.tier:
                cells[4] += f" {score.tier}"
            if score.won:
                place(canvas, prop("medal-win"), (room.x + 135, row.centery))
        color = GOLD if rank == marked else TEXT if rank < len(scores) else DIM
        for cell, (_, right, width) in zip(cells, _COLUMNS, strict=False):
            write(canvas, cell, (room.x + right, row.centery), color, anchor="midright", width=width)
