"""A day's results in the Daily, and the streak of days. `records.py` keeps them."""

from collections.abc import Mapping
from datetime import date, timedelta

from msgspec import Struct

from game.storage.saves.stored_commands import Count


class DailyRun(Struct):
    run: str
    """An id that tells the first try from later ones, since a run is saved again after each heat."""
    points: Count
    heats: Count


class DailyDetour(Struct):
    steps: Count
    best_steps: Count
    medals: Count


class Day(Struct):
    run: DailyRun | None = None
    detour: DailyDetour | None = None


def streak(days: Mapping[date, Day], today: date) -> int:
    """Days in a row on which the run or the Detour was played. Today does not break the streak until it is over."""
    last = today if today in days else today - timedelta(1)
    return next(back for back in range(len(days) + 1) if last - timedelta(back) not in days)
