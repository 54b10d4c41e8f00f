"""Asking how a file is to be read: its maze, beside what each of its symbols or colours means."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pygame
from pygame import Color, Rect, Surface
from pygame.event import Event

from game.errors import InputError
from game.formats import AmbiguousError, LevelError, ReadOptions
from game.formats.reader import ReaderFindings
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
from game.ui.screens.reading_text import TextTools
from game.ui.screens.reading_tools import OriginalTools
from game.ui.widgets.menu import Item, Menu
from game.ui.widgets.text import draw_panel, draw_top_bar, write, write_paragraph

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDE_BY_SIDE = Rect(8, 32, 212, 264), Rect(224, 32, 212, 264)
_STACKED = Rect(8, 32, 428, 130), Rect(8, 166, 428, 130)
_WIDE_SHAPE = 1.65
"""From this ratio of width to height, the original is shown larger above the maze than beside it."""
_REMARK = Rect(12, 302, 420, 36)
_FIRST_ITEM = Rect(442, 32, 190, 19)
_SYMBOLS_A_PAGE = 5
_MOST_OUTLINED_EXITS = 6
_SNAP_PIXELS = 4
_TILE_LABELS = [(kind.name, kind.label) for kind in TILE_KINDS if kind.symbol and kind.format == 1]
_MEANING_LABELS = dict([*_TILE_LABELS[:EXIT], ("start", term("start").capitalize()), *_TILE_LABELS[EXIT:]])


class ReadingScreen(Screen):
    def __init__(
        self,
        app: App,
        source: LevelSource,
        navigation: Navigation,
        choices: Mapping[str, Callable[[ReadOptions], object]],
        question: AmbiguousError | None = None,
    ) -> None:
        """`choices` are the ways on with the answer, by their labels. The focus starts on the last.

        With no `question`, it starts from how the file was last read. It shows no maze until `begin`.
        """
        super().__init__(app)
        self._candidates, self.question = question.candidates if question else [source.options], question
        self._source, self._navigation, self._choices = source, navigation, choices
        self._candidate = self._page = 0
        self.options = self._candidates[0]
        self.findings: ReaderFindings | None = None
        self.tools: OriginalTools | None = None
        self._showing_tools = False
        self._view = _SIDE_BY_SIDE[1]
        self._overview: Overview | None = None
        self._placing_exit = False
        self._cursor: Position | None = None
        """Where the keys would put a door."""
        self._trouble = ""
        self.menu = self._menu()

    def begin(self) -> None:
        def lay_out(original: "Image | list[str] | None") -> None:
            unanswered = self._source.unanswered
            if isinstance(original, list):
                self.tools = TextTools(original, unanswered, self._try)
            elif original:
                from game.ui.screens.reading_picture import PictureTools  # The first frame must not wait for Pillow.

                self.tools = PictureTools(original, replace(unanswered, maze=None), self._try)
            if self.tools:
                width, height = self.tools.size
                self.tools.area, self._view = _STACKED if width > _WIDE_SHAPE * height else _SIDE_BY_SIDE
            self._refresh_menu()
            self._try(
                self.options, replace(unanswered, fill="floor"), replace(unanswered, fill="floor", characters=True)
            )

        load_then(self.app, lambda progress: self._source.original(), lay_out)

    def actions(self) -> list[Action]:
        if self._cursor:
            moves = {button: partial(self._move_cursor, heading) for button, heading in HEADINGS.items()}
            return [
                Action(tr("Move"), dict(moves.items())),
                Action(tr("Place"), {Button.CONFIRM: partial(self._place, self._cursor)}),
                Action(tr("Cancel"), {Button.BACK: self._drop_cursor}),
            ]
        if self.tools and (actions := self.tools.actions()):
            return actions
        if self._showing_tools:
            return [*self.menu.actions(), Action(tr("Done"), {Button.BACK: self._toggle_tools})]
        onward = [Action(tr("Next"), {Button.NEXT: self._navigation.next})] if self._navigation.next else []
        return [*self.menu.actions(), *onward, self.back()]

    def update(self, seconds: float) -> None:
        self._navigation.poll(seconds)

    def on_event(self, event: Event) -> bool:
        if self.tools and self.tools.on_event(event):
            return True
        if is_click(event) and self._overview and (area := self._maze_area(self._overview)).collidepoint(event.pos):
            scale = self._overview.scale
            self._place((int((event.pos[1] - area.y) / scale), int((event.pos[0] - area.x) / scale)), snap=True)
            return True
        has_menu = not (self._cursor or (self.tools and self.tools.actions()))
        return (has_menu and self.menu.on_event(event)) or super().on_event(event)

    def draw(self, canvas: Surface) -> None:
        canvas.blit(self.app.tileset("foundry").backdrop, (0, 0))
        draw_top_bar(canvas, tr("How should {name} be read?", name=self._source.path.name))
        if self.tools:
            draw_panel(canvas, self.tools.area, "inset")
            self.tools.draw(canvas)
        draw_panel(canvas, self._view, "inset")
        if self._overview and self.findings:
            canvas.blit(self._overview.picture, self._maze_area(self._overview))
            maze = self.findings.level.maze
            self._outline(canvas, maze.start, ROBOT_COLOR)
            for way_out in maze.exits[:_MOST_OUTLINED_EXITS]:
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
        return overview.picture.get_rect(center=self._view.center)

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
        if self._showing_tools and self.tools:
            return self.tools.advice
        if self.question and self.options == self._candidates[0]:
            line, column, cause = self.question.line, self.question.column, self.question.cause
            if not line:
                return tr("This may be misread: {cause}.", cause=cause)
            return tr(
                "Line {line}, column {column}: {cause}. Say what is meant, or correct the file.",
                line=line,
                column=column,
                cause=cause,
            )
        return tr("Is this the file's maze? If not, put it right. A click moves the start. Your answer is kept.")

    @property
    def _symbols(self) -> list[SymbolRead]:
        return self.findings.reading.symbols if self.findings else []

    def _symbols_shown(self) -> list[SymbolRead]:
        return [] if self._showing_tools else self._symbols[self._page * _SYMBOLS_A_PAGE :][:_SYMBOLS_A_PAGE]

    def _menu(self) -> Menu:
        if self._showing_tools and self.tools:
            return Menu(self.app.audio, [*self.tools.items(), Item(tr("Done"), self._toggle_tools)], _FIRST_ITEM)
        items = [
            Item("", value=partial(_meaning_label, symbol), adjust=partial(self._turn, symbol))
            for symbol in self._symbols_shown()
        ]
        if len(self._symbols) > _SYMBOLS_A_PAGE:
            items.append(Item(tr("More symbols"), self._turn_page))
        if len(self._candidates) > 1:
            count = tr("{candidate} of {count}", candidate=self._candidate + 1, count=len(self._candidates))
            items.append(Item(tr("Reading"), value=lambda: count, adjust=self._next_candidate))
        if self._symbols:
            items.append(Item(tr("Swap wall and floor"), self._swap_walls))
        if self.tools:
            items.append(Item(self.tools.label, self._toggle_tools))
        if self.findings:
            items += [
                Item(tr("Swap the doors"), self._swap_doors),
                Item(tr("Place the start"), partial(self._raise_cursor, for_exit=False)),
                Item(tr("Place the exit"), partial(self._raise_cursor, for_exit=True)),
                *(Item(label, partial(self._answer, choice)) for label, choice in self._choices.items()),
            ]
        return Menu(self.app.audio, items or [Item(tr("Back"), self.app.pop)], _FIRST_ITEM)

    def _refresh_menu(self) -> None:
        """The focus stays on the item of the same label, or on the same row of symbols."""
        before, self.menu = self.menu, self._menu()
        labels = [item.label for item in self.menu.items]
        is_kept = before.item.label and before.item.label in labels
        self.menu.cursor.index = (
            labels.index(before.item.label) if is_kept else min(before.cursor.index, len(labels) - 1)
        )

    def _toggle_tools(self) -> None:
        self._showing_tools = not self._showing_tools
        self.menu = self._menu()
        self.menu.cursor.index = 0 if self._showing_tools else len(self.menu.items) - 1

    def _try(self, options: ReadOptions, *fallbacks: ReadOptions) -> None:
        """Show the maze that `options` give, or else that of the first fallback that gives one."""

        def show(findings: ReaderFindings) -> None:
            is_first = not self.findings and not self._showing_tools
            self.options, self.findings, self._trouble = options, findings, ""
            size = self._view.inflate(-12, -12).size
            self._overview = Overview(findings.level.maze, self.app.tileset("garden"), size)
            if self.tools:
                self.tools.follow(options, findings)
            if self._page * _SYMBOLS_A_PAGE >= len(self._symbols):
                self._page = 0
            self._refresh_menu()
            if is_first:
                self.menu.cursor.index = len(self.menu.items) - 1
            self.app.redraw()

        def refuse(error: InputError) -> None:
            if isinstance(error, AmbiguousError):
                self._try(error.candidates[0])  # One answer may leave a second question. Its candidates all load.
            elif fallbacks:
                self._try(*fallbacks)
            else:
                cause = error.cause if isinstance(error, LevelError) else error
                self._trouble = tr("That cannot be: {cause}.", cause=cause)
                self.app.audio.play("error")
                self.app.redraw()

        accepted = replace(options, accept_guess=True)
        load_then(self.app, lambda progress: self._source.examine(accepted), show, failed=refuse)

    def _answer(self, choice: Callable[[ReadOptions], object]) -> None:
        """A text's symbols are all spelled out, so that no later release guesses otherwise."""
        is_picture = self.tools and not isinstance(self.tools, TextTools)
        choice(self.options if is_picture else self._with_meanings({}))

    def _with_meanings(self, changes: dict[str, str]) -> ReadOptions:
        options, meanings = self.options, {symbol.name: symbol.meaning for symbol in self._symbols} | changes
        if self.findings and (reading := self.findings.reading).is_straightened and reading.frame:
            options = reading.frame.as_options(options)  # The colours are those of the straightened picture.
        return replace(options, meanings=tuple(meanings.items()))

    def _change_meanings(self, changes: dict[str, str]) -> None:
        """Doors that were clicked give way, since their tiles may now be wall."""
        self._try(replace(self._with_meanings(changes), start=None, exits=()))

    def _turn(self, symbol: SymbolRead, by: int) -> None:
        choices = [meaning for meaning in _MEANING_LABELS if meaning != "start" or symbol.tiles == 1]
        meaning = choices[(choices.index(symbol.meaning) + by if symbol.meaning in choices else 0) % len(choices)]
        meanings = dict(self._with_meanings({}).meanings)
        changes = {symbol.name: meaning}
        if meaning == "start":
            changes = {name: "floor" for name in meanings if meanings[name] in ("start", "doors")} | changes
        elif meaning == "wall" and all(other == "wall" for other in (meanings | changes).values() if other != "start"):
            changes = dict.fromkeys((name for name in meanings if meanings[name] == "wall"), "floor") | changes
        self._change_meanings(changes)

    def _swap_walls(self) -> None:
        other = {"wall": "floor", "floor": "wall"}
        self._change_meanings({each.name: other[each.meaning] for each in self._symbols if each.meaning in other})

    def _swap_doors(self) -> None:
        self._try(replace(self.options, swap_doors=not self.options.swap_doors))

    def _turn_page(self) -> None:
        pages = -(-len(self._symbols) // _SYMBOLS_A_PAGE)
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
        options = self.options
        if options.swap_doors:  # Doors that are placed are never swapped, so the present ones are named outright.
            options = replace(options, swap_doors=False, start=maze.start, exits=tuple(maze.exits[:1]))
        if self._placing_exit:
            options = replace(options, start=maze.exits[0] if tile == maze.start else maze.start, exits=(tile,))
        else:
            options = replace(options, start=tile, exits=(maze.start,) if maze.exits == [tile] else options.exits)
        self._placing_exit, self._cursor = not self._placing_exit, None
        self.app.audio.play("menu-select")
        self._try(options)


def _meaning_label(symbol: SymbolRead) -> str:
    return _MEANING_LABELS.get(symbol.meaning, tr("Both doors"))


def _draw_symbol(canvas: Surface, symbol: SymbolRead, row: Rect) -> None:
    box = Rect(row.x + 6, row.y + 3, 34, row.height - 6)
    canvas.fill(INK, box)
    if symbol.is_colour:
        canvas.fill(Color(symbol.name), box.inflate(-2, -2))
    else:
        write(canvas, tr("blank") if symbol.name == " " else symbol.name, box.center, anchor="center", width=box.width)
    write(canvas, f"×{symbol.tiles:,}", (box.right + 6, row.centery), DIM, anchor="midleft", width=46)
