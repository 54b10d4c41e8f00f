"""The player's own levels, the examples and any other folder: to race, watch or edit."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.language import tr
from game.maze.level import Level
from game.storage.level_files import open_file
from game.storage.packs import is_pack
from game.ui.app import App
from game.ui.browser.drawing import BrowserRow
from game.ui.browser.screen import BrowserScreen
from game.ui.editor.opening import open_then
from game.ui.editor.screen import EditorScreen
from game.ui.editor.workspace import name_of
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.menus.pack_maker import Packing
from game.ui.playlist import file_entry, play_pack
from game.ui.screens.dialog import Dialog
from game.ui.screens.watch import start_watching
from game.ui.widgets.menu import Item


class CustomScreen(BrowserScreen):
    heading = tr("Custom levels")
    verb = tr("Race")
    first_words = tr(
        "Levels that you draw and save are listed here.\n\nHave a maze already? Text, CSV, PNG and Tiled files "
        "play as they are. Drop one on this window, or put it in the folder named above."
    )

    def __init__(self, app: App, folder: Path | None = None) -> None:
        super().__init__(app, folder)
        self._packing = Packing(self)

    def choose(self, path: Path) -> None:
        paths = self.files if is_pack(self.folder) else [path]
        self._race(paths, paths.index(path))

    def offers(self) -> list[BrowserRow]:
        return [BrowserRow("offer", self.folder, tr("Draw your first level"), self._draw_new), *super().offers()]

    def extra_actions(self) -> list[Action]:
        actions = []
        if path := self.level_path:
            actions += [
                Action(tr("Watch"), {Button.CALL: partial(self._watch, path)}),
                Action("" if self.app.controls.using_pad else tr("Edit"), {pygame.KSCAN_E: partial(self._edit, path)}),
            ]
        if self.files:
            actions.append(Action(tr("Play all"), {Button.PAUSE: partial(self._race, self.files)}))
        return [*actions, Action(tr("New, packs…"), {Button.OTHER: self._more})]

    def _more(self) -> None:
        path = self.level_path
        edit = [Item(tr("Edit it"), partial(self._edit, path))] if path else []
        items = [Item(tr("New level"), self._draw_new), *edit, *self._packing.items()]
        self.app.push(Dialog(self, tr("Levels and packs"), path.name if path else "", items))

    def _draw_new(self) -> None:
        self.app.push(EditorScreen(self.app))

    def _race(self, paths: list[Path], first: int = 0) -> None:
        play_pack(self.app, list(map(file_entry, paths)), first=first)

    def _watch(self, path: Path) -> None:
        def titled_level(_: int) -> Level:
            work = open_file(path, readings=self.app.profile.readings)
            return replace(work.level, title=name_of(work))

        start_watching(self.app, titled_level, endless=False)

    def _edit(self, path: Path) -> None:
        open_then(self.app, path, lambda work: self.app.push(EditorScreen(self.app, work)))
