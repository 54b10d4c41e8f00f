"""Making the courses of the next heats in the background, before the player reaches them."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Final

from game.race.course.course import Course
from game.ui.app import App

_AHEAD: Final = 2


class HeatPrefetcher:
    def __init__(self, app: App, deal: Callable[[int], Course]) -> None:
        self._app, self._deal = app, deal
        self._dealing: dict[int, Future[Course]] = {}

    @property
    def is_busy(self) -> bool:
        return not all(future.done() for future in self._dealing.values())

    def ready(self, heat: int, keeping: int | None = None) -> Course | None:
        """The course for `heat`, or None until it is made.

        Asking starts work on that heat, and then on the next two. An earlier heat that may be played again is kept.
        """
        self._dealing = {number: future for number, future in self._dealing.items() if number >= (keeping or heat)}
        for number in range(heat, heat + _AHEAD + 1):
            if number not in self._dealing:
                self._dealing[number] = self._app.compute(self._deal, number)
            if not self._dealing[number].done():
                break
        return self._dealing[heat].result() if self._dealing[heat].done() else None
