"""The questions that saving asks, so that it never replaces anything unasked."""

from functools import partial
from pathlib import Path

from game.errors import explain
from game.maze.grid import EXIT
from game.storage import level_files
from game.storage.drafts import Origin
from game.ui.actions import Callback
from game.ui.editor.workspace import Workspace
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog, Prompt
from game.ui.widgets.menu import Item
from game.ui.widgets.text_field import TextField


class SaveDialogs:
    def __init__(self, editor: Screen, workspace: Workspace, then: Callback = lambda: None) -> None:
        self._editor, self._app, self._workspace, self._then = editor, editor.app, workspace, then
        self._own_folder = editor.app.profile.levels_folder
        self._origin = (
            workspace.origin if workspace.origin and not level_files.is_bundled(workspace.origin.path) else None
        )
        self._folder = self._origin.path.parent if self._origin else self._own_folder

    def save(self) -> None:
        if not self._origin:
            self.save_as()
        elif not self._origin.native:
            self.save_as(f"{self._origin.path.name} is in another format, so it is left as it is.\n")
        elif self._can_be_saved():
            self._write_with_care(self._origin)

    def save_as(self, reason: str = "") -> None:
        if not self._can_be_saved():
            return
        origin, title = self._workspace.origin, self._workspace.document.header["title"]
        name = level_files.free_name(self._folder, origin.path.stem if origin else title.lower())
        words = f"{reason}Name the new file. It goes in {self._folder}"
        self._app.push(Prompt(self._editor, "Save as", words, TextField(name), self._named))

    def offer(self) -> None:
        """Ask what is to become of unsaved work, if there is any, and then go on."""

        def abandon() -> None:
            self._workspace.give_up_changes()
            self._then()

        if not self._workspace.document.modified:
            self._then()
            return
        keep = [Item("Keep it as a draft", self._then)] if self._workspace.is_safe() else []
        words = "" if keep else "No draft of it can be kept."
        self._ask("Unsaved work", words, Item("Save", self.save), *keep, Item("Throw the changes away", abandon))

    def _can_be_saved(self) -> bool:
        if not (has_exit := EXIT in self._workspace.document.tiles):
            self._ask("No exit yet", "A level file needs an exit. Until it has one, your work is kept as a draft.")
        return has_exit

    def _named(self, typed: str) -> None:
        path = self._folder / level_files.file_name(typed)
        self._write_with_care(self._origin if self._origin and self._origin.path == path else Origin(path))

    def _write_with_care(self, target: Origin) -> None:
        try:
            in_the_way = level_files.would_lose_something(target)
        except OSError as error:
            self._failed(error)
            return
        if not in_the_way:
            self._write(target.path)
            return
        trouble = "has changed on disk since it was opened" if target.digest else "already exists"
        self._ask(
            "Replace the file?",
            f"{target.path.name} {trouble if target.native else 'is in another format'}.",
            Item("Save under another name", self.save_as),
            Item("Replace it", partial(self._write, target.path)),
        )

    def _write(self, path: Path) -> None:
        try:
            self._workspace.save(path)
        except OSError as error:
            self._failed(error)
            return
        self._app.audio.play("medal")
        self._app.toasts.show(f"Saved {path}")
        self._then()

    def _failed(self, error: OSError) -> None:
        self._app.audio.play("error")
        self._folder = self._own_folder
        self._ask("Not saved", f"{explain(error)}.", Item("Save in my levels folder", self.save_as))

    def _ask(self, heading: str, words: str, *items: Item) -> None:
        self._app.push(Dialog(self._editor, heading, words, [*items, Item("Keep editing")]))
