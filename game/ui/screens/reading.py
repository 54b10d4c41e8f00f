"""Asking how a file is to be read: its maze, beside what each of its symbols or colours means."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pygame
from pygame import Color, Rect, Surface
from pygame.event import Event

from game.errors import InputError
from game.formats import AmbiguousError, LevelError, ReadOptions
from game.formats.reader import Findings
from game.formats.source import SymbolRead
from game.language import term, tr
from game.maze.grid import DELTAS, Position
from game.maze.tiles import EXIT, TILE_KINDS, WALL
from game.storage.saves.file_answers import LevelSource
from game.ui.app import App
from game.ui.art.palette import BAD, DIM, GOLD, INK, ROBOT_COLOR, TEXT
from game.ui.draw.small_maps import Overview
from game.ui.input.actions import Action
from game.ui.input.buttons import HEADINGS, Button
from game.ui.input.events import is_click
from game.ui.screen import Screen
from game.ui.screens.loading import load_then
from game.ui.screens.navigation import Navigation
from game.ui.widgets.menu import Item, Menu
from game.ui.widgets.text import draw_panel, draw_top_bar, write, write_paragraph

_VIEW = Rect(8, 32, 392, 264)
_REMARK = Rect(12, 302, 384, 36)
_FIRST_ITEM = Rect(408, 32, 224, 22)
_SYMBOLS_A_PAGE = 6
_SNAP_PIXELS = 4
_TILE_LABELS = [(kind.name, kind.label) for kind in TILE_KINDS if kind.symbol and kind.format == 1]
_MEANING_LABELS = dict([*_TILE_LABELS[:EXIT], ("start", term("start").capitalize()), *_TILE_LABELS[EXIT:]])


class ReadingScreen(Screen):
    def __init__(
        self,
        app: App,
        source: LevelSource,
        navigation: Navigation,
        answered: Callable[[ReadOptions], object],
        question: AmbiguousError | None = None,
        verb: str = "",
    ) -> None:
        """With no `question`, the screen starts from how the file was last read. No maze is shown until `begin`."""
        super().__init__(app)
        self._verb = verb or tr("Play")
        candidates, self._question = question.candidates if question else [source.options], question
        self._source, self._candidates, self._navigation, self._answered = source, candidates, navigation, answered
        self._candidate = self._page = 0
        self.options = candidates[0]
        self.findings: Findings | None = None
        self._overview: Overview | None = None
        self._placing_exit = False
        self._cursor: Position | None = None
        """The tile under the keyboard's cursor, while the start or the exit is being placed."""
        self._trouble = ""
        self.menu = self._menu()

    def begin(self) -> None:
        self._try(self.options)

    def actions(self) -> list[Action]:
        if self._cursor:
            moves = {button: partial(self._move_cursor, heading) for button, heading in HEADINGS.items()}
            return [
                Action(tr("Move"), dict(moves.items())),
                Action(tr("Place"), {Button.CONFIRM: partial(self._place, self._cursor)}),
                Action(tr("Cancel"), {Button.BACK: self._drop_cursor}),
            ]
        onward = [Action(tr("Next"), {Button.NEXT: self._navigation.next})] if self._navigation.next else []
        return [*self.menu.actions(), *onward, self.back()]

    def update(self, seconds: float) -> None:
        self._navigation.poll(seconds)

    def on_event(self, event: Event) -> bool:
        if is_click(event) and self._overview and (area := self._maze_area(self._overview)).collidepoint(event.pos):
            scale = self._overview.scale
            self._place((int((event.pos[1] - area.y) / scale), int((event.pos[0] - area.x) / scale)), snap=True)
            return True
        return (not self._cursor and self.menu.on_event(event)) or super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("foundry").backdrop, (0, 0))
        draw_top_bar(canvas, tr("How should {name} be read?", name=self._source.path.name))
        draw_panel(canvas, _VIEW, "inset")
        if self._overview and self.findings:
            canvas.blit(self._overview.picture, self._maze_area(self._overview))
            maze = self.findings.level.maze
            self._outline(canvas, maze.start, ROBOT_COLOR)
            for way_out in maze.exits[:_SYMBOLS_A_PAGE]:
                self._outline(canvas, way_out, BAD)
            if self._cursor:
                self._outline(canvas, self._cursor, GOLD)
        draw_panel(canvas, _REMARK.inflate(8, 4))
        write_paragraph(canvas, self._remark(), _REMARK.inflate(-8, -8), BAD if self._trouble else TEXT)
        self.menu.draw(canvas)
        for symbol, area in zip(self._symbols_shown(), self.menu.areas, strict=False):
            _draw_symbol(canvas, symbol, area)

    def point_of(self, tile: Position) -> tuple[int, int]:
        """The middle of a tile, on the canvas."""
        assert self._overview
        area, scale = self._maze_area(self._overview), self._overview.scale
        return area.x + int((tile[1] + 0.5) * scale), area.y + int((tile[0] + 0.5) * scale)

    def _maze_area(self, overview: Overview) -> Rect:
        return overview.picture.get_rect(center=_VIEW.center)

    def _outline(self, canvas: Surface, tile: Position, color: tuple[int, int, int]) -> None:
        side = max(int(self._overview.scale if self._overview else 0), 3) + 4
        box = Rect(0, 0, side, side)
        box.center = self.point_of(tile)
        pygame.draw.rect(canvas, INK, box.inflate(2, 2), 1)
        pygame.draw.rect(canvas, color, box, 2)

    def _remark(self) -> str:
        if self._trouble:
            return self._trouble
        if self._placing_exit:
            return tr("Click an open tile to put the exit there.")
        if self._question and self._question.line and self.options == self._candidates[0]:
            line, column, cause = self._question.line, self._question.column, self._question.cause
            return tr(
                "Line {line}, column {column}: {cause}. Say what is meant, or correct the file.",
                line=line,
                column=column,
                cause=cause,
            )
        return tr("Change what a symbol means, or click an open tile to put the start there. Your answer is kept.")

    def _symbols_shown(self) -> list[SymbolRead]:
        symbols = self.findings.symbols if self.findings else []
        return symbols[self._page * _SYMBOLS_A_PAGE :][:_SYMBOLS_A_PAGE]

    def _menu(self) -> Menu:
        items = [
            Item("", value=partial(_meaning_label, symbol), adjust=partial(self._turn, symbol))
            for symbol in self._symbols_shown()
        ]
        if self.findings and len(self.findings.symbols) > _SYMBOLS_A_PAGE:
            items.append(Item(tr("More symbols"), self._turn_page))
        if len(self._candidates) > 1:
            count = tr("{candidate} of {count}", candidate=self._candidate + 1, count=len(self._candidates))
            items.append(Item(tr("Reading"), value=lambda: count, adjust=self._next_candidate))
        if self.findings:
            items += [
                Item(tr("Place the start"), partial(self._raise_cursor, for_exit=False)),
                Item(tr("Place the exit"), partial(self._raise_cursor, for_exit=True)),
                Item(self._verb, lambda: self._answered(self._whole_answer())),
            ]
        return Menu(self.app.audio, items or [Item(tr("Back"), self.app.pop)], _FIRST_ITEM)

    def _refresh_menu(self) -> None:
        """Rebuild the menu. The focus keeps its distance from the bottom, or from the top if it is on a symbol."""
        before, self.menu = self.menu, self._menu()
        index = before.cursor.index + (len(self.menu.items) - len(before.items)) * bool(before.item.label)
        self.menu.cursor.index = min(max(index, 0), len(self.menu.items) - 1)

    def _try(self, options: ReadOptions) -> None:
        def show(findings: Findings) -> None:
            is_first = not self.findings
            self.options, self.findings, self._trouble = options, findings, ""
            self._overview = Overview(findings.level.maze, self.app.tileset("garden"), _VIEW.inflate(-12, -12).size)
            self._refresh_menu()
            if is_first:
                self.menu.cursor.index = len(self.menu.items) - 1
            self.app.redraw()

        def refuse(error: InputError) -> None:
            if isinstance(error, AmbiguousError) and error.candidates[0] != options:
                self._try(error.candidates[0])  # One answer may leave a second question.
                return
            self._trouble = tr(
                "That cannot be: {cause}.", cause=error.cause if isinstance(error, LevelError) else error
            )
            self.app.audio.play("error")
            self.app.redraw()

        load_then(self.app, lambda progress: self._source.examine(options), show, failed=refuse)

    def _whole_answer(self, changes: dict[str, str] | None = None) -> ReadOptions:
        """The options with every symbol's meaning spelled out, so that no later release guesses differently."""
        symbols = self.findings.symbols if self.findings else []
        meanings = {symbol.name: symbol.meaning for symbol in symbols} | (changes or {})
        return replace(self.options, meanings=tuple(meanings.items()))

    def _turn(self, symbol: SymbolRead, by: int) -> None:
        """Cycle a symbol's meaning. A start or exit placed by hand is dropped, since its tile may now be wall."""
        choices = [meaning for meaning in _MEANING_LABELS if meaning != "start" or symbol.tiles == 1]
        meaning = choices[(choices.index(symbol.meaning) + by if symbol.meaning in choices else 0) % len(choices)]
        meanings = dict(self._whole_answer().meanings)
        changes = {symbol.name: meaning}
        if meaning == "start":
            changes = {name: "floor" for name in meanings if meanings[name] in ("start", "doors")} | changes
        elif meaning == "wall" and all(other == "wall" for other in (meanings | changes).values() if other != "start"):
            changes = dict.fromkeys((name for name in meanings if meanings[name] == "wall"), "floor") | changes
        self._try(replace(self._whole_answer(changes), start=None, exits=()))

    def _turn_page(self) -> None:
        pages = -(-len(self.findings.symbols) // _SYMBOLS_A_PAGE) if self.findings else 1
        self._page = (self._page + 1) % pages
        self._refresh_menu()

    def _next_candidate(self, by: int) -> None:
        self._candidate = (self._candidate + by) % len(self._candidates)
        self._refresh_menu()
        self._try(self._candidates[self._candidate])

    def _raise_cursor(self, *, for_exit: bool) -> None:
        if self.findings:
            maze = self.findings.level.maze
            self._placing_exit, self._cursor = for_exit, maze.exits[0] if for_exit else maze.start

    def _drop_cursor(self) -> None:
        self._cursor = None

    def _move_cursor(self, heading: int) -> None:
        if self._cursor and self.findings:
            maze, (down, across) = self.findings.level.maze, DELTAS[heading]
            self._cursor = (self._cursor[0] + down) % maze.rows, (self._cursor[1] + across) % maze.cols

    def _place(self, tile: Position, *, snap: bool = False) -> None:
        """Put the start or the exit on `tile`. Putting the start on the exit, or the reverse, swaps them."""
        if not (self.findings and self._overview):
            return
        maze = self.findings.level.maze
        reach = int(_SNAP_PIXELS / self._overview.scale) * snap
        top, left = max(tile[0] - reach, 0), max(tile[1] - reach, 0)
        near = np.argwhere(maze.tiles[top : tile[0] + reach + 1, left : tile[1] + reach + 1] != WALL) + np.array(
            [top, left]
        )
        if not len(near):
            self._trouble = tr("A door needs an open tile.")
            self.app.audio.play("error")
            return
        row, col = near[np.abs(near - tile).sum(axis=1).argmin()].tolist()
        tile = row, col
        if self._placing_exit:
            options = replace(self.options, start=maze.exits[0] if tile == maze.start else maze.start, exits=(tile,))
        else:
            options = replace(
                self.options, start=tile, exits=(maze.start,) if maze.exits == [tile] else self.options.exits
            )
        self._placing_exit, self._cursor = not self._placing_exit, None
        self.app.audio.play("menu-select")
        self._try(options)


def _meaning_label(symbol: SymbolRead) -> str:
    return _MEANING_LABELS.get(symbol.meaning, tr("Both doors"))


def _draw_symbol(canvas: Surface, symbol: SymbolRead, row: Rect) -> None:
    box = Rect(row.x + 6, row.y + 4, 40, row.height - 8)
    canvas.fill(INK, box)
    if symbol.is_colour:
        canvas.fill(Color(symbol.name), box.inflate(-2, -2))
    else:
        write(canvas, tr("blank") if symbol.name == " " else symbol.name, box.center, anchor="center", width=box.width)
    write(canvas, f"×{symbol.tiles:,}", (box.right + 6, row.centery), DIM, anchor="midleft", width=60)
