"""The document on screen, at any zoom. Only the tiles in view are ever looked at."""

from fractions import Fraction
from math import ceil, floor

import pygame
from pygame import Rect, Surface

from game.formats.original import Underlay
from game.maze.grid import Maze, Position, Tiles
from game.maze.tiles import EXIT, GEM, KEY
from game.ui.art.palette import GOLD, INK, ROBOT_COLOR
from game.ui.art.sprites import prop
from game.ui.art.tileset import TILE, Tileset
from game.ui.draw.board import Board
from game.ui.editor.document import Document
from game.ui.editor.flat_diagram import FAR_STRIDES, Links, route_picture, tile_picture
from game.ui.editor.underlay import draw_underlay
from game.ui.layout import Point

# The zoom levels, in pixels per tile.
_SCALES = (*map(Fraction, (TILE, 12, 8, 6, 4, 3, 2, 1)), *(Fraction(1, stride) for stride in FAR_STRIDES))
_LEAST_ART_SCALE = 12
_LEAST_PAINTING_SCALE = 2
_MOST_PATCHES = 200
_MARGIN = 24
_PIECE_ALPHA = 200


class View:
    def __init__(self, area: Rect, document: Document, underlay: Underlay | None = None) -> None:
        self.area, self._document, self._underlay = area, document, underlay
        self._board: Board | None = None
        self._shown_tiles = document.tiles
        self._x = self._y = 0
        self.scale = _SCALES[0]
        self._fit()

    @property
    def close_enough(self) -> bool:
        """Whether the view is zoomed in far enough to paint single tiles."""
        return self.scale >= _LEAST_PAINTING_SCALE

    @property
    def zoom_text(self) -> str:
        return f"{float(100 * self.scale / TILE):.3g}%"

    def position_at(self, point: Point) -> Position:
        return floor((point[1] - self._y) / self.scale), floor((point[0] - self._x) / self.scale)

    def tile_area(self, position: Position) -> Rect:
        side = ceil(self.scale)
        return Rect(self._x + floor(position[1] * self.scale), self._y + floor(position[0] * self.scale), side, side)

    def pan(self, across: int, down: int) -> None:
        extent = self._extent()
        self._x = _kept_in(self._x + across, extent.width, self.area.x, self.area.width)
        self._y = _kept_in(self._y + down, extent.height, self.area.y, self.area.height)

    def reveal(self, position: Position) -> None:
        wanted = self.tile_area(position).inflate(2 * _MARGIN, 2 * _MARGIN)
        shown = wanted.clamp(self.area)
        self.pan(shown.x - wanted.x, shown.y - wanted.y)

    def zoom(self, by: int, about: Position) -> None:
        """Zoom in for a positive `by`, and out for a negative, keeping the tile `about` in place."""
        before = self.tile_area(about)
        furthest = max(1, _SCALES.index(self._fitting_scale()))
        self.scale = _SCALES[max(0, min(_SCALES.index(self.scale) - by, furthest))]
        after = self.tile_area(about)
        self.pan(before.centerx - after.centerx, before.centery - after.centery)

    def catch_up(self) -> None:
        """Follow the document's changes."""
        document = self._document
        if document.tiles is not self._shown_tiles:
            if document.tiles.shape != self._shown_tiles.shape:
                self._fit()
            self._shown_tiles, self._board = document.tiles, None
        if len(document.touched) > _MOST_PATCHES:
            self._board = None
        if self._board:
            self._board.start = document.start
            for position in document.touched:
                self._board.set_tile(position, document.tiles.item(position))
        document.touched.clear()

    def draw(self, canvas: Surface, tileset: Tileset, cursor: Position, links: Links | None) -> None:
        """`links` holds the routes to draw, which may lag behind the latest edit."""
        self.catch_up()
        seen = self._extent().clip(self.area)
        (top, left), (bottom, right) = map(self.position_at, (seen.topleft, seen.bottomright))
        stride, side = self.scale.denominator, self.scale.numerator
        window = slice(top, bottom + 1, stride), slice(left, right + 1, stride)
        corner = self.tile_area((top, left)).topleft
        canvas.fill(INK, seen.inflate(4, 4))
        canvas.set_clip(seen)
        if self.scale >= _LEAST_ART_SCALE:
            self._draw_art(canvas, tileset, seen)
        else:
            canvas.blit(tile_picture(self._document.tiles[window], tileset, side), corner)
        if self._underlay and stride == 1:
            in_view = Rect(left, top, right - left + 1, bottom - top + 1)
            draw_underlay(canvas, self._underlay, self._document.tiles.shape, in_view, corner, side)
        if links and links[1].shape == self._document.tiles.shape:
            part = links[stride][top // stride : bottom // stride + 1, left // stride : right // stride + 1]
            canvas.blit(route_picture(part, side), corner)
        if self._board and self.scale == TILE:
            # These are drawn again, so that the routes do not cover them.
            self._board.draw_props(canvas, (self._x, self._y), 0, (GEM, KEY, EXIT))
            canvas.blit(prop("start"), self.tile_area(self._document.start))
        if self.scale < _LEAST_ART_SCALE:
            canvas.fill(ROBOT_COLOR, self.tile_area(self._document.start).inflate(2, 2))
        canvas.set_clip(seen.inflate(4, 4))
        box = self.tile_area(cursor).inflate(4, 4)
        pygame.draw.rect(canvas, INK, box.inflate(2, 2), 4 if side > 4 else 3, border_radius=3)
        pygame.draw.rect(canvas, GOLD, box, 2 if side > 4 else 1, border_radius=2)
        self._draw_scroll_bars(canvas, seen)
        canvas.set_clip(None)

    def draw_outline(
        self, canvas: Surface, one: Position, other: Position, piece: Tiles | None, tileset: Tileset
    ) -> None:
        """Mark the tiles between two corners, and show a piece that would go there."""
        box = self.tile_area(one).union(self.tile_area(other))
        canvas.set_clip(seen := self._extent().clip(self.area))
        if piece is not None and self.close_enough and (part := box.clip(seen)):
            (top, left), (bottom, right) = map(self.position_at, (part.topleft, part.bottomright))
            window = piece[top - one[0] : bottom - one[0] + 1, left - one[1] : right - one[1] + 1]
            picture = tile_picture(window, tileset, self.scale.numerator)
            picture.set_alpha(_PIECE_ALPHA)
            canvas.blit(picture, self.tile_area((top, left)))
        pygame.draw.rect(canvas, INK, box, 3)
        pygame.draw.rect(canvas, GOLD, box, 2)
        canvas.set_clip(None)

    def _draw_art(self, canvas: Surface, tileset: Tileset, seen: Rect) -> None:
        if not self._board or self._board.tileset is not tileset:
            self._board = Board(Maze(self._document.tiles.view(), self._document.start), tileset)
        if (shrink := TILE // self.scale) == 1:
            self._board.draw(canvas, (self._x, self._y), 0)
            return
        large = Surface((seen.width * shrink, seen.height * shrink), depth=32)
        self._board.draw(large, ((self._x - seen.x) * shrink, (self._y - seen.y) * shrink), 0)
        canvas.blit(pygame.transform.smoothscale(large, seen.size), seen)

    def _draw_scroll_bars(self, canvas: Surface, seen: Rect) -> None:
        extent = self._extent()
        x, width = (seen.width * length // extent.width for length in (seen.x - extent.x, seen.width))
        y, height = (seen.height * length // extent.height for length in (seen.y - extent.y, seen.height))
        if extent.width > seen.width:
            canvas.fill(GOLD, (seen.x + x, seen.bottom, max(4, width), 2))
        if extent.height > seen.height:
            canvas.fill(GOLD, (seen.right, seen.y + y, 2, max(4, height)))

    def _extent(self) -> Rect:
        rows, cols = self._document.tiles.shape
        return Rect(self._x, self._y, ceil(cols * self.scale), ceil(rows * self.scale))

    def _fitting_scale(self) -> Fraction:
        rows, cols = self._document.tiles.shape
        return next(scale for scale in _SCALES if cols * scale <= self.area.width and rows * scale <= self.area.height)

    def _fit(self) -> None:
        """Show the whole level if its tiles are then large enough to paint, or else the part around the start."""
        self.scale = self._fitting_scale()
        if not self.close_enough:
            self.scale = Fraction(_LEAST_ART_SCALE)
        self.reveal(self._document.start)


def _kept_in(edge: int, length: int, first: int, room: int) -> int:
    return first + (room - length) // 2 if length <= room else max(first + room - length, min(edge, first))
