"""The Daily's history. Only a day's first try at each half counts."""

from collections.abc import Mapping
from datetime import date, timedelta

from msgspec import Struct

from game.storage.saves.stored_commands import Count


class DailyRun(Struct):
    run: str
    """Tells the first try from later ones, since it is saved again after each heat."""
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
    """Days in a row on which either half was played. It is not broken until today is over."""
    last = today if today in days else today - timedelta(1)
    return next(back for back in range(len(days) + 1) if last - timedelta(back) not in days)
