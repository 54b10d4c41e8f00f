"""The cursor, and strokes made with the mouse, the keyboard or a gamepad."""

from collections.abc import Hashable

import pygame
from pygame.event import Event

from game.maze.grid import DELTAS, Position
from game.maze.tiles import FLOOR, WALL
from game.ui.editor.document import Document, line
from game.ui.editor.view import View
from game.ui.layout import Point

_LEAP = 10
_EDGE_PIXELS_A_SECOND = 240
_DOWN_BY_UP = {
    pygame.KEYUP: pygame.KEYDOWN,
    pygame.MOUSEBUTTONUP: pygame.MOUSEBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP: pygame.CONTROLLERBUTTONDOWN,
}


class Pen:
    def __init__(self, document: Document, view: View, brush: int = WALL) -> None:
        self._document, self._view, self.brush = document, view, brush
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

    def put_down(self, ink: int) -> None:
        """Begin a stroke, which lasts until whatever was pressed last is let go."""
        self.lift()
        if not self._view.close_enough:
            self._view.zoom(3, self.cursor)
            return
        self._ink, self._held_by, self._at = ink, self._latest_down, self.cursor
        self._go_to(self._at)

    def lift(self) -> None:
        self._ink = self._held_by = self._pointer = None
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
            self.lift()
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
        """A stroke that is dragged out of the view pulls the view along. Returns whether it is doing so."""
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
        if button != pygame.BUTTON_MIDDLE and not self._view.close_enough:
            self.put_down(ink)
            return
        self._ink = None if button == pygame.BUTTON_MIDDLE else ink
        self._held_by, self._pointer = self._latest_down, point
        self._go_to(self._at)

    def _point(self, point: Point) -> None:
        area, dragged_from = self._view.area, self._pointer
        if dragged_from:
            self._pointer = point
            if self._ink is None:
                self._view.pan(point[0] - dragged_from[0], point[1] - dragged_from[1])
                return
            # One pixel of grace, so that leaving a level that is all in view paints nothing along its edge.
            x, y = max(area.left - 1, min(point[0], area.right)), max(area.top - 1, min(point[1], area.bottom))
            self._go_to(self._view.position_at((x, y)))
        elif area.collidepoint(point):
            self._go_to(self._view.position_at(point))

    def _go_to(self, position: Position) -> None:
        if self._ink is not None:
            self._document.paint(line(self._at, position), self._ink)
        self._at = position

    def _on_grid(self, position: Position) -> Position:
        rows, cols = self._document.tiles.shape
        return max(0, min(position[0], rows - 1)), max(0, min(position[1], cols - 1))


def _source(event: Event) -> Hashable:
    kind = _DOWN_BY_UP.get(event.type, event.type)
    return kind, event.scancode if kind == pygame.KEYDOWN else event.button
