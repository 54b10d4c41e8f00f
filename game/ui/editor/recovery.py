"""Offering back the work that a quit or a crash left unsaved."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from game.errors import InputError
from game.language import tr, translated
from game.storage.level_files import file_stamp, same_file
from game.storage.saves.drafts import DraftFile, EditableLevel, abandoned_drafts
from game.storage.saves.profile import Profile
from game.ui.draw.small_maps import Overview
from game.ui.draw.stage import theme_of
from game.ui.editor.workspace import name_of
from game.ui.input.actions import Callback
from game.ui.loading_jobs import Progress
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog
from game.ui.screens.loading import after_save, load_then
from game.ui.widgets.menu import Item

Restore = Callable[[EditableLevel, DraftFile], object]

_PICTURE = 240, 120


def offer_drafts(editor: Screen, restore: Restore, only: Path | None = None, if_none: Callback = lambda: None) -> None:
    """Ask about each abandoned draft in turn. With `only`, drafts of other files are passed over."""
    _Recovery(editor, restore, only).offer_next(if_none)


class _Recovery:
    def __init__(self, editor: Screen, restore: Restore, only: Path | None) -> None:
        self._editor, self._app, self._restore = editor, editor.app, restore
        self._drafts = _readable_drafts(editor.app.profile, only)

    def offer_next(self, if_none: Callback = lambda: None) -> None:
        def read(progress: Progress) -> tuple[DraftFile, EditableLevel] | None:
            progress.begin(tr("Looking for drafts"))
            return next(self._drafts, None)

        load_then(self._app, read, lambda found: self._ask(*found) if found else if_none())

    def _ask(self, draft: DraftFile, work: EditableLevel) -> None:
        words = f"{translated(name_of(work))[:80]}, {work.level.maze.rows} × {work.level.maze.cols}"
        if stamp := file_stamp(draft.path):
            words += time.strftime("\nLast changed %d %b %Y, %H:%M", time.localtime(stamp.modified_ns / 1e9))
        items = [
            Item(tr("Carry on with it"), lambda: self._take(draft)),
            Item(tr("Keep it for later"), self.offer_next),
            Item(tr("Throw it away"), lambda: self._discard(draft)),
        ]
        maze, tileset = work.level.maze, self._app.tileset(theme_of(work.level))
        picture = Overview(maze, tileset, _PICTURE).picture
        self._app.push(Dialog(self._editor, tr("Unsaved work"), words, items, picture))

    def _take(self, draft: DraftFile) -> None:
        def claim() -> EditableLevel:
            if not draft.claim():
                raise InputError(tr("Another copy of the game has taken that draft."))
            # The draft is read again, since another copy of the game may have changed it since it was offered.
            return draft.read()

        def restore() -> None:
            try:
                self._restore(claimed.result(), draft)
            except InputError as error:
                draft.release()
                self._app.toasts.show(str(error))

        claimed = self._app.background.save(claim)
        after_save(self._app, tr("Taking over the draft"), claimed, restore)

    def _discard(self, draft: DraftFile) -> None:
        if draft.claim():
            draft.discard()
        self.offer_next()


def _readable_drafts(profile: Profile, only: Path | None) -> Iterator[tuple[DraftFile, EditableLevel]]:
    profile.finish_saving()  # The draft of a level that was just closed may not be written yet.
    for draft in abandoned_drafts(profile.drafts_folder) if profile.drafts_folder else ():
        try:
            work = draft.read()
        except InputError as error:
            profile.notify(str(error))
            continue
        if not only or (work.origin and same_file(work.origin.path, only)):
            yield draft, work
