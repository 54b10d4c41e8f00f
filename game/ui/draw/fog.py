"""Fog: only what is near a player, or has been, can be seen."""

from collections import defaultdict
from functools import cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.maze.grid import Maze, Position
from game.race.rules.fog import Sight
from game.ui.art.tileset import TILE
from game.ui.draw.board import CHUNK, CHUNKS_KEPT, Board, chunks_over
from game.ui.layout import Point

_WIDEST_RADIUS = 16  # In tiles. This radius already reaches from the middle of the canvas past its corners.
# Pixels between clearings. It is a multiple of the stipple's size, so that the stipple does not crawl.
_LANTERN_STEP = 4
_EDGE = 14  # Pixels over which the fog thins.
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


class Fog:
    def __init__(self, board: Board, maze: Maze, radius: int) -> None:
        self._board = board
        self.sight = Sight(maze, min(radius, _WIDEST_RADIUS))
        self._lantern = _lantern(self.sight.radius)
        self._clearings: defaultdict[Position, set[Point]] = defaultdict(set)
        self._veils: dict[Position, Surface] = {}

    def clear_around(self, point: Point) -> None:
        point = x, y = point[0] // _LANTERN_STEP * _LANTERN_STEP, point[1] // _LANTERN_STEP * _LANTERN_STEP
        if point in self._clearings[y // CHUNK, x // CHUNK]:
            return
        for key in chunks_over(self._lantern.get_rect(center=point).clip(self._board.area)):
            self._clearings[key].add(point)
            if key in self._veils:
                self._burn(self._veils[key], key, point)
        self.sight.look_from((y // TILE, x // TILE))

    def draw(self, canvas: Surface, origin: Point) -> None:
        x, y = origin
        for row, col in chunks_over(canvas.get_clip().move(-x, -y).clip(self._board.area)):
            canvas.blit(self._veil((row, col)), (x + col * CHUNK, y + row * CHUNK))

    def _veil(self, key: Position) -> Surface:
        if key not in self._veils:
            if len(self._veils) >= CHUNKS_KEPT:
                del self._veils[next(iter(self._veils))]
            area = Rect(key[1] * CHUNK, key[0] * CHUNK, CHUNK, CHUNK).clip(self._board.area)
            veil = self._veils[key] = Surface(area.size, pygame.SRCALPHA)
            corners = [(x, y) for x in range(0, area.width, TILE) for y in range(0, area.height, TILE)]
            veil.blits([(self._board.tileset.fog, corner) for corner in corners], False)
            for point in self._clearings.get(key, ()):
                self._burn(veil, key, point)
        return self._veils[key]

    def _burn(self, veil: Surface, key: Position, point: Point) -> None:
        spot = self._lantern.get_rect(center=(point[0] - key[1] * CHUNK, point[1] - key[0] * CHUNK))
        veil.blit(self._lantern, spot, special_flags=pygame.BLEND_RGBA_MIN)


@cache
def _lantern(radius: int) -> Surface:
    """The mask that clears fog: transparent in the middle and opaque outside, with a stippled edge between."""
    reach = radius * TILE + TILE // 2 + _EDGE // 2
    across, down = np.indices((2 * reach, 2 * reach), sparse=True)
    thickness = (np.hypot(across - reach, down - reach) - reach + _EDGE) / _EDGE
    lantern = Surface((2 * reach, 2 * reach), pygame.SRCALPHA)
    lantern.fill("white")
    pygame.surfarray.pixels_alpha(lantern)[:] = 255 * (thickness > _DITHER[across % 4, down % 4])
    return lantern
