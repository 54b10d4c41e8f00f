"""Opening Detour puzzles: the chapters', the numbered ones, and each day's. All are the same for everyone."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import accumulate, chain

from game.language import tr
from game.modes.detour_chapters import CHAPTERS, FIRST_GRADED_DAY, WEEK
from game.modes.detour_puzzles import MEDAL_SHARES, Puzzle, deal_puzzle
from game.storage.detour_book import read_book
from game.storage.saves.daily_results import DailyDetour
from game.storage.saves.records import Records, fingerprint
from game.ui.app import App
from game.ui.loading_jobs import Progress
from game.ui.screen_events import ScreenEvents
from game.ui.screens.detour import DetourScreen, Occasion
from game.ui.screens.loading import load_then
from game.ui.seeds import daily_seed


class PuzzleShelf:
    """The chapters' puzzles and then the numbered ones, in one endless row. Each is known by its index in that row."""

    def __init__(self, app: App, arrived: Callable[[int], object]) -> None:
        """`arrived` is called with the index of each puzzle that is opened."""
        self._app, self._arrived, chapters = app, arrived, read_book().chapters
        self._entries = list(chain(*chapters))
        self.levels = [entry.level for entry in self._entries]
        self._fingerprints = [fingerprint(level) for level in self.levels]
        self.firsts = list(accumulate(map(len, chapters), initial=0))
        """The index of each chapter's first puzzle, and then that of the first numbered one."""

    def locate(self, index: int) -> tuple[int, int]:
        """Its chapter, from 0, and its number there, from 1. The numbered puzzles count as one more chapter."""
        chapter = bisect_right(self.firsts, index) - 1
        return chapter, index - self.firsts[chapter] + 1

    def title(self, index: int) -> str:
        chapter, number = self.locate(index)
        if chapter < len(CHAPTERS):
            return tr("Detour · {chapter} · {number}", chapter=CHAPTERS[chapter].name, number=number)
        return tr("Detour {chosen}", chosen=number)

    def medals(self, index: int) -> int:
        records = self._app.profile.records
        if index < len(self._entries):
            return records.chapter_detours.get(self._fingerprints[index], 0)
        return records.detours.get(self.locate(index)[1], 0)

    def play(self, index: int, instead_of: ScreenEvents | None = None) -> None:
        def show(puzzle: Puzzle) -> None:
            self._arrived(index)
            self._app.replace(instead_of, DetourScreen(self._app, puzzle, self._occasion(index, puzzle)))

        if index < len(self._entries):
            show(self._entries[index].puzzle)
        else:
            _deal_then(self._app, self.locate(index)[1], show)

    def _occasion(self, index: int, puzzle: Puzzle) -> Occasion:
        app = self._app

        def note() -> str:
            held, count = self.medals(index), len(MEDAL_SHARES)
            return tr("You hold {held} of {count} here. There is no clock.", held=held, count=count)

        def record(steps: int) -> None:
            if index < len(self._entries):
                change = partial(Records.add_chapter_detour, level=self._fingerprints[index])
            else:
                change = partial(Records.add_detour, number=self.locate(index)[1])
            app.profile.change_records(partial(change, medals=puzzle.medals_for(steps)))

        previous = (lambda: self.play(index - 1, app.top)) if index else None
        return Occasion(self.title(index), note, record, lambda: self.play(index + 1, app.top), previous)


def about_daily_detour(day: date) -> str:
    """How hard the day's puzzle is."""
    if day < FIRST_GRADED_DAY:
        return tr("The same puzzle for all. Your first Go counts, and more are practice.")
    grade = WEEK[day.weekday()]
    return tr(
        "It gets harder from Monday to Sunday. {weekday} has {what}. Your first Go counts.",
        weekday=grade.name,
        what=grade.about,
    )


def open_daily_detour(app: App, day: date) -> None:
    def note() -> str:
        if first := app.profile.records.day(day).detour:
            return tr("Your {steps} steps stand for the day. More tries are practice.", steps=first.steps)
        return tr("Only your first Go counts. Take your time.")

    def show(puzzle: Puzzle) -> None:
        def record(steps: int) -> None:
            if not app.profile.played_on(day).detour:
                result = DailyDetour(steps, puzzle.solution.best_steps, puzzle.medals_for(steps))
                app.profile.change_records(partial(Records.add_daily_detour, day=day, detour=result))

        app.push(DetourScreen(app, puzzle, Occasion(title, note, record)))

    app.profile.played_on(day)
    title = tr("Daily Detour · {day}", day=day.isoformat())
    if day < FIRST_GRADED_DAY:
        _deal_then(app, daily_seed(day), show)
    else:
        name, rank = WEEK[day.weekday()].name, day.isoweekday()
        title = tr("{title} · {weekday}: difficulty {rank} of 7", title=title, weekday=name, rank=rank)
        show(read_book().daily(day).puzzle)


def _deal_then(app: App, seed: int, show: Callable[[Puzzle], None]) -> None:
    def deal(progress: Progress) -> Puzzle:
        progress.begin(tr("Dealing a maze, and proving its longest walk"))
        return progress.on_second_core(deal_puzzle, seed)

    load_then(app, deal, show)
