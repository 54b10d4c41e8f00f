"""One race on one level, against the rival and the ghost of the player's best run."""

from collections.abc import Callable

from pygame import Surface

from game.race.clock import to_ticks
from game.race.command import Script
from game.race.course import Course
from game.ui.actions import Action, Callback
from game.ui.app import App
from game.ui.buttons import Button
from game.ui.draw.hud import Card
from game.ui.heat import Heat, Pilot
from game.ui.layout import WIDE_VIEW
from game.ui.screens.navigation import Navigation
from game.ui.screens.racing import RacingScreen, view_for
from game.ui.widgets.menu import Item
from game.ui.widgets.toast import draw_note, reading_seconds

_LOOK_SECONDS = 2.8
_WIDE_LOOK_SECONDS = 4.0
_RETRY_LOOK_SECONDS = 1.2
_FLOURISH_TICKS = to_ticks(1.1)
_CARD_NOTE_LETTERS = 220


class LevelScreen(RacingScreen):
    def __init__(
        self,
        app: App,
        course: Course,
        pilot: Pilot,
        navigation: Navigation,
        *,
        title: str,
        again: bool,
        ghost: Script | None,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.facts: tuple[tuple[str, str], ...] = ()
        """For the player's card."""
        self.finished: Callable[[Heat], object] = lambda heat: None
        self.after_flourish: Callback = app.pop
        self._navigation = navigation
        self._notes = "\n".join(filter(None, (course.notice, *course.level.notes)))
        wide = view_for(course) is WIDE_VIEW
        self._notes_on_card = not wide and len(self._notes) <= _CARD_NOTE_LETTERS
        look = _RETRY_LOOK_SECONDS if again else _WIDE_LOOK_SECONDS if wide else _LOOK_SECONDS
        self._notes_over_maze = bool(self._notes) and not self._notes_on_card and not again
        self.begin(self.prepare(course, [pilot], look + reading_seconds(self._notes) * self._notes_over_maze, ghost))

    def cards(self) -> tuple[Card, Card]:
        note = self._notes if self._notes_on_card else ""
        return self.player_card()._replace(facts=self.facts, note=note), self.rival_card()

    def pause_items(self) -> list[Item]:
        return [
            Item("Retry", self._navigation.retry),
            *([Item("Next maze", self._navigation.next)] if self._navigation.next else []),
        ]

    def while_paused(self, seconds: float) -> None:
        self._navigation.poll(seconds)

    def actions(self) -> list[Action]:
        if self.announcement:
            skip = dict.fromkeys((Button.CONFIRM, Button.BACK), self.after_flourish)
            return [*self._navigation.actions(), Action("", dict(skip.items()))]
        start = (
            [Action("Start", {Button.CONFIRM: self.heat.timeline.skip_look})] if self.heat.timeline.clock < 0 else []
        )
        return [*super().actions(), *self._navigation.actions(), *start]

    def on_finish(self) -> None:
        self.finished(self.heat)

    def on_interrupted(self) -> None:
        if not self.announcement:
            super().on_interrupted()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.heat.since_finish >= _FLOURISH_TICKS:
            self.after_flourish()
        else:
            self._navigation.poll(seconds)

    def draw(self, canvas: Surface) -> None:
        reading_notes = self._notes_over_maze and self.heat.timeline.clock < -to_ticks(_LOOK_SECONDS)
        self.caption = "" if reading_notes else self.heat.course.level.hint
        super().draw(canvas)
        if reading_notes:
            draw_note(canvas, self._notes)
        self.draw_announcement(canvas)
