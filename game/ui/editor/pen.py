"""The cursor, and strokes made with the mouse, the keyboard or a gamepad."""

from collections.abc import Hashable
from enum import Enum, auto

import numpy as np
import pygame
from pygame.event import Event

from game.language import tr
from game.maze.grid import DELTAS, Position, Tiles
from game.maze.tiles import FLOOR, WALL
from game.ui.app import App
from game.ui.editor import shapes
from game.ui.editor.document import START_BRUSH, Document, line
from game.ui.editor.view import View
from game.ui.layout import Point
from game.ui.loading_jobs import Progress
from game.ui.screens.loading import load_then
from game.ui.sdl import copy_text

_LEAP = 10
_EDGE_PIXELS_A_SECOND = 240
_DOWN_BY_UP = {
    pygame.KEYUP: pygame.KEYDOWN,
    pygame.MOUSEBUTTONUP: pygame.MOUSEBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP: pygame.CONTROLLERBUTTONDOWN,
}


class Mode(Enum):
    DRAW = auto()
    FILL = auto()
    RECTANGLE = auto()
    OUTLINE = auto()
    COPY = auto()
    STAMP = auto()


class Pen:
    def __init__(self, app: App, document: Document, view: View) -> None:
        self._app, self._document, self._view = app, document, view
        self.brush, self.mode = WALL, Mode.DRAW
        self.piece: Tiles = np.full((1, 1), WALL, np.uint8)
        """The tiles that stamp mode puts down."""
        self._anchor: Position | None = None
        """The first corner, while a rectangle is dragged out."""
        self._at = document.start
        self._ink: int | None = None
        self._latest_down: Hashable = None
        self._held_by: Hashable = None
        """The key or button whose release ends the stroke or the pan."""
        self._pointer: Point | None = None
        """Where the mouse is while it drags."""
        self._leaping = False

    @property
    def cursor(self) -> Position:
        return self._on_grid(self._at)

    @property
    def corners(self) -> tuple[Position, Position] | None:
        """Opposite corners of the rectangle that is being dragged out, or of the piece in hand."""
        if self.mode is Mode.STAMP:
            (row, col), (rows, cols) = self.cursor, self.piece.shape
            return self.cursor, (row + rows - 1, col + cols - 1)
        return self._anchor and (self._anchor, self.cursor)

    def use(self, mode: Mode) -> None:
        self.lift()
        self.mode = mode

    def pick(self, brush: int) -> None:
        self.brush = brush
        if brush == START_BRUSH or self.mode in (Mode.COPY, Mode.STAMP):
            self.use(Mode.DRAW)

    def hold(self, piece: Tiles) -> None:
        self.use(Mode.STAMP)
        self.piece = piece

    def erase(self) -> None:
        """Begin a stroke of floor. In copy or stamp mode, go back to drawing instead."""
        if self.mode in (Mode.COPY, Mode.STAMP):
            self.use(Mode.DRAW)
        else:
            self.put_down(FLOOR)

    def put_down(self, ink: int) -> None:
        """Begin a stroke, which lasts until whatever was pressed last is let go."""
        self.lift()
        if not self._view.close_enough:
            self._view.zoom(3, self.cursor)
            return
        self._held_by, self._at = self._latest_down, self.cursor
        self._begin(ink)

    def lift(self) -> None:
        """End the stroke. A rectangle that is still being dragged out is abandoned."""
        self._ink = self._anchor = self._held_by = self._pointer = None
        self._document.end_step()

    def step(self, heading: int) -> None:
        tiles = (_LEAP if self._leaping else 1) * self._view.scale.denominator
        (row, col), (down, across) = self.cursor, DELTAS[heading]
        self._go_to(self._on_grid((row + down * tiles, col + across * tiles)))
        self._view.reveal(self._at)

    def on_event(self, event: Event) -> bool:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._leaping = bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)
        if event.type in _DOWN_BY_UP.values():
            self._latest_down = _source(event)
        elif event.type in _DOWN_BY_UP and _source(event) == self._held_by:
            self._finish()
        if event.type == pygame.MOUSEMOTION:
            self._point(event.pos)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self._view.zoom(1 if event.y > 0 else -1, self.cursor)
        elif event.type == pygame.MOUSEBUTTONDOWN and self._view.area.collidepoint(event.pos):
            self._press(event.button, event.pos)
        else:
            return False
        return True

    def scroll_at_edge(self, seconds: float) -> bool:
        """Scroll the view while a stroke is dragged past its edge. Returns whether that is happening."""
        if self._ink is None or not self._pointer or self._view.area.collidepoint(self._pointer):
            return False
        (x, y), area, pixels = self._pointer, self._view.area, round(_EDGE_PIXELS_A_SECOND * seconds)
        self._view.pan(pixels * ((x < area.left) - (x >= area.right)), pixels * ((y < area.top) - (y >= area.bottom)))
        self._point(self._pointer)
        return True

    def _press(self, button: int, point: Point) -> None:
        if button not in (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
            return
        self.lift()
        self._at = self._view.position_at(point)
        ink = self.brush if button == pygame.BUTTON_LEFT else FLOOR
        if button == pygame.BUTTON_RIGHT and self.mode in (Mode.COPY, Mode.STAMP):
            self.erase()
        elif button != pygame.BUTTON_MIDDLE and not self._view.close_enough:
            self.put_down(ink)
        else:
            self._held_by, self._pointer = self._latest_down, point
            if button != pygame.BUTTON_MIDDLE:
                self._begin(ink)

    def _begin(self, ink: int) -> None:
        document, at = self._document, self._at
        if self.mode not in (Mode.FILL, Mode.STAMP) or (ink == START_BRUSH and self.mode is Mode.FILL):
            draws = self.mode is Mode.DRAW or (ink == START_BRUSH and self.mode is not Mode.COPY)
            self._ink, self._anchor = ink, None if draws else self.cursor
            self._go_to(at)
            return
        self.lift()
        if at != self.cursor:
            return  # The click was outside the level.
        if self.mode is Mode.STAMP:
            document.set_tiles(shapes.with_piece(document.tiles, self.piece, at))
            return

        def fill(progress: Progress) -> Tiles:
            progress.begin(tr("Filling"))
            return shapes.flooded(document.tiles, at, ink)

        load_then(self._app, fill, document.set_tiles)

    def _finish(self) -> None:
        anchor, ink, tiles = self._anchor, self._ink, self._document.tiles
        self.lift()
        if anchor is None or ink is None:
            return
        area = shapes.area_between(anchor, self.cursor)
        if self.mode is Mode.COPY:
            self.hold(tiles[area].copy())
            copy_text(shapes.piece_text(self.piece))
        else:
            self._document.set_tiles(shapes.with_rectangle(tiles, area, ink, hollow=self.mode is Mode.OUTLINE))

    def _point(self, point: Point) -> None:
        area, dragged_from = self._view.area, self._pointer
        if dragged_from:
            self._pointer = point
            if self._ink is None:
                self._view.pan(point[0] - dragged_from[0], point[1] - dragged_from[1])
                return
            # The pointer may go one pixel past the view, so that dragging off a fully visible level does not paint
            # along its edge.
            x, y = max(area.left - 1, min(point[0], area.right)), max(area.top - 1, min(point[1], area.bottom))
            self._go_to(self._view.position_at((x, y)))
        elif area.collidepoint(point):
            self._go_to(self._view.position_at(point))

    def _go_to(self, position: Position) -> None:
        if self._ink is not None and not self._anchor:
            self._document.paint(line(self._at, position), self._ink)
        self._at = position

    def _on_grid(self, position: Position) -> Position:
        rows, cols = self._document.tiles.shape
        return max(0, min(position[0], rows - 1)), max(0, min(position[1], cols - 1))


def _source(event: Event) -> Hashable:
    kind = _DOWN_BY_UP.get(event.type, event.type)
    return kind, event.scancode if kind == pygame.KEYDOWN else event.button
