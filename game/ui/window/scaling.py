"""Enlarging the canvas to any size, with pixels that are even and sharp.

Nearest-neighbour scaling is sharp, but makes some pixels a line wider than others. Here the one line that two pixels
share is then blended by how much of it each covers. That is an exact area average, at a third of `smoothscale`'s cost.
"""

from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.layout import Point

_ACROSS, _DOWN = 0, 1


class Scaler:
    def __init__(self, source: Surface, size: Point) -> None:
        self._source, self._size = source, size
        width, height = source.get_size()
        self._shrinks = size[0] < width or size[1] < height
        # Rows are padded, since a row length that is a power of two would thrash the processor's cache.
        self._widened = Surface((size[0] | 16, height), 0, source).subsurface(0, 0, size[0], height)
        self._column_seams = [] if self._shrinks else list(_seams(source, _ACROSS, size[0]))
        self._row_seams = [] if self._shrinks else list(_seams(self._widened, _DOWN, size[1]))
        self.works_by_parts = not (size[0] % width or size[1] % height)
        """Whether `draw` takes any area of the source, or only all of it."""

    def draw(self, target: Surface, area: Rect) -> Rect:
        """Enlarge `area` of the source onto `target`, and return the area drawn there."""
        if not self.works_by_parts:
            self._draw_all(target)
            return target.get_rect()
        across, down = self._size[0] // self._source.get_width(), self._size[1] // self._source.get_height()
        place = Rect(area.x * across, area.y * down, area.width * across, area.height * down)
        pygame.transform.scale(self._source.subsurface(area), place.size, target.subsurface(place))
        return place

    def _draw_all(self, target: Surface) -> None:
        if self._shrinks:
            target.blit(pygame.transform.smoothscale(self._source, self._size), (0, 0))
        else:
            pygame.transform.scale(self._source, self._widened.get_size(), self._widened)
            self._widened.blits(self._column_seams, False)
            pygame.transform.scale(self._widened, self._size, target)
            target.blits(self._row_seams, False)


def _seams(source: Surface, axis: int, length: int) -> Iterator[tuple[Surface, Point]]:
    """For each shared line, a translucent view of the source line that nearest-neighbour scaling left out of it."""
    width, height = source.get_size()
    count = (width, height)[axis]
    if length % count == 0:
        return
    chosen = _nearest_lines(axis, count, length)
    for line in range(1, count):
        at, part = divmod(line * length, count)
        if part:
            missing, share = (line, count - part) if chosen[at] < line else (line - 1, part)
            view = source.subsurface((0, missing, width, 1) if axis == _DOWN else (missing, 0, 1, height))
            view.set_alpha(round(255 * share / count))
            yield view, (0, at) if axis == _DOWN else (at, 0)


def _nearest_lines(axis: int, count: int, length: int) -> list[int]:
    """The source line behind each scaled line. It is measured, since pygame and pygame-ce round differently."""
    ruler = Surface((1, count) if axis == _DOWN else (count, 1), depth=32)
    pygame.surfarray.blit_array(ruler, np.arange(count).reshape(ruler.get_size()))
    scaled = pygame.transform.scale(ruler, (1, length) if axis == _DOWN else (length, 1))
    lines: list[int] = pygame.surfarray.array2d(scaled).ravel().tolist()
    return lines
