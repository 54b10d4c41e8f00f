"""The player's settings and records while the game runs. Saving happens off the frame's thread."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import TypeVar

from game.storage.documents import Document, Versioned
from game.storage.records import Records
from game.storage.settings import Settings

_Content = TypeVar("_Content", bound=Versioned)


class Profile:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is read or written."""
        self.folder = folder
        self.notices: deque[str] = deque()
        """What the player has yet to be told."""
        self._told: set[str] = set()
        self._saving: Thread | None = None
        self._settings_file = Document(folder / "settings.json", Settings, self.notify) if folder else None
        self._records_file = Document(folder / "records.json", Records, self.notify) if folder else None
        self.settings = self._settings_file.read() if self._settings_file else Settings()
        self.records = self._records_file.read() if self._records_file else Records()

    def change_settings(self, **values: object) -> None:
        def change(settings: Settings) -> None:
            for name, value in values.items():
                setattr(settings, name, value)

        self._change(self.settings, self._settings_file, change)

    def change_records(self, change: Callable[[Records], object]) -> None:
        self._change(self.records, self._records_file, change)

    def in_background(self, save: Callable[[], object]) -> None:
        """Run `save` after every save before it. Python waits for it before exiting."""
        earlier = self._saving

        def in_turn() -> None:
            if earlier:
                earlier.join()
            save()

        self._saving = Thread(target=in_turn)
        self._saving.start()

    def finish_saving(self) -> None:
        if self._saving:
            self._saving.join()

    def notify(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)

    def _change(self, content: _Content, file: Document[_Content] | None, change: Callable[[_Content], object]) -> None:
        change(content)
        if file:
            self.in_background(lambda: file.update(change))
