"""Opening a level file for editing. If the file is ambiguous, the player is asked how to read it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.formats import AmbiguousError, ReadOptions
from game.language import tr
from game.storage.level_files import open_file
from game.storage.saves.drafts import EditableLevel
from game.storage.saves.file_answers import LevelSource, Readings
from game.ui.app import App
from game.ui.loading_jobs import Progress
from game.ui.screens.loading import load_then
from game.ui.screens.navigation import Navigation
from game.ui.screens.reading import ReadingScreen


def open_then(app: App, path: Path, then: Callable[[EditableLevel], object], given: ReadOptions | None = None) -> None:
    source = LevelSource(path, given or ReadOptions())

    def read(progress: Progress) -> EditableLevel | AmbiguousError:
        progress.begin(tr("Reading {name}", name=path.name))
        try:
            return open_file(path, source.given, app.profile.readings)
        except AmbiguousError as question:
            source.recall(app.profile.readings)
            return question

    def arrive(outcome: EditableLevel | AmbiguousError) -> None:
        if isinstance(outcome, EditableLevel):
            then(outcome)
            return

        def answered(options: ReadOptions) -> None:
            app.profile.change_readings(partial(Readings.remember, key=source.key, options=options))
            app.dismiss(screen)
            open_then(app, path, then, source.given.unanswered)

        screen = ReadingScreen(app, source, Navigation(retry=lambda: None), {tr("Edit"): answered}, outcome)
        app.push(screen)
        screen.begin()

    load_then(app, read, arrive)
