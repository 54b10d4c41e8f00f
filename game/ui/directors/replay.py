"""Watching a recorded race."""

from pygame import Surface

from game.language import level_text, tr
from game.modes.rounds import Round
from game.race.replay import Replay
from game.race.rules.clock import TICKS_PER_SECOND
from game.ui.app import App
from game.ui.draw.cards import Card, player_card, rival_card
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.input.buttons import Button
from game.ui.play.heat import Heat
from game.ui.play.pilots import RecordedPilot
from game.ui.screens.director import Director
from game.ui.screens.race import RaceScreen
from game.ui.widgets.text import draw_banner

_LOOK_SECONDS = 1.5


class ReplayDirector(Director):
    def __init__(self, app: App, replay: Replay, title: str) -> None:
        self._replay, self._title = replay, tr("Replay: {title}", title=level_text(replay.course.level.title) or title)
        self.screen = RaceScreen(app, self, self._heat())

    @property
    def over(self) -> bool:
        return self.screen.heat.cut_short or self.screen.heat.since_finish > TICKS_PER_SECOND

    def cards(self, heat: Heat, stage: Stage) -> tuple[Card, Card]:
        return player_card(stage)._replace(name=tr("Player")), rival_card(stage)

    def actions(self, heat: Heat, usual: list[Action]) -> list[Action]:
        again = Action(tr("Watch again"), {Button.RETRY: lambda: self.screen.begin(self._heat())})
        return [again, Action(tr("Pause"), {Button.PAUSE: self.screen.pause}), self.screen.back(tr("Leave"))]

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        if heat.cut_short:
            draw_banner(canvas, tr("THE END"), tr("The recording stops here"), area=stage.camera.view)

    def _heat(self) -> Heat:
        replay = self._replay
        heat = Heat(
            Round(replay.course, self._title, _LOOK_SECONDS, blocks=replay.blocks), [RecordedPilot(replay.script)]
        )
        heat.stops_at = None if replay.outcome.result else replay.outcome.tick
        return heat
