"""Opening Detour puzzles: the numbered ones, which are the same for everyone, and each day's."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count

from game.language import tr
from game.modes.detour_puzzles import MEDAL_SHARES, Puzzle, deal_puzzle
from game.storage.saves.daily_history import DailyDetour
from game.storage.saves.records import Records
from game.ui.app import App
from game.ui.loading_jobs import Progress
from game.ui.screen_events import ScreenEvents
from game.ui.screens.detour import DetourScreen, Occasion
from game.ui.screens.loading import load_then
from game.ui.seeds import daily_seed


def open_detour(app: App, number: int | None = None, instead_of: ScreenEvents | None = None) -> None:
    """With no `number`, the first that has no medal yet."""
    records = app.profile.records
    chosen = number or next(each for each in count(1) if not records.detours.get(each))

    def note() -> str:
        held = records.detours.get(chosen, 0)
        return tr("You hold {held} of {count} here. There is no clock.", held=held, count=len(MEDAL_SHARES))

    def occasion(puzzle: Puzzle) -> Occasion:
        def record(steps: int) -> None:
            app.profile.change_records(partial(Records.add_detour, number=chosen, medals=puzzle.medals_for(steps)))

        previous = (lambda: open_detour(app, chosen - 1, app.top)) if chosen > 1 else None
        return Occasion(
            tr("Detour {chosen}", chosen=chosen), note, record, lambda: open_detour(app, chosen + 1, app.top), previous
        )

    _open(app, chosen, occasion, instead_of)


def open_daily_detour(app: App, day: date) -> None:
    def note() -> str:
        if first := app.profile.records.day(day).detour:
            return tr("Your {steps} steps stand for the day. More tries are practice.", steps=first.steps)
        return tr("Only your first Go counts. Take your time.")

    def occasion(puzzle: Puzzle) -> Occasion:
        def record(steps: int) -> None:
            if not app.profile.played_on(day).detour:
                result = DailyDetour(steps, puzzle.solution.best_steps, puzzle.medals_for(steps))
                app.profile.change_records(partial(Records.add_daily_detour, day=day, detour=result))

        return Occasion(tr("Daily Detour · {day}", day=day.isoformat()), note, record)

    app.profile.played_on(day)
    _open(app, daily_seed(day), occasion, None)


def _open(app: App, seed: int, occasion: Callable[[Puzzle], Occasion], instead_of: ScreenEvents | None) -> None:
    def deal(progress: Progress) -> Puzzle:
        progress.begin(tr("Dealing a maze, and proving its longest walk"))
        return progress.on_second_core(deal_puzzle, seed)

    def show(puzzle: Puzzle) -> None:
        app.replace(instead_of, DetourScreen(app, puzzle, occasion(puzzle)))

    load_then(app, deal, show)
