"""A picture beside its maze, with corners to drag and cells to count."""

from dataclasses import replace
from functools import partial
from math import dist
from typing import cast

import numpy as np
import pygame
from PIL import Image
from pygame import Rect, Surface
from pygame.event import Event

from game.formats import ReadOptions
from game.formats.options import Corners, Pixel
from game.formats.picture.colours import on_paper
from game.formats.picture.straightening import is_convex, project
from game.formats.reader import ReaderFindings
from game.formats.source import Frame
from game.language import tr
from game.maze.grid import DELTAS, MAX_SIDE
from game.ui.art.palette import BAD, GOLD, INK, ROBOT_COLOR
from game.ui.input.actions import Action
from game.ui.input.buttons import HEADINGS, Button
from game.ui.input.events import is_click
from game.ui.screens.reading_tools import Reread
from game.ui.widgets.menu import Item

_INSET = 16
_HANDLE = Rect(0, 0, 5, 5)
_LEAST_TICK_GAP = 3
_PIXELS_A_PRESS = 2


class PictureTools:
    label = tr("Corners and size…")
    advice = tr("Drag the four corners onto the maze's outer corners. Then check its rows and columns.")

    def __init__(self, image: Image.Image, unanswered: ReadOptions, reread: Reread) -> None:
        self._image, self._unanswered, self._reread = image, unanswered, reread
        self._frame = Frame.upright(0, 0, image.width, image.height, (2, 2), thin=True)
        self._is_counted = False
        """Whether the player has set the rows and columns. Until then, they are counted again after each drag."""
        self._held: int | None = None
        """The corner that the mouse or the keys are moving."""
        self._by_keys = False
        self._shown: Surface | None = None
        self.area = Rect(0, 0, 0, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self._image.size

    def follow(self, options: ReadOptions, findings: ReaderFindings) -> None:
        self._frame = findings.reading.frame or self._frame

    def items(self) -> list[Item]:
        return [
            Item(
                tr("Walls"),
                value=lambda: tr("lines") if self._frame.thin else tr("whole tiles"),
                adjust=self._turn_kind,
            ),
            Item(tr("Rows"), value=lambda: str(self._frame.rows), adjust=lambda by: self._count(by, 0)),
            Item(tr("Columns"), value=lambda: str(self._frame.cols), adjust=lambda by: self._count(0, by)),
            Item(tr("Move the corners"), partial(self._hold, 0)),
        ]

    def actions(self) -> list[Action]:
        if self._held is None or not self._by_keys:
            return []
        return [
            Action(tr("Move"), {button: partial(self._nudge, heading) for button, heading in HEADINGS.items()}),
            Action(tr("Next corner"), {Button.CONFIRM: partial(self._hold, self._held + 1)}),
            Action(tr("Done"), {Button.BACK: self._let_go}),
        ]

    def on_event(self, event: Event) -> bool:
        if is_click(event) and self.area.collidepoint(event.pos):
            self._held = min(range(4), key=lambda corner: dist(self.point_of(self._frame.corners[corner]), event.pos))
            self._by_keys = False
        elif self._held is None or self._by_keys or event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            return False
        x, y = (np.array(event.pos) + 0.5 - self._picture_area.topleft) / self._scale
        self._move_corner(x, y)
        if event.type == pygame.MOUSEBUTTONUP:
            self._let_go()
        return True

    def draw(self, canvas: Surface) -> None:
        area, frame = self._picture_area, self._frame
        if not self._shown:
            way = Image.Resampling.NEAREST if self._scale > 1 else Image.Resampling.LANCZOS
            self._shown = pygame.image.frombytes(
                on_paper(self._image).resize(area.size, way).tobytes(), area.size, "RGB"
            )
        canvas.blit(self._shown, area)
        points = [self.point_of(corner) for corner in frame.corners]
        canvas.set_clip(self.area)
        pygame.draw.polygon(canvas, BAD, points, 1)
        if is_convex(frame.corners):
            self._draw_ticks(canvas)
        for corner, point in enumerate(points):
            handle = _HANDLE.move(point[0] - 2, point[1] - 2)
            canvas.fill(INK, handle.inflate(2, 2))
            canvas.fill(ROBOT_COLOR if corner == self._held else GOLD, handle)
        canvas.set_clip(None)

    def point_of(self, pixel: tuple[float, float]) -> tuple[int, int]:
        """Where a pixel of the picture is on the canvas."""
        area = self._picture_area
        return area.x + int(pixel[0] * self._scale), area.y + int(pixel[1] * self._scale)

    def _draw_ticks(self, canvas: Surface) -> None:
        """A mark where each column and each row ends, so that a wrong count shows against the walls."""
        frame = self._frame
        for count, is_across in ((frame.cols, True), (frame.rows, False)):
            shares = np.linspace(0, 1, count + 1)
            if count * _LEAST_TICK_GAP <= self._picture_area.size[not is_across]:
                x, y = project(frame.corners, *((shares, 0) if is_across else (0, shares)))
                for pixel in zip(x.tolist(), y.tolist(), strict=True):
                    left, top = self.point_of(pixel)
                    canvas.fill(BAD, (left, top - 4, 1, 4) if is_across else (left - 4, top, 4, 1))

    @property
    def _scale(self) -> float:
        return min((room - _INSET) / side for room, side in zip(self.area.size, self.size, strict=True))

    @property
    def _picture_area(self) -> Rect:
        area = Rect(0, 0, *(max(round(side * self._scale), 1) for side in self.size))
        area.center = self.area.center
        return area

    def _hold(self, corner: int) -> None:
        self._held, self._by_keys = corner, True
        if corner == len(self._frame.corners):
            self._let_go()

    def _nudge(self, heading: int) -> None:
        if self._held is not None:
            (x, y), (down, across) = self._frame.corners[self._held], DELTAS[heading]
            step = max(_PIXELS_A_PRESS / self._scale, 1)
            self._move_corner(x + across * step, y + down * step)

    def _move_corner(self, x: float, y: float) -> None:
        width, height = self.size
        moved: Pixel = min(max(round(x), 0), width), min(max(round(y), 0), height)
        corners = tuple(moved if index == self._held else each for index, each in enumerate(self._frame.corners))
        self._frame = self._frame._replace(corners=cast(Corners, corners))

    def _let_go(self) -> None:
        self._held = None
        counted = self._frame.as_options(self._unanswered)
        self._reread(counted if self._is_counted else replace(counted, cells=None, tiles=None))

    def _turn_kind(self, by: int) -> None:
        """The number of tiles stays the same, as nearly as it can."""
        frame = self._frame
        rows, cols = frame.shape if frame.thin else (max(frame.rows // 2, 1), max(frame.cols // 2, 1))
        self._set(Frame(frame.corners, rows, cols, not frame.thin))

    def _count(self, more_rows: int, more_cols: int) -> None:
        frame = self._frame
        rows, cols = (min(max(count, 1), MAX_SIDE) for count in (frame.rows + more_rows, frame.cols + more_cols))
        self._set(frame._replace(rows=rows, cols=cols))

    def _set(self, frame: Frame) -> None:
        self._frame, self._is_counted = frame, True
        self._reread(frame.as_options(self._unanswered))
