"""The dialogs for saving a level, which never replace a file without asking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.errors import explain
from game.language import tr
from game.maze.tiles import EXIT
from game.storage import level_files
from game.storage.files.safe_names import file_name, free_name
from game.storage.saves.drafts import Origin
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Callback
from game.ui.screen import Screen
from game.ui.screens.dialog import Dialog, Prompt
from game.ui.screens.loading import after_save
from game.ui.widgets.menu import Item
from game.ui.widgets.text_field import TextField

_Result = TypeVar("_Result")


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
            self.save_as(tr("{name} is in another format, so it is left as it is.\n", name=self._origin.path.name))
        elif self._can_be_saved():
            self._write_with_care(self._origin)

    def save_as(self, reason: str = "") -> None:
        if not self._can_be_saved():
            return
        origin, title = self._workspace.origin, self._workspace.document.header["title"]
        name = free_name(self._folder, origin.path.stem if origin else title.lower())
        words = tr("{reason}Name the new file. It goes in {folder}", reason=reason, folder=self._folder)
        self._app.push(Prompt(self._editor, tr("Save as"), words, TextField(name), self._named))

    def offer(self, *, unless_drafted: bool = False) -> None:
        """Ask what is to become of unsaved work, if there is any, and then go on."""
        if not self._workspace.document.modified:
            self._then()
            return
        drafted = self._workspace.write_draft()

        def decide() -> None:
            if unless_drafted and drafted.result():
                self._then()
            else:
                self.ask(drafted=drafted.result())

        after_save(self._app, tr("Keeping a draft"), drafted, decide)

    def ask(self, *, drafted: bool) -> None:
        def abandon() -> None:
            self._workspace.give_up_changes()
            self._then()

        keep = [Item(tr("Keep it as a draft"), self._then)] if drafted else []
        words = "" if drafted else tr("No draft of it can be kept.")
        self._ask(
            tr("Unsaved work"), words, Item(tr("Save"), self.save), *keep, Item(tr("Throw the changes away"), abandon)
        )

    def _can_be_saved(self) -> bool:
        if not (has_exit := EXIT in self._workspace.document.tiles):
            self._ask(tr("No exit yet"), tr("A level file needs an exit. Paint one, and then save."))
        return has_exit

    def _named(self, typed: str) -> None:
        path = self._folder / file_name(typed)
        self._write_with_care(self._origin if self._origin and self._origin.path == path else Origin(path))

    def _write_with_care(self, target: Origin) -> None:
        check = partial(level_files.would_lose_something, target)
        self._on_disk(
            target.path, check, lambda loses: self._ask_to_replace(target) if loses else self._write(target.path)
        )

    def _ask_to_replace(self, target: Origin) -> None:
        if not target.native:
            trouble = tr("{name} is in another format.")
        elif target.digest:
            trouble = tr("{name} has changed on disk since it was opened.")
        else:
            trouble = tr("{name} already exists.")
        self._ask(
            tr("Replace the file?"),
            trouble.format(name=target.path.name),
            Item(tr("Save under another name"), self.save_as),
            Item(tr("Replace it"), partial(self._write, target.path)),
        )

    def _write(self, path: Path) -> None:
        self._on_disk(path, partial(level_files.write_level, self._workspace.document.level(), path), self._written)

    def _written(self, origin: Origin) -> None:
        self._workspace.mark_saved(origin)
        self._app.audio.play("medal")
        self._app.toasts.show(tr("Saved {path}", path=origin.path))
        self._then()

    def _on_disk(self, path: Path, job: Callable[[], _Result], then: Callable[[_Result], object]) -> None:
        future = self._app.background.save(job)

        def finish() -> None:
            try:
                result = future.result()
            except OSError as error:
                self._failed(error)
            else:
                then(result)

        after_save(self._app, tr("Writing {name}", name=path.name), future, finish)

    def _failed(self, error: OSError) -> None:
        self._app.audio.play("error")
        self._folder = self._own_folder
        self._ask(
            tr("Not saved"), tr("{cause}.", cause=explain(error)), Item(tr("Save in my levels folder"), self.save_as)
        )

    def _ask(self, heading: str, words: str, *items: Item) -> None:
        self._app.push(Dialog(self._editor, heading, words, [*items, Item(tr("Keep editing"))]))
