"""A figure as PNG, or as a GIF of the walk."""

import io
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Final

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from PIL.PngImagePlugin import PngInfo

from game.maze.grid import Maze
from game.printing.figure import COLORS, FILLS, LAYOUT_KEY, ROUTE, Figure, Points, Polygon

PRINT_PIXELS: Final = 2000
_SLIDE_PIXELS: Final = 900
_NOTEBOOK_PIXELS: Final = 480
_TILES_ACROSS_AT_LEAST: Final = 16
_MOST_FRAMES: Final = 150
_FRAME_MILLISECONDS: Final = 80
_PAUSE_MILLISECONDS: Final = 2000
_SMOOTHING: Final = 2
_MOST_SMOOTHED_PIXELS: Final = 1500
"""Larger pictures are not smoothed: nobody would see the difference, and it would take three times as long."""
_PALETTE: Final = bytes(part for color in COLORS for part in ImageColor.getrgb(color))


class _Sheet:
    """An image of the maze, about `pixels` along its longer side, or larger if its walls would otherwise vanish."""

    def __init__(self, figure: Figure, pixels: int, smooth: bool) -> None:
        self._figure, longer = figure, max(*figure.size, _TILES_ACROSS_AT_LEAST)
        # Every wall must be the same whole number of pixels thick.
        unit = 4 if figure.has_thin_walls and pixels >= 2 * longer else 1
        scale = unit * max(round(pixels / longer / unit), 1)
        self._smoothing = _SMOOTHING if smooth and scale > 1 and scale * longer <= _MOST_SMOOTHED_PIXELS else 1
        self._scale = scale * self._smoothing
        inks = np.zeros(256, np.uint8)
        inks[list(FILLS)] = [COLORS.index(color) for color in FILLS.values()]
        pixels_of = np.pad(inks[figure.maze.tiles], 1)
        for axis, edges, end in zip((1, 0), figure.edges, figure.size, strict=True):
            widths = np.diff(np.floor(np.array([0, *edges, end]) * scale + 0.01)).astype(int)
            if scale == 1:
                widths[:] = 1
            pixels_of = pixels_of.repeat(widths * self._smoothing, axis)
        self.image = Image.fromarray(pixels_of)
        self.image.putpalette(_PALETTE)

    def trace(self, line: Points) -> None:
        if len(line):
            width = max(round(self._figure.line_width * self._scale), min(self._scale, 2))
            points = (line * self._scale).ravel().tolist()
            ImageDraw.Draw(self.image).line(points, COLORS.index(ROUTE), width, "curve")

    def stamped(self, symbols: Iterable[Polygon]) -> Image.Image:
        image = self.image.copy()
        pen = ImageDraw.Draw(image)
        for outline, color in symbols:
            if self._scale == 1:  # Each tile is one pixel, whatever its width in the figure.
                x, y = map(int, map(np.searchsorted, self._figure.edges, outline.mean(axis=0)))
                pen.point((x, y), COLORS.index(color))
                continue
            pen.polygon((outline * self._scale).ravel().tolist(), COLORS.index(color))
        return image if self._smoothing == 1 else image.convert("RGB").reduce(self._smoothing)


def to_png(figure: Figure, maker: str, pixels: int = PRINT_PIXELS) -> bytes:
    sheet, about, stream = _Sheet(figure, pixels, smooth=True), PngInfo(), io.BytesIO()
    sheet.trace(figure.line())
    about.add_text("Software", maker)
    about.add_text(LAYOUT_KEY, figure.layout.label)
    sheet.stamped(figure.symbols()).save(stream, "PNG", pnginfo=about)
    return stream.getvalue()


def notebook_png(maze: Maze, route: bytes | None = None) -> bytes:
    return to_png(Figure(maze, route), "mazerace draw", _NOTEBOOK_PIXELS)


def to_gif(figure: Figure, maker: str) -> bytes:
    """Animate the walk, with a frame for each step, or for every few steps of a long walk."""
    steps, stream = len(figure.route or b""), io.BytesIO()
    stops = np.linspace(0, steps, min(steps, _MOST_FRAMES) + 1).round().astype(int).tolist()
    sheet, fixed = _Sheet(figure, _SLIDE_PIXELS, smooth=False), list(Figure(figure.maze).symbols())

    def frames() -> Iterator[Image.Image]:
        for first, last in pairwise(stops):
            yield sheet.stamped([*fixed, figure.walker_at(first)])
            sheet.trace(figure.line(first, last))
        yield sheet.stamped(figure.symbols())

    durations, rest = [_FRAME_MILLISECONDS] * (len(stops) - 1) + [_PAUSE_MILLISECONDS], frames()
    next(rest).save(
        stream, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, comment=maker, optimize=False
    )
    return stream.getvalue()
