"""Figures as the pages of a PDF."""

import io
from collections.abc import Iterable
from typing import Final, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from game.maze.tiles import WALL
from game.printing.figure import FILLS, ROUTE, Figure, Points
from game.printing.pdf_fonts import runs_by_font, unprintable_letters

PAPERS: Final = {"a4": A4, "letter": LETTER}

# In points.
_MARGIN: Final = 42
_HEADING: Final = 44
_LARGEST_TILE: Final = 48
_ROUND: Final = 1


class Page(NamedTuple):
    figure: Figure
    """The figure's title is the page's heading."""
    aside: str = ""
    footnote: str = ""


def to_pdf(pages: Iterable[Page], maker: str, paper: str = "a4") -> bytes:
    stream = io.BytesIO()
    canvas = Canvas(stream, invariant=True, pageCompression=True)
    canvas.setCreator(maker)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setTitle("")
    for page in pages:
        across, down = page.figure.size
        width, height = sorted(PAPERS[paper], reverse=across > 1.2 * down)
        canvas.setPageSize((width, height))
        _write_captions(canvas, page, width, height)
        room = width - 2 * _MARGIN, height - 2 * _MARGIN - _HEADING
        scale = min(room[0] / across, room[1] / down, _LARGEST_TILE)
        canvas.translate((width - across * scale) / 2, _MARGIN + (room[1] + down * scale) / 2)
        canvas.scale(scale, -scale)
        _draw(canvas, page.figure)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _write_captions(canvas: Canvas, page: Page, width: float, height: float) -> None:
    top, title = height - _MARGIN - 16, page.figure.title
    canvas.setFillColor(FILLS[WALL])
    if not unprintable_letters(title):
        runs, text = runs_by_font(title), canvas.beginText(_MARGIN, top)
        fitting = (width - 2 * _MARGIN) / max(sum(canvas.stringWidth(run, font, 1) for font, run in runs), 1)
        for font, run in runs:
            text.setFont(font, min(fitting, 18))
            text.textOut(run)
        canvas.drawText(text)
    canvas.setFont("Helvetica", 11)
    canvas.drawRightString(width - _MARGIN, top, page.aside)
    canvas.setFont("Helvetica", 9)
    canvas.drawCentredString(width / 2, _MARGIN - 12, page.footnote)


def _draw(canvas: Canvas, figure: Figure) -> None:
    for tile, color in FILLS.items():
        if boxes := figure.boxes(tile):
            path = canvas.beginPath()
            for box in boxes:
                path.rect(*box)
            canvas.setFillColor(color)
            canvas.drawPath(path, stroke=0, fill=1)
    if figure.route:
        canvas.setStrokeColor(ROUTE)
        canvas.setLineWidth(figure.line_width)
        canvas.setLineCap(_ROUND)
        canvas.setLineJoin(_ROUND)
        canvas.drawPath(_path(canvas, figure.line()))
    for outline, color in figure.symbols():
        canvas.setFillColor(color)
        canvas.drawPath(_path(canvas, outline), stroke=0, fill=1)


def _path(canvas: Canvas, points: Points) -> PDFPathObject:
    path: PDFPathObject = canvas.beginPath()
    path.moveTo(*points[0].tolist())
    for point in points[1:].tolist():
        path.lineTo(*point)
    return path
