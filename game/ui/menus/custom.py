"""The player's own levels, the examples and any other folder: to race, watch or edit."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.maze.level import Level
from game.storage.level_files import open_file
from game.ui.actions import Action
from game.ui.app import App
from game.ui.browser.drawing import Row
from game.ui.browser.screen import BrowserScreen
from game.ui.buttons import Button
from game.ui.editor.screen import EditorScreen, open_then
from game.ui.editor.workspace import name_of
from game.ui.playlist import Playlist, file_entry
from game.ui.screens.watch import start_watching


class CustomScreen(BrowserScreen):
    heading = "Custom levels"
    verb = "Race"
    welcome = (
        "Levels that you draw and save are listed here.\n\n"
        "Have a maze already? Text, CSV, PNG and Tiled files play as they are. "
        "Drop one on this window, or put it in the folder named above."
    )

    def __init__(self, app: App, folder: Path | None = None) -> None:
        super().__init__(app, folder)

    def choose(self, path: Path) -> None:
        self._race([path])

    def offers(self) -> list[Row]:
        return [Row("offer", self.folder, "Draw your first level", self._draw_new), *super().offers()]

    def extra_actions(self) -> list[Action]:
        actions = []
        if path := self.level_path:
            edit = partial(self._edit, path)
            actions += [
                Action("Watch", {Button.CALL: partial(self._watch, path)}),
                Action("Edit", {Button.RETRY: edit}),
                Action("", {pygame.KSCAN_E: edit}),
            ]
        if self.files:
            actions.append(Action("Play all", {Button.PAUSE: partial(self._race, self.files)}))
        return [*actions, Action("New", {Button.NEXT: self._draw_new})]

    def _draw_new(self) -> None:
        self.app.push(EditorScreen(self.app))

    def _race(self, paths: list[Path]) -> None:
        Playlist(self.app, map(file_entry, paths)).play_next()

    def _watch(self, path: Path) -> None:
        def titled_level(_: int) -> Level:
            work = open_file(path)
            return replace(work.level, title=name_of(work))

        start_watching(self.app, titled_level, endless=False)

    def _edit(self, path: Path) -> None:
        open_then(self.app, path, lambda work: self.app.push(EditorScreen(self.app, work)))
