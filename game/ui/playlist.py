"""Levels played one after another, with retry, records, ghosts, and reloading when a file is saved."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.errors import InputError
from game.formats import ReadOptions, load
from game.maze.generators import Recipe
from game.maze.level import Level
from game.maze.walkers import Walker
from game.race.course import Course, plan
from game.race.medals import medals
from game.race.rules import RULES_VERSION
from game.race.selection import CLASSIC, race_mazes
from game.storage.level_files import Stamp, file_stamp
from game.storage.records import LevelRecord, Records, fingerprint
from game.storage.scripts import restore_script, store_script
from game.ui.app import App
from game.ui.heat import Heat, HumanPilot, Pilot
from game.ui.screen import Screen
from game.ui.screens.level import LevelScreen
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.navigation import Navigation
from game.ui.screens.result import ResultScreen
from game.ui.seeds import as_level
from game.ui.widgets.text import time_text

_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Entry:
    name: str
    """The title of a level that has none."""
    load: Callable[[], Level]
    path: Path | None = None
    """A file to watch for changes."""
    remembered: bool = True
    """Whether its records are saved."""


@dataclass(frozen=True)
class RaceSetup:
    """How the levels are raced. What is None is up to the settings, the level and the person playing."""

    difficulty: str | None = None
    walker: Walker | None = None
    pilot: Pilot | None = None
    seed: int = 0


def file_entry(path: Path, reading: ReadOptions | None = None) -> Entry:
    return Entry(path.name, partial(load, path, reading or ReadOptions()), path)


def level_entry(name: str, level: Level, *, remembered: bool = True) -> Entry:
    return Entry(name, lambda: level, remembered=remembered)


def random_entries(seed: int, recipe: Recipe = CLASSIC, first: int = 0, *, remembered: bool = False) -> Iterator[Entry]:
    for index, maze in race_mazes(seed, recipe, first):
        yield level_entry("", as_level(maze, seed, index), remembered=remembered)


class Playlist:
    def __init__(self, app: App, entries: Iterable[Entry], setup: RaceSetup | None = None) -> None:
        self._app, self._setup = app, setup or RaceSetup()
        self._entries = iter(entries)
        self._upcoming = next(self._entries, None)
        self._passing_records = Records()
        self._until_poll = _POLL_SECONDS
        self._difficulty = ""
        self.screen: Screen | None = None
        self.heat: Heat | None = None
        """The latest race that was finished, or else the one that was begun."""

    def play_next(self) -> None:
        if not self._upcoming:
            return
        self._entry, self._upcoming = self._upcoming, None
        with suppress(InputError):  # A stream that runs dry ends the list.
            self._upcoming = next(self._entries, None)
        self._reload()

    def showing_result(self) -> bool:
        return isinstance(self.screen, ResultScreen)

    def _reload(self) -> None:
        self._stamp = self._file_stamp()
        self._course: Course | None = None
        self._start()

    def _start(self) -> None:
        again, difficulty = self._course is not None, self._setup.difficulty or self._app.settings.difficulty
        try:
            if not self._course or difficulty != self._difficulty:
                self._course, self._difficulty = self._plan(difficulty), difficulty
        except InputError as error:
            self._show(LoadErrorScreen(self._app, error, self._navigation()))
            return
        level = self._course.level
        best = self._records().levels.get(fingerprint(level))
        ghost = restore_script(best.ghost) if best and best.rules == RULES_VERSION else None
        pilot, title = self._setup.pilot or HumanPilot(self._app.controls), level.title or self._entry.name
        screen = LevelScreen(self._app, self._course, pilot, self._navigation(), title=title, again=again, ghost=ghost)
        screen.facts = ("Difficulty", difficulty.title()), ("Your best", time_text(best.ticks) if best else "–")
        screen.finished = self._record
        screen.after_flourish = partial(self._show_result, screen, best)
        if not (self.heat and self.heat.race.result):
            self.heat = screen.heat
        self._show(screen)

    def _plan(self, difficulty: str) -> Course:
        level = self._entry.load()
        self._app.warn_if_slow(level.maze)
        return plan(level, difficulty, self._setup.walker, self._setup.seed)

    def _record(self, heat: Heat) -> None:
        self.heat = heat
        if self._setup.pilot or not (earned := medals(heat.race)):
            return
        win = LevelRecord(heat.race.tick, set(earned), store_script(heat.recording().script))
        change = partial(Records.add_win, level=fingerprint(heat.course.level), win=win)
        if self._entry.remembered:
            self._app.profile.change_records(change)
        else:
            change(self._passing_records)

    def _show_result(self, screen: LevelScreen, before: LevelRecord | None) -> None:
        ticks, owned = (before.ticks, before.medals) if before else (None, set())
        self._show(
            ResultScreen(self._app, screen.heat, self._navigation(), title=screen.title, best_before=ticks, owned=owned)
        )

    def _show(self, screen: Screen) -> None:
        self._app.replace(self.screen, screen)
        self.screen = screen

    def _records(self) -> Records:
        return self._app.profile.records if self._entry.remembered else self._passing_records

    def _navigation(self) -> Navigation:
        return Navigation(self._start, self.play_next if self._upcoming else None, self._poll)

    def _poll(self, seconds: float) -> None:
        self._until_poll -= seconds
        if self._until_poll <= 0:
            self._until_poll = _POLL_SECONDS
            # A file that is briefly gone is being saved by way of a rename.
            if self._file_stamp() not in (None, self._stamp):
                self._reload()

    def _file_stamp(self) -> Stamp | None:
        return file_stamp(self._entry.path) if self._entry.path else None
