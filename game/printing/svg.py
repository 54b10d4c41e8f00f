"""A figure as SVG."""

from html import escape
from typing import Final

from game.errors import printable
from game.printing.figure import FILLS, LAYOUT_KEY, PAPER, ROUTE, Figure, Points

_PIXELS_A_TILE: Final = 24


def to_svg(figure: Figure, maker: str) -> bytes:
    width, height = figure.size
    title = escape("".join(filter(str.isprintable, printable(figure.title))))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * _PIXELS_A_TILE:g}" height="{height * _PIXELS_A_TILE:g}" '
        f'data-{LAYOUT_KEY}="{figure.layout.label}">',
        f"<metadata>{maker}</metadata><title>{title}</title>",
        f'<rect width="{width:g}" height="{height:g}" fill="{PAPER}"/>',
    ]
    for tile, color in FILLS.items():  # Each colour is one path, so that no seam shows between rows.
        if outline := "".join(f"M{x:g} {y:g}h{w:g}v{h:g}h{-w:g}z" for x, y, w, h in figure.boxes(tile)):
            parts.append(f'<path fill="{color}" d="{outline}"/>')
    if figure.route:
        pen = f'stroke="{ROUTE}" stroke-width="{figure.line_width:g}" stroke-linejoin="round" stroke-linecap="round"'
        parts.append(f'<polyline fill="none" {pen} points="{_spell(figure.line())}"/>')
    parts += [f'<polygon fill="{color}" points="{_spell(outline)}"/>' for outline, color in figure.symbols()]
    return "\n".join([*parts, "</svg>\n"]).encode()


def _spell(points: Points) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points.round(3).tolist())
