"""Watching a recorded race."""

from pygame import Surface

from game.race.clock import TICKS_PER_SECOND
from game.race.command import tick_by_tick
from game.race.replay import Replay
from game.ui.actions import Action
from game.ui.app import App
from game.ui.buttons import Button
from game.ui.draw.hud import Card
from game.ui.screens.racing import RacingScreen
from game.ui.widgets.text import draw_banner

_LOOK_SECONDS = 1.5


class ReplayScreen(RacingScreen):
    def __init__(self, app: App, replay: Replay, title: str) -> None:
        super().__init__(app)
        self._replay, self.title = replay, f"Replay: {replay.course.level.title or title}"
        self._rewind()

    @property
    def _cut_short(self) -> bool:
        return not self._replay.outcome.result and self.heat.timeline.clock >= self._replay.outcome.tick

    @property
    def over(self) -> bool:
        return self._cut_short or self.heat.since_finish > TICKS_PER_SECOND

    def cards(self) -> tuple[Card, Card]:
        return self.player_card()._replace(name="Player"), self.rival_card()

    def actions(self) -> list[Action]:
        again = Action("Watch again", {Button.RETRY: self._rewind})
        return [again, Action("Pause", {Button.PAUSE: self.pause}), self.back("Leave")]

    def update(self, seconds: float) -> None:
        if not self._cut_short:
            super().update(seconds)

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self._cut_short:
            draw_banner(canvas, "THE END", "The recording stops here", area=self.stage.camera.view)
        self.draw_announcement(canvas)

    def _rewind(self) -> None:
        self.begin(self.prepare(self._replay.course, [lambda race: tick_by_tick(self._replay.script)], _LOOK_SECONDS))
