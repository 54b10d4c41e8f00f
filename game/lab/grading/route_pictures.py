"""A maze as a picture for a feedback page, with a route or a trail, and the step that differs pointed out."""

from collections.abc import Iterable
from typing import Final

from game.maze.grid import Maze, Position
from game.printing.figure import ROUTE, Figure
from game.printing.svg import to_svg

RIGHT_INK: Final = "#12793b"
WRONG_INK: Final = "#c8202f"


class RoutePicture:
    """The maze as `draw` shows it, under a second, transparent picture for the marks."""

    def __init__(self, maze: Maze, route: bytes | None = None, *, keeps_left: bool = False) -> None:
        self._figure, self._marks = Figure(maze, route, keeps_left=keeps_left), list[str]()

    def cross(self, positions: Iterable[Position], ink: str = ROUTE) -> None:
        strokes = "".join(
            f"M{x - 0.2:g} {y - 0.2:g}l.4 .4m0-.4l-.4 .4" for x, y in map(self._centre, sorted(positions))
        )
        self._marks.append(f'<path d="{strokes}" stroke="{ink}" stroke-width=".11"/>')

    def box(self, positions: Iterable[Position], ink: str) -> None:
        outlines = "".join(f"M{x - 0.4:g} {y - 0.4:g}h.8v.8h-.8z" for x, y in map(self._centre, sorted(positions)))
        self._marks.append(f'<path d="{outlines}" stroke="{ink}" stroke-width=".08" fill="{ink}" fill-opacity=".12"/>')

    def point_out(self, position: Position, heading: int | None, ink: str) -> None:
        """Ring a tile, and draw an arrow for the step that is taken from it, if one is."""
        x, y = self._centre(position)
        arrow = "" if heading is None else '<path d="M0 0H1.05M.75-.28 1.05 0 .75 .28"/>'
        shapes = f'<circle r=".52"/>{arrow}'
        self._marks.append(
            f'<g transform="translate({x:g} {y:g}) rotate({90 * (heading or 0)})">'
            f'<g stroke="#fff" stroke-width=".26">{shapes}</g><g stroke="{ink}" stroke-width=".14">{shapes}</g></g>'
        )

    def as_html(self) -> str:
        width, height = self._figure.size
        return (
            f'<div class="maze">{to_svg(self._figure, "").decode()}<svg viewBox="0 0 {width:g} {height:g}" fill="none" '
            f'stroke-linecap="round" stroke-linejoin="round">{"".join(self._marks)}</svg></div>'
        )

    def _centre(self, position: Position) -> tuple[float, float]:
        (xs, ys), (row, col) = self._figure.edges, position
        return float(xs[col] + xs[col + 1]) / 2, float(ys[row] + ys[row + 1]) / 2
