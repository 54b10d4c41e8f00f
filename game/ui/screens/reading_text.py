"""A text beside its maze, with a box to drag round the lines and columns that are the maze."""

from dataclasses import replace
from functools import partial
from typing import Final

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.formats import ReadOptions
from game.formats.options import Fill, Span
from game.formats.reader import ReaderFindings
from game.formats.rows_of_text import code_rows
from game.language import tr
from game.ui.art.palette import DIM, GOLD, GOOD, INK, PANEL_LIGHT, ROBOT_COLOR, TEXT, TWIN_COLOR
from game.ui.input.actions import Action
from game.ui.input.events import is_click
from game.ui.screens.reading_tools import Reread
from game.ui.widgets.menu import Item
from game.ui.widgets.text import write

_LETTER: Final = (6, 9)
_MOSTLY: Final = 0.75
_INSET: Final = 12
_BLOCK_COLORS: Final = np.array([TEXT, PANEL_LIGHT, ROBOT_COLOR, TWIN_COLOR, GOOD, DIM, INK], np.uint8)
_FILLS: Final[dict[Fill | None, str]] = {None: tr("as found"), "floor": tr("Floor"), "wall": tr("Wall")}


class TextTools:
    label = tr("Lines and columns…")
    advice = tr("Drag a box round the part of the text that is the maze, or set its lines and columns.")

    def __init__(self, lines: list[str], unanswered: ReadOptions, reread: Reread) -> None:
        self._text, self._unanswered, self._reread = lines, unanswered, reread
        self._width = max(1, *map(len, lines))
        self._options = unanswered
        self._lines: Span = 1, len(lines)
        self._columns: Span = 1, self._width
        self._anchor: tuple[int, int] | None = None
        """The line and column at which a drag began."""
        self._blocks: Surface | None = None
        self.area = Rect(0, 0, 0, 0)

    @property
    def size(self) -> tuple[int, int]:
        return self._width * _LETTER[0], len(self._text) * _LETTER[1]

    def follow(self, options: ReadOptions, findings: ReaderFindings) -> None:
        self._options = options
        self._lines = options.lines or findings.reading.lines or (1, len(self._text))
        self._columns = options.columns or (1, self._width)

    def items(self) -> list[Item]:
        def end(label: str, index: int) -> Item:
            return Item(label, value=lambda: str(self._ends[index]), adjust=partial(self._move_end, index))

        labels = tr("First line"), tr("Last line"), tr("First column"), tr("Last column")
        return [
            *(end(label, index) for index, label in enumerate(labels)),
            Item(tr("Short rows"), value=lambda: _FILLS[self._options.fill], adjust=self._turn_fill),
            Item(
                tr("Tiles"),
                value=lambda: tr("characters") if self._options.characters else tr("as found"),
                adjust=lambda by: self._change(replace(self._options, characters=not self._options.characters)),
            ),
        ]

    def actions(self) -> list[Action]:
        return []

    def on_event(self, event: Event) -> bool:
        if is_click(event) and self.area.collidepoint(event.pos):
            self._anchor = self._place_at(event.pos)
            return True
        if not self._anchor or event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            return False
        (first_line, first_column), (line, column) = self._anchor, self._place_at(event.pos)
        if is_box := (line, column) != self._anchor:  # A stray click chooses nothing.
            self._lines = min(first_line, line), max(first_line, line)
            self._columns = min(first_column, column), max(first_column, column)
        if event.type == pygame.MOUSEBUTTONUP:
            self._anchor = None
            if is_box:
                self._choose_part()
        return True

    def draw(self, canvas: Surface) -> None:
        if zoom := self._zoom:
            for line, text in enumerate(self._text, 1):
                for column, letter in enumerate(text, 1):
                    if letter.isprintable() and letter != " ":
                        color = TEXT if self._lines[0] <= line <= self._lines[1] else DIM
                        write(canvas, letter, self.point_of(line, column), color, anchor="center", scale=zoom)
        else:
            self._blocks = self._blocks or self._as_blocks()
            canvas.blit(self._blocks, self._text_area)
        (width, height), area = self._cell, self._text_area
        left, right = (area.x + round(column * width) for column in (self._columns[0] - 1, self._columns[1]))
        top, bottom = (area.y + round(line * height) for line in (self._lines[0] - 1, self._lines[1]))
        pygame.draw.rect(canvas, GOLD, Rect(left, top, right - left, bottom - top).clip(area).inflate(2, 2), 1)

    def point_of(self, line: int, column: int) -> tuple[int, int]:
        """The middle of a character, on the canvas."""
        (width, height), area = self._cell, self._text_area
        return area.x + int((column - 0.5) * width), area.y + int((line - 0.5) * height)

    def _as_blocks(self) -> Surface:
        """A text too large to be legible is shown with a colour for each of its commonest characters."""
        size = self._text_area.size
        down, across = (max(round(1 / side), 1) | 1 for side in self._cell[::-1])
        sampled = [line[::across] for line in self._text[::down]]
        codes = code_rows(sampled, max(1, *map(len, sampled)))
        values, indices, counts = np.unique(codes, return_inverse=True, return_counts=True)
        is_blank = np.isin(values, [ord(char) for char in " \t,;"])
        ranks = np.argsort(np.argsort(-counts * ~is_blank)).clip(0, len(_BLOCK_COLORS) - 2)
        indices = indices.reshape(codes.shape)
        # A column that holds only separators takes the colours on its left, so that walls look unbroken.
        filled = np.maximum.accumulate(np.arange(codes.shape[1]) * (is_blank[indices].mean(axis=0) < _MOSTLY))
        is_spaced = np.mean(np.diff(np.unique(filled), prepend=0) > 1) > _MOSTLY
        pixels = _BLOCK_COLORS[np.where(is_blank, -1, ranks)][indices[:, filled] if is_spaced else indices]
        return pygame.transform.scale(pygame.surfarray.make_surface(pixels.swapaxes(0, 1)), size)

    @property
    def _zoom(self) -> int:
        """The scale of the letters, or 0 if they do not fit."""
        return min(2, *((room - _INSET) // side for room, side in zip(self.area.size, self.size, strict=True)))

    @property
    def _cell(self) -> tuple[float, float]:
        """The width and height of a character, in pixels. They are whole numbers where there is room."""
        if zoom := self._zoom:
            return zoom * _LETTER[0], zoom * _LETTER[1]
        width, height = (self.area.width - _INSET) / self._width, (self.area.height - _INSET) / len(self._text)
        width, height = min(width, _LETTER[0]), min(height, _LETTER[1])
        return int(width) or width, int(height) or height

    @property
    def _text_area(self) -> Rect:
        area = Rect(0, 0, max(self._width * self._cell[0], 1), max(len(self._text) * self._cell[1], 1))
        area.center = self.area.center
        return area

    @property
    def _ends(self) -> list[int]:
        return [*self._lines, *self._columns]

    def _place_at(self, point: tuple[int, int]) -> tuple[int, int]:
        (width, height), area = self._cell, self._text_area
        line, column = int((point[1] - area.y) / height) + 1, int((point[0] - area.x) / width) + 1
        return min(max(line, 1), len(self._text)), min(max(column, 1), self._width)

    def _move_end(self, index: int, by: int) -> None:
        ends = self._ends
        ends[index] += by
        if 1 <= ends[0] <= ends[1] <= len(self._text) and 1 <= ends[2] <= ends[3] <= self._width:
            self._lines, self._columns = (ends[0], ends[1]), (ends[2], ends[3])
            self._choose_part()

    def _choose_part(self) -> None:
        """The symbols are guessed afresh, since the new part may have others."""
        options = replace(self._unanswered, fill=self._options.fill, characters=self._options.characters, maze=None)
        self._change(replace(options, lines=self._lines, columns=self._columns))

    def _turn_fill(self, by: int) -> None:
        fills = list(_FILLS)
        self._change(replace(self._options, fill=fills[(fills.index(self._options.fill) + by) % len(fills)]))

    def _change(self, options: ReadOptions) -> None:
        """The choice is kept even if it gives no maze, as it may be one step on the way to another."""
        self._options = replace(options, start=None, exits=())
        self._reread(self._options)
