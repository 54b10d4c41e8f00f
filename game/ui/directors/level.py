"""One race on one level, against the rival and the ghost of the player's best run."""

from collections.abc import Callable

from pygame import Surface

from game.language import joined, level_text, tr
from game.modes.rounds import LOOK_SECONDS, Round
from game.race.replay import Replay
from game.race.rules.clock import to_ticks
from game.ui.app import App
from game.ui.draw.cards import Card, Facts, player_card, rival_card
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.layout import WIDE_VIEW
from game.ui.play.commentary import Announcement, announcement_for
from game.ui.play.heat import Heat
from game.ui.play.pilots import Pilot
from game.ui.screens.director import Director
from game.ui.screens.navigation import Navigation
from game.ui.screens.race import RaceScreen, view_for
from game.ui.widgets.menu import Item
from game.ui.widgets.toast import draw_note, reading_seconds

_FLOURISH_TICKS = to_ticks(1.1)
_CARD_NOTE_LETTERS = 220

HeatCallback = Callable[[Heat], object]


class LevelDirector(Director):
    def __init__(
        self,
        app: App,
        round_: Round,
        pilot: Pilot,
        navigation: Navigation,
        *,
        facts: Facts,
        finished: HeatCallback,
        afterwards: HeatCallback,
        ghost: Replay | None = None,
        again: bool = False,
    ) -> None:
        """`finished` is called as the race ends, and `afterwards` once the player has seen the announcement."""
        self._navigation, self._facts, self._finished, self._afterwards = navigation, facts, finished, afterwards
        course = round_.course
        notes = joined("\n", filter(None, (course.notice, *course.level.notes)))
        on_card = view_for(course) is not WIDE_VIEW and len(notes) <= _CARD_NOTE_LETTERS
        self._card_note, self._long_note = (notes, "") if on_card else ("", "" if again else notes)
        if self._long_note and round_.look_seconds:
            round_ = round_._replace(look_seconds=round_.look_seconds + reading_seconds(notes))
        heat = Heat(round_, [pilot], ghost)
        if heat.cursors and not round_.previews:
            heat.cursors.return_to_start()
        self.screen = RaceScreen(app, self, heat)

    def cards(self, heat: Heat, stage: Stage) -> tuple[Card, Card]:
        return player_card(stage)._replace(facts=self._facts, note=self._card_note), rival_card(stage)

    def caption(self, heat: Heat) -> str:
        return "" if self._reading_notes(heat) else level_text(heat.course.level.hint)

    def actions(self, heat: Heat, usual: list[Action]) -> list[Action]:
        if self.screen.announcement:
            skip = dict.fromkeys((Button.CONFIRM, Button.BACK), lambda: self._afterwards(heat))
            return [*self._navigation.actions(), Action("", dict(skip.items()))]
        looking = heat.timeline.clock < 0 and not heat.timeline.waiting and not heat.round.has_plan
        start = [Action(tr("Start"), {Button.CONFIRM: heat.timeline.skip_look})] if looking else []
        return [*usual, *self._navigation.actions(), *start]

    def pause_items(self) -> list[Item]:
        navigation = self._navigation
        offers = (
            (tr("Retry"), navigation.retry),
            (tr("Next maze"), navigation.next),
            (tr("Watch the solution"), navigation.watch_solution),
            (tr("Read it another way"), navigation.reread),
        )
        return [Item(label, choose) for label, choose in offers if choose]

    def finish(self, heat: Heat) -> Announcement:
        self._finished(heat)
        return announcement_for(heat.race)

    def update(self, seconds: float, *, paused: bool) -> None:
        if self.screen.heat.since_finish >= _FLOURISH_TICKS:
            self._afterwards(self.screen.heat)
        else:
            self._navigation.poll(seconds)

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        if self._reading_notes(heat):
            draw_note(canvas, self._long_note)

    def _reading_notes(self, heat: Heat) -> bool:
        if not self._long_note or heat.race.tick:
            return False
        if heat.timeline.waiting:
            return heat.timeline.seconds < reading_seconds(self._long_note)
        return heat.timeline.clock < -to_ticks(LOOK_SECONDS)
