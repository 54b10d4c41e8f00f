"""The editor's screen: which key, click or button does what."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.lab.level_solutions import SOLVED_AT
from game.language import term, tr
from game.race.course.difficulty import DIFFICULTIES
from game.race.solver.plays import Play
from game.storage.files.zips import is_zip
from game.storage.level_files import is_folder
from game.storage.saves.drafts import DraftFile, EditableLevel
from game.ui.app import App
from game.ui.art.palette import DIM
from game.ui.browser.screen import OpenScreen
from game.ui.draw.hud import draw_caption
from game.ui.editor import copy_paste, forms, panels, tile_marks
from game.ui.editor.document import blank_level
from game.ui.editor.opening import open_then
from game.ui.editor.panels import BRUSHES, Tool
from game.ui.editor.pen import Mode, Pen
from game.ui.editor.playtest import start_playtest
from game.ui.editor.recovery import offer_drafts
from game.ui.editor.saving import SaveDialogs
from game.ui.editor.verdict_panels import (
    difficulties_shown,
    difficulty_areas,
    draw_level_verdict,
    draw_odds,
    solution_button_areas,
)
from game.ui.editor.view import View
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Action, Callback
from game.ui.input.buttons import HEADINGS, Button
from game.ui.input.events import is_click, pointed_at
from game.ui.input.keyboard_layouts import printed_on
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog
from game.ui.widgets.menu import Item

_COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_META
_MODES = {
    Mode.DRAW: tr("Paint"),
    Mode.FILL: tr("Fill"),
    Mode.RECTANGLE: tr("Rectangle"),
    Mode.OUTLINE: tr("Outline"),
    Mode.COPY: tr("Copy"),
    Mode.STAMP: tr("Place"),
}
_MODE_KEYS = {Mode.DRAW: "B", Mode.FILL: "F", Mode.RECTANGLE: "T", Mode.OUTLINE: "O", Mode.COPY: "C"}
_ALSO = {
    "Z": "Ctrl+Z", "Y": "Ctrl+Y", "Ctrl+Shift+Z": "Ctrl+Y", "Ctrl+S": "F2", "Ctrl+Shift+S": "F3", "Ctrl+N": "F6",
    "Ctrl+O": "F7", "Ctrl++": "+", "Ctrl+−": "−",
}  # fmt: skip
_MOUSE_HELP_TOP = 318
_MOUSE_HELP = tr("Drag to paint · Right button erases · Wheel zooms · Middle pans")


class EditorScreen(Screen):
    def __init__(self, app: App, work: EditableLevel | None = None) -> None:
        """With no `work`, the editor opens a blank level."""
        super().__init__(app)
        self._show_routes, self._show_winning_tiles = True, False
        self._drafts_offered = False
        self._hovered: int | None = None
        self._hovered_brush: int | None = None
        self.difficulty: str = app.settings.difficulty
        """The difficulty of test races."""
        self._lay_out(work or EditableLevel(blank_level()))

    def actions(self) -> list[Action]:
        pen, brushes, on_pad = self.pen, list(BRUSHES), self.app.controls.using_pad
        paint = partial(pen.put_down, pen.brush)
        next_brush = brushes[brushes.index(pen.brush) + 1 - len(brushes)]
        return [
            Action(tr("Move"), {button: partial(pen.step, heading) for button, heading in HEADINGS.items()}),
            Action(_MODES[pen.mode], {Button.CONFIRM if on_pad else Button.CALL: paint}),
            Action(
                tr("Let go") if pen.mode is Mode.STAMP else tr("Erase"),
                {Button.CALL if on_pad else pygame.KSCAN_DELETE: pen.erase},
            ),
            Action(tr("Next tile"), {Button.OTHER: partial(self._pick, next_brush)}),
            Action(tr("Test-play"), {Button.PAUSE: self._test}),
            Action(
                tr("Difficulty") if self._difficulty_matters and not on_pad else "",
                {pygame.KSCAN_F9: partial(self._turn_difficulty, 1)},
            ),
            Action(tr("Menu"), {Button.BACK: self._menu}),
            Action("", {Button.CONFIRM: paint, pygame.KSCAN_DELETE: pen.erase, pygame.KSCAN_BACKSPACE: pen.erase}),
        ]

    def on_event(self, event: Event) -> bool:
        self.view.catch_up()
        if event.type == pygame.DROPFILE:
            self.open(Path(event.file))
            return True
        if self.pen.on_event(event) and event.type != pygame.MOUSEMOTION:
            return True
        if event.type == pygame.KEYDOWN and self._shortcut(event):
            return True
        tool, brush = pointed_at(event, self._tool_areas()), pointed_at(event, panels.BRUSH_AREAS)
        if event.type == pygame.MOUSEMOTION:
            self._hovered, self._hovered_brush = tool, brush
        elif is_click(event) and brush is not None:
            self._pick(list(BRUSHES)[brush])
        elif is_click(event) and tool is not None:
            self._tools()[tool].callback()
        elif is_click(event) and (row := pointed_at(event, difficulty_areas(len(DIFFICULTIES)))) is not None:
            self._turn_difficulty(row - DIFFICULTIES.index(self.difficulty))
        return super().on_event(event)

    def on_shown(self) -> None:
        self.pen.lift()
        self._hovered = self._hovered_brush = None
        if not self._drafts_offered:
            self._drafts_offered = True
            offer_drafts(self, self._begin, self.workspace.origin and self.workspace.origin.path)

    def on_interrupted(self) -> None:
        self.pen.lift()

    def may_quit(self) -> bool:
        if self.workspace.write_draft().result():
            return True
        while self.app.top is not self:
            self.app.pop()
        SaveDialogs(self, self.workspace, self.app.request_quit).ask(drafted=False)
        return False

    def on_closed(self) -> None:
        self.workspace.close()

    def update(self, seconds: float) -> None:
        self.view.catch_up()
        if self.app.top is self and self.pen.scroll_at_edge(seconds):
            self.app.redraw()
        if self.workspace.update(seconds):
            self.app.redraw()
        self.music = self.workspace.theme

    def draw(self, canvas: Surface) -> None:
        workspace, tileset = self.workspace, self.app.tileset(self.workspace.theme)
        canvas.blit(tileset.backdrop, (0, 0))
        self.view.draw(canvas, tileset, self.pen.cursor, workspace.links if self._show_routes else None)
        solution = workspace.study.findings.solution
        if self._show_routes and solution.quickest:
            tile_marks.mark_blocks(canvas, self.view, solution.quickest.blocks)
        if self._show_winning_tiles:
            tile_marks.mark_winning_tiles(canvas, self.view, solution.winning_tiles)
        if corners := self.pen.corners:
            self.view.draw_outline(canvas, *corners, self.pen.piece if self.pen.mode is Mode.STAMP else None, tileset)
        panels.draw_heading(canvas, workspace, self.pen.cursor)
        if not workspace.document.revision and self.view.tile_area(self.pen.cursor).bottom < _MOUSE_HELP_TOP:
            draw_caption(canvas, _MOUSE_HELP, DIM)
        named = self.pen.brush if self._hovered_brush is None else list(BRUSHES)[self._hovered_brush]
        panels.draw_palette(canvas, panels.PALETTE, tileset, self.pen.brush, named)
        draw_level_verdict(canvas, workspace, self.difficulty)
        draw_odds(canvas, workspace, self.difficulty)
        for number, (tool, area) in enumerate(zip(self._tools(), self._tool_areas(), strict=True)):
            panels.draw_button(canvas, area, tool, hovered=number == self._hovered)

    def open(self, path: Path) -> None:
        self.pen.lift()
        if is_folder(path) or is_zip(path):
            self.app.push(OpenScreen(self.app, path, self.open))
            return

        def offer_its_drafts() -> None:
            offer_drafts(self, self._begin, path)

        open_then(self.app, path, partial(self._begin, then=offer_its_drafts))

    def _tools(self) -> list[Tool]:
        """The buttons, in the order of their areas."""
        document = self.workspace.document
        return [
            *(
                Tool(_MODES[mode], key, partial(self._use, mode), chosen=mode is self.pen.mode)
                for mode, key in _MODE_KEYS.items()
            ),
            *self._piece_tools(),
            Tool(tr("Undo"), "Ctrl+Z", partial(self._retrace, document.undo), document.can_undo),
            Tool(tr("Redo"), "Ctrl+Y", partial(self._retrace, document.redo), document.can_redo),
            Tool(tr("In"), "+", partial(self._zoom, 1)),
            Tool(tr("Out"), "−", partial(self._zoom, -1)),
            *self._file_tools(),
            Tool(tr("Routes"), "V", self._toggle_routes, chosen=self._show_routes),
            *self._solution_tools(),
        ]

    def _tool_areas(self) -> list[Rect]:
        solution_areas = solution_button_areas(self.workspace) if self.workspace.shows_answers else []
        return [*panels.TOOL_AREAS, *solution_areas]

    def _solution_tools(self) -> list[Tool]:
        if not self.workspace.shows_answers:
            return []
        solution, name = self.workspace.study.findings.solution, self.workspace.name
        count, best, cheapest = len(solution.winning_tiles), solution.quickest, solution.cheapest
        tiles = tr("Winning tiles: {count}", count=count) if count and solution.proven else tr("Winning tiles")
        watch_best = partial(self._watch, best, tr("Best solution: {name}", name=name))
        watch_cheapest = partial(self._watch, cheapest, tr("Cheapest solution: {name}", name=name))
        return [
            Tool(tiles, "G", self._toggle_winning_tiles, bool(count), self._show_winning_tiles),
            Tool("▶ " + tr("Best"), "H", watch_best, bool(best)),
            Tool("▶ " + tr("Cheapest"), "J", watch_cheapest, bool(cheapest)),
        ]

    @property
    def _difficulty_matters(self) -> bool:
        return len(difficulties_shown(self.workspace)) > 1

    def _piece_tools(self) -> list[Tool]:
        document, pen = self.workspace.document, self.pen
        return [
            Tool(
                tr("Paste"), "Ctrl+V", partial(copy_paste.paste, self.app, document, pen), chosen=pen.mode is Mode.STAMP
            ),
            Tool(tr("Mirror…"), "M", lambda: self.app.push(copy_paste.mirror_dialog(self, document, pen))),
        ]

    def _file_tools(self) -> list[Tool]:
        document, push = self.workspace.document, self.app.push
        return [
            Tool(tr("Save"), "F2", lambda: SaveDialogs(self, self.workspace).save()),
            Tool(tr("Save as…"), "F3", lambda: SaveDialogs(self, self.workspace).save_as()),
            Tool(tr("Details…"), "F4", lambda: push(forms.details_dialog(self, document))),
            Tool(tr("Size…"), "F5", lambda: push(forms.size_dialog(self, document))),
            Tool(
                tr("New…"), "F6", lambda: push(forms.new_dialog(self, lambda level: self._begin(EditableLevel(level))))
            ),
            Tool(tr("Open…"), "F7", self._browse),
            Tool(tr("Drafts…"), "F8", self._offer_drafts),
        ]

    def _shortcut(self, event: Event) -> bool:
        """Run the shortcut for a key press. A key that is bound to a game button is a shortcut only with Ctrl."""
        name, mod = printed_on(event), getattr(event, "mod", 0)
        if command := bool(mod & _COMMAND_KEYS):
            name = f"Ctrl+Shift+{name}" if mod & pygame.KMOD_SHIFT else f"Ctrl+{name}"
        elif any(event.scancode in side.values() for side in self.app.controls.keys):
            return False
        shortcuts = {tool.key: tool.callback for tool in self._tools()}
        shortcuts |= {key: partial(self._pick, brush) for key, brush in panels.BRUSH_KEYS.items()}
        shortcuts["Ctrl+C"] = partial(copy_paste.copy_level, self.app, self.workspace.document)
        if callback := shortcuts.get(_ALSO.get(name, name)):
            callback()
        return command or bool(callback)

    def _menu(self) -> None:
        document = self.workspace.document

        def retrace(by: int) -> None:
            self._retrace(document.undo if by < 0 else document.redo)

        def turn_mode(by: int) -> None:
            modes = list(_MODE_KEYS)
            self.pen.use(modes[((modes.index(self.pen.mode) if self.pen.mode in modes else 0) + by) % len(modes)])

        files = [Item(tool.label, tool.callback) for tool in self._file_tools()]
        solving = [Item(tool.label, tool.callback) for tool in self._solution_tools() if tool.enabled]
        difficulty = Item(tr("Test-play at"), value=lambda: term(self.difficulty).title(), adjust=self._turn_difficulty)
        items = [
            Item(tr("Tool"), value=lambda: _MODES[self.pen.mode], adjust=turn_mode),
            Item(tr("History"), value=lambda: tr("undo · redo"), adjust=retrace),
            Item(tr("Zoom"), value=lambda: self.view.zoom_text, adjust=self._zoom),
            Item(tr("Routes"), self._toggle_routes, lambda: tr("shown") if self._show_routes else tr("hidden")),
            *([difficulty] if self._difficulty_matters else []),
            *([Item(tr("Solution…"), partial(self._submenu, tr("Solution"), solving))] if solving else []),
            *(Item(tool.label, tool.callback) for tool in self._piece_tools()),
            *files[:4],
            Item(tr("Another level…"), partial(self._submenu, tr("Another level"), files[4:])),
            Item(tr("Leave the editor"), SaveDialogs(self, self.workspace, partial(self.app.dismiss, self)).offer),
        ]
        self.app.push(Dialog(self, tr("Editor"), "", items))

    def _submenu(self, heading: str, items: list[Item]) -> None:
        self.app.push(Dialog(self, heading, "", items))

    def _lay_out(self, work: EditableLevel, restored: DraftFile | None = None) -> None:
        self.workspace = Workspace(self.app.profile, work, restored)
        self.view = View(panels.VIEW, self.workspace.document, work.underlay)
        self.pen = Pen(self.app, self.workspace.document, self.view)
        self.music = self.workspace.theme
        for note in work.level.notes:
            self.app.toasts.show(note)

    def _begin(self, work: EditableLevel, restored: DraftFile | None = None, then: Callback = lambda: None) -> None:
        def swap() -> None:
            if self.workspace.document.modified:
                self.app.toasts.show(tr("Your changes to {name} are kept under Drafts.", name=self.workspace.name))
            self.workspace.close()
            self._lay_out(work, restored)
            then()

        SaveDialogs(self, self.workspace, swap).offer(unless_drafted=True)

    def _browse(self) -> None:
        self.app.push(OpenScreen(self.app, self.workspace.origin and self.workspace.origin.path.parent, self.open))

    def _offer_drafts(self) -> None:
        offer_drafts(self, self._begin, if_none=partial(self.app.toasts.show, tr("There are no other drafts.")))

    def _pick(self, brush: int) -> None:
        self.pen.pick(brush)
        self.app.audio.play("menu-move")

    def _use(self, mode: Mode) -> None:
        self.pen.use(mode)
        self.app.audio.play("menu-move")

    def _turn_difficulty(self, by: int) -> None:
        if self._difficulty_matters:
            self.difficulty = DIFFICULTIES[(DIFFICULTIES.index(self.difficulty) + by) % len(DIFFICULTIES)]
            self.app.audio.play("menu-move")

    def _retrace(self, callback: Callback) -> None:
        self.pen.lift()
        callback()
        self.app.audio.play("step")

    def _zoom(self, by: int) -> None:
        self.view.zoom(by, self.pen.cursor)

    def _toggle_routes(self) -> None:
        self._show_routes = not self._show_routes

    def _toggle_winning_tiles(self) -> None:
        self._show_winning_tiles = not self._show_winning_tiles

    def _test(self) -> None:
        self._race(tr("Test: {name}", name=self.workspace.name), self.difficulty)

    def _watch(self, play: Play | None, title: str) -> None:
        if play and self.workspace.analysed:
            self._race(title, SOLVED_AT, play)

    def _race(self, title: str, difficulty: str, play: Play | None = None) -> None:
        self.workspace.keep_draft()
        if not self.workspace.study.complete:
            self.workspace.study.stop()  # It would take processor time from the race.
        start_playtest(self.app, self.workspace.themed_level(), title, difficulty, play)
