"""Offering back the work that a quit or a crash left unsaved."""

import time
from collections.abc import Callable
from pathlib import Path

from game.errors import InputError
from game.storage.drafts import DraftFile, EditableLevel, abandoned_drafts
from game.storage.level_files import file_stamp, same_file
from game.ui.draw.maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.editor.workspace import name_of
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog
from game.ui.widgets.menu import Item

_PICTURE = 240, 120


class DraftRecovery:
    def __init__(
        self, editor: Screen, restore: Callable[[EditableLevel, DraftFile], object], only: Path | None = None
    ) -> None:
        """With `only`, drafts of other files are passed over."""
        self._editor, self._app, self._restore, self._only = editor, editor.app, restore, only
        self._app.profile.finish_saving()
        folder = self._app.profile.drafts_folder
        self._drafts = abandoned_drafts(folder) if folder else []

    def offer(self) -> bool:
        """Ask about the next draft, if there is one."""
        while self._drafts:
            draft = self._drafts.pop(0)
            try:
                work = draft.read()
            except InputError as error:
                self._app.profile.notify(str(error))
                continue
            if not self._only or (work.origin and same_file(work.origin.path, self._only)):
                self._ask(draft, work)
                return True
        return False

    def _ask(self, draft: DraftFile, work: EditableLevel) -> None:
        words = f"{name_of(work)[:80]}, {work.level.maze.rows} × {work.level.maze.cols}"
        if stamp := file_stamp(draft.path):
            words += time.strftime("\nLast changed %d %b %Y, %H:%M", time.localtime(stamp.modified_ns / 1e9))
        items = [
            Item("Carry on with it", lambda: self._take(draft)),
            Item("Keep it for later", self.offer),
            Item("Throw it away", lambda: self._discard(draft)),
        ]
        maze, tileset = work.level.maze, self._app.tileset(theme_of(work.level))
        picture = Overview(maze, tileset, _PICTURE).picture
        self._app.push(Dialog(self._editor, "Unsaved work", words, items, picture))

    def _take(self, draft: DraftFile) -> None:
        try:
            if not draft.claim():
                raise InputError("Another copy of the game has taken that draft.")
            self._restore(draft.read(), draft)  # Read again: that copy may have added to it and left.
        except InputError as error:
            draft.release()
            self._app.toasts.show(str(error))

    def _discard(self, draft: DraftFile) -> None:
        if draft.claim():
            draft.discard()
        self.offer()
