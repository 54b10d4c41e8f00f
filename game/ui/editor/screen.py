"""The editor's screen: which key, click or button does what."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.maze.tiles import FLOOR
from game.storage.drafts import DraftFile, EditableLevel
from game.storage.level_files import is_folder, open_file
from game.ui.actions import Action, Callback
from game.ui.app import App
from game.ui.art.palette import DIM
from game.ui.browser.screen import OpenScreen
from game.ui.buttons import HEADINGS, Button, scancodes
from game.ui.draw.hud import draw_caption
from game.ui.editor import forms, panels
from game.ui.editor.document import blank_level
from game.ui.editor.panels import BRUSHES, Tool
from game.ui.editor.pen import Pen
from game.ui.editor.playtest import start_playtest
from game.ui.editor.recovery import offer_drafts
from game.ui.editor.saving import SaveDialogs
from game.ui.editor.view import View
from game.ui.editor.workspace import Workspace
from game.ui.mouse import is_click, pointed_at
from game.ui.progress import Progress
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog
from game.ui.screens.loading import load_then
from game.ui.widgets.menu import Item

_COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_META
_VIEW_TOOLS = 5
_MOUSE_HELP_TOP = 318
_MOUSE_HELP = "Drag to paint · Right button erases · Wheel zooms · Middle button pans"


def open_then(app: App, path: Path, then: Callable[[EditableLevel], object]) -> None:
    def read(progress: Progress) -> EditableLevel:
        progress.begin(f"Reading {path.name}")
        return open_file(path)

    load_then(app, read, then)


class EditorScreen(Screen):
    def __init__(self, app: App, work: EditableLevel | None = None) -> None:
        """With no `work`, it begins with a blank level."""
        super().__init__(app)
        self._show_routes = True
        self._drafts_offered = False
        self._hovered: int | None = None
        self._lay_out(work or EditableLevel(blank_level()))

    def actions(self) -> list[Action]:
        pen, brushes = self.pen, list(BRUSHES)
        shortcuts = {pygame.KSCAN_1 + number: partial(self._pick, brush) for number, brush in enumerate(brushes)}
        bound = {code for side in self.app.controls.keys for code in side.values()}
        keys: dict[int, Callback] = {tool.key: tool.callback for tool in self._tools()}
        keys.update(shortcuts)
        paint, erase = partial(pen.put_down, pen.brush), partial(pen.put_down, FLOOR)
        return [
            Action("Move", {button: partial(pen.step, heading) for button, heading in HEADINGS.items()}),
            Action("Paint", {Button.CALL: paint}),
            Action("Erase", {Button.RETRY: erase}),
            Action(
                "Next tile", {Button.NEXT: partial(self._pick, brushes[brushes.index(pen.brush) + 1 - len(brushes)])}
            ),
            Action("Test-play", {Button.PAUSE: self._test}),
            Action("Menu", {Button.BACK: self._menu}),
            Action("", {Button.CONFIRM: paint, pygame.KSCAN_DELETE: erase, pygame.KSCAN_BACKSPACE: erase}),
            Action("", {key: callback for key, callback in keys.items() if key not in bound}),
        ]

    def on_event(self, event: Event) -> bool:
        self.view.catch_up()
        if event.type == pygame.DROPFILE:
            self.open(Path(event.file))
            return True
        if self.pen.on_event(event) and event.type != pygame.MOUSEMOTION:
            return True
        if event.type == pygame.KEYDOWN and getattr(event, "mod", 0) & _COMMAND_KEYS:
            self._command(event)
            return True
        if event.type == pygame.MOUSEMOTION:
            self._hovered = pointed_at(event, self._tool_areas())
        elif is_click(event) and (brush := pointed_at(event, panels.BRUSH_AREAS)) is not None:
            self._pick(list(BRUSHES)[brush])
        elif is_click(event) and (tool := pointed_at(event, self._tool_areas())) is not None:
            self._tools()[tool].callback()
        return super().on_event(event)

    def on_shown(self) -> None:
        self.pen.lift()
        self._hovered = None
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
        panels.draw_heading(canvas, workspace, self.pen.cursor)
        if not workspace.document.revision and self.view.tile_area(self.pen.cursor).bottom < _MOUSE_HELP_TOP:
            draw_caption(canvas, _MOUSE_HELP, DIM)
        panels.draw_palette(canvas, tileset, self.pen.brush)
        panels.draw_assessment(canvas, workspace.analysis, thinking=workspace.thinking)
        for number, (tool, area) in enumerate(zip(self._tools(), self._tool_areas(), strict=True)):
            key = {pygame.KSCAN_EQUALS: "+", pygame.KSCAN_MINUS: "−"}.get(tool.key) or self.app.controls.label(tool.key)
            panels.draw_button(canvas, area, tool.label, key, lit=number == self._hovered, enabled=tool.enabled)

    def open(self, path: Path) -> None:
        self.pen.lift()
        if is_folder(path):
            self.app.push(OpenScreen(self.app, path, self.open))
            return

        def offer_its_drafts() -> None:
            offer_drafts(self, self._begin, path)

        open_then(self.app, path, partial(self._begin, then=offer_its_drafts))

    def _tools(self) -> list[Tool]:
        document, push = self.workspace.document, self.app.push
        return [
            Tool("Undo", pygame.KSCAN_Z, partial(self._retrace, document.undo), document.can_undo),
            Tool("Redo", pygame.KSCAN_Y, partial(self._retrace, document.redo), document.can_redo),
            Tool("Zoom in", pygame.KSCAN_EQUALS, partial(self._zoom, 1)),
            Tool("Zoom out", pygame.KSCAN_MINUS, partial(self._zoom, -1)),
            Tool("Hide routes" if self._show_routes else "Show routes", pygame.KSCAN_V, self._toggle_routes),
            Tool("Save", pygame.KSCAN_F2, lambda: SaveDialogs(self, self.workspace).save()),
            Tool("Save as…", pygame.KSCAN_F3, lambda: SaveDialogs(self, self.workspace).save_as()),
            Tool("Details…", pygame.KSCAN_F4, lambda: push(forms.details_dialog(self, document))),
            Tool("Size…", pygame.KSCAN_F5, lambda: push(forms.size_dialog(self, document))),
            Tool(
                "New…",
                pygame.KSCAN_F6,
                lambda: push(forms.new_dialog(self, lambda level: self._begin(EditableLevel(level)))),
            ),
            Tool("Open…", pygame.KSCAN_F7, self._browse),
            Tool("Drafts…", pygame.KSCAN_F8, self._offer_drafts),
        ]

    def _tool_areas(self) -> list[Rect]:
        others = len(self._tools()) - _VIEW_TOOLS
        return panels.stacked(panels.LEFT_BUTTONS, _VIEW_TOOLS) + panels.stacked(panels.RIGHT_BUTTONS, others)

    def _command(self, event: Event) -> None:
        """Ctrl-Z and its like go by the letter on the key, where it has a Latin one."""
        key = getattr(event, "key", 0)
        code = scancodes()[chr(key).upper()] if ord("a") <= key <= ord("z") else event.scancode
        plain, shifted = {
            pygame.KSCAN_Z: (pygame.KSCAN_Z, pygame.KSCAN_Y),
            pygame.KSCAN_S: (pygame.KSCAN_F2, pygame.KSCAN_F3),
            pygame.KSCAN_N: (pygame.KSCAN_F6, None),
            pygame.KSCAN_O: (pygame.KSCAN_F7, None),
        }.get(code, (code, code))
        for tool in self._tools():
            if tool.key == (shifted if event.mod & pygame.KMOD_SHIFT else plain):
                tool.callback()

    def _menu(self) -> None:
        undo, redo, _, _, routes, *dialogs = self._tools()
        items = [
            Item("History", value=lambda: "undo · redo", adjust=lambda by: (undo if by < 0 else redo).callback()),
            Item("Zoom", value=lambda: self.view.zoom_text, adjust=self._zoom),
            *(Item(tool.label, tool.callback) for tool in (routes, *dialogs)),
            Item("Leave the editor", SaveDialogs(self, self.workspace, partial(self.app.dismiss, self)).offer),
        ]
        self.app.push(Dialog(self, "Editor", "", items))

    def _lay_out(self, work: EditableLevel, restored: DraftFile | None = None) -> None:
        self.workspace = Workspace(self.app.profile, work, restored)
        self.view = View(panels.VIEW, self.workspace.document)
        self.pen = Pen(self.workspace.document, self.view)
        self.music = self.workspace.theme
        for note in work.level.notes:
            self.app.toasts.show(note)

    def _begin(self, work: EditableLevel, restored: DraftFile | None = None, then: Callback = lambda: None) -> None:
        def swap() -> None:
            if self.workspace.document.modified:
                self.app.toasts.show(f"Your changes to {self.workspace.name} are kept under Drafts.")
            self.workspace.close()
            self._lay_out(work, restored)
            then()

        SaveDialogs(self, self.workspace, swap).offer(unless_drafted=True)

    def _browse(self) -> None:
        self.app.push(OpenScreen(self.app, self.workspace.origin and self.workspace.origin.path.parent, self.open))

    def _offer_drafts(self) -> None:
        offer_drafts(self, self._begin, if_none=partial(self.app.toasts.show, "There are no other drafts."))

    def _pick(self, brush: int) -> None:
        self.pen.brush = brush
        self.app.audio.play("menu-move")

    def _retrace(self, callback: Callback) -> None:
        self.pen.lift()
        callback()
        self.app.audio.play("step")

    def _zoom(self, by: int) -> None:
        self.view.zoom(by, self.pen.cursor)

    def _toggle_routes(self) -> None:
        self._show_routes = not self._show_routes

    def _test(self) -> None:
        self.workspace.keep_draft()
        start_playtest(self.app, self.workspace.themed_level(), self.workspace.name)
