"""The player's settings and records while the game runs. Saving happens off the frame's thread."""

import os
from collections import deque
from collections.abc import Callable
from copy import deepcopy
from datetime import date
from pathlib import Path
from typing import TypeVar

from game.modes.arcade.run import Run
from game.storage.files.versioned_json import JsonFile, Versioned
from game.storage.saves.daily_results import Day
from game.storage.saves.file_answers import Readings
from game.storage.saves.records import Records
from game.storage.saves.saved_run import RunInHand, SavedRun
from game.storage.saves.settings import Settings
from game.system.background import Background

_Content = TypeVar("_Content", bound=Versioned)


def profile_folder() -> Path:
    if folder := os.environ.get("MAZERACE_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("mazerace", appauthor=False)


class Profile:
    def __init__(self, folder: Path | None, background: Background | None = None) -> None:
        """With no folder, nothing is read or written."""
        self.folder = folder
        self.notices: deque[str] = deque()
        """What the player has yet to be told."""
        self._told: set[str] = set()
        self.background = background or Background()
        self._settings_file = JsonFile(folder / "settings.json", Settings, self.notify) if folder else None
        self._records_file = JsonFile(folder / "records.json", Records, self.notify) if folder else None
        self._readings_file = JsonFile(folder / "readings.json", Readings, self.notify) if folder else None
        self._run_file = JsonFile(folder / "run.json", SavedRun, self.notify) if folder else None
        self.saved_run = self._run_file.read() if self._run_file else SavedRun()
        self.readings = self._readings_file.read() if self._readings_file else Readings()
        self.settings = self._settings_file.read() if self._settings_file else Settings()
        self.records = self._records_file.read() if self._records_file else Records()

    @property
    def drafts_folder(self) -> Path | None:
        return self.folder and self.folder / "drafts"

    @property
    def levels_folder(self) -> Path:
        return ((self.folder or Path()) / "levels").absolute()

    @property
    def replays_folder(self) -> Path:
        return self.levels_folder.with_name("replays")

    def change_settings(self, **values: object) -> None:
        def change(settings: Settings) -> None:
            for name, value in values.items():
                setattr(settings, name, value)

        self._change(self.settings, self._settings_file, change)

    def change_records(self, change: Callable[[Records], object]) -> None:
        self._change(self.records, self._records_file, change)

    def change_readings(self, change: Callable[[Readings], object]) -> None:
        self._change(self.readings, self._readings_file, change)

    def keep_run(self, run_id: str, run: Run | None) -> None:
        """Save a copy of the run. With None, forget the saved run if it is that one."""
        in_hand = RunInHand(run_id, deepcopy(run)) if run else None

        def change(saved: SavedRun) -> None:
            if in_hand or (saved.in_hand and saved.in_hand.id == run_id):
                saved.in_hand = in_hand

        self._change(self.saved_run, self._run_file, change)

    def played_on(self, day: date) -> Day:
        """The results that count for a Daily.

        The file is read again, as another copy of the game may have played first.
        """
        known = self.records.day(day)
        if self._records_file and not (known.run and known.detour):
            saved = self._records_file.read().day(day)
            # The file's copy of our own run may be a heat behind.
            is_ours = known.run and saved.run and known.run.run == saved.run.run
            if saved.run or saved.detour:
                run = known.run if is_ours else saved.run or known.run
                self.records.days[day] = Day(run, saved.detour or known.detour)
        return self.records.day(day)

    def finish_saving(self) -> None:
        self.background.finish_saving()

    def notify(self, notice: str) -> None:
        if notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)

    def _change(self, content: _Content, file: JsonFile[_Content] | None, change: Callable[[_Content], object]) -> None:
        change(content)
        if file:
            self.background.save(lambda: file.update(change))
