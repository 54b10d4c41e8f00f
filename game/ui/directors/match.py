"""Two players against each other and the robot."""

from functools import partial

from pygame import Surface

from game.language import joined, tr
from game.modes.rounds import interlude_seconds
from game.modes.two_player_match import POINTS_TO_WIN, Match
from game.race.course.course import Course
from game.race.rules.clock import to_seconds
from game.ui.app import App
from game.ui.art.palette import PLAYER_COLORS
from game.ui.directors.heat_prefetcher import HeatPrefetcher
from game.ui.draw.cards import Card, Facts, player_card
from game.ui.draw.hud import draw_key_cluster
from game.ui.draw.stage import Stage
from game.ui.input.actions import Action
from game.ui.input.buttons import HEADINGS, Button
from game.ui.layout import LEFT_PANEL, RIGHT_PANEL
from game.ui.loading_jobs import Progress
from game.ui.play.commentary import Announcement, announcement_for
from game.ui.play.heat import Heat
from game.ui.play.pilots import HumanPilot
from game.ui.screen import Screen
from game.ui.screens.director import Director
from game.ui.screens.loading import load_then
from game.ui.screens.match_over import NAMES, MatchOverScreen
from game.ui.screens.race import RaceScreen
from game.ui.seeds import fresh_seed


def start_match(app: App, instead_of: Screen | None = None) -> None:
    match = Match(fresh_seed(), app.settings.difficulty)

    def deal(progress: Progress) -> Course:
        progress.begin(tr("Making the maze"))
        return match.deal(1)

    load_then(app, deal, lambda first: app.replace(instead_of, MatchDirector(app, match, first).screen))


class MatchDirector(Director):
    goes_on_unasked = True

    def __init__(self, app: App, match: Match, first: Course) -> None:
        self.match, self._app = match, app
        self._pilots = [HumanPilot(app.controls, side) for side in (0, 1)]
        self._prefetcher = HeatPrefetcher(app, match.deal)
        self.screen = RaceScreen(app, self, Heat(match.round_on(first), self._pilots))

    def cards(self, heat: Heat, stage: Stage) -> tuple[Card, Card]:
        return self._card(heat, stage, 0), self._card(heat, stage, 1)

    def actions(self, heat: Heat, usual: list[Action]) -> list[Action]:
        # Each player's keys are shown beside their card instead, but a gamepad's buttons are not.
        return [action for action in usual if self._app.controls.using_pad or any(action.keys.values())]

    def standing(self) -> Facts:
        return tuple(zip(NAMES, map(str, self.match.points), strict=True))

    def finish(self, heat: Heat) -> Announcement:
        announcement, result = announcement_for(heat.race), heat.race.result
        assert result
        gains = joined(
            " · ", (name + f" +{gain}" for name, gain in zip(NAMES, self.match.settle(heat.race), strict=True) if gain)
        )
        if len(result.winners) == 1:
            (winner,) = result.winners
            return Announcement(
                tr("{name}!", name=NAMES[winner].upper()), gains, PLAYER_COLORS[winner], announcement.sound
            )
        return announcement._replace(
            headline=tr("DEAD HEAT!") if result.winners else announcement.headline, detail=gains
        )

    def update(self, seconds: float, *, paused: bool) -> None:
        match, screen, over = self.match, self.screen, bool(self.screen.announcement)
        course = self._prefetcher.ready(match.heat + (not over))
        if paused or not over or screen.sliding or to_seconds(screen.heat.since_finish) < interlude_seconds(won=False):
            return
        if match.champion is not None:
            self._app.replace(screen, MatchOverScreen(self._app, match, partial(start_match, self._app)))
        elif course:
            screen.slide_to(Heat(match.round_on(course), self._pilots))

    def draw(self, canvas: Surface, heat: Heat, stage: Stage) -> None:
        for side, panel in enumerate((LEFT_PANEL, RIGHT_PANEL)):
            keys = [self._app.controls.label(button, side) for button in HEADINGS]
            draw_key_cluster(canvas, keys, (panel.centerx, panel.y + 175))

    def _card(self, heat: Heat, stage: Stage, side: int) -> Card:
        if heat.cursors and heat.cursors.players[side].ready:
            fact = tr("Ready"), ""
        elif heat.cursors:
            player = heat.cursors.players[side]
            fact = (
                tr("Go") if player.cursor in player.blocks else tr("Set block"),
                self._app.controls.label(Button.CALL, side),
            )
        else:
            verb = tr("No way out") if heat.round.takes_calls else tr("Lift") if heat.race.blocks_of(side) else ""
            fact = verb, verb and self._app.controls.label(Button.CALL, side)
        big = tr("{points} of {points_to_win}", points=self.match.points[side], points_to_win=POINTS_TO_WIN)
        return player_card(stage, side)._replace(name=NAMES[side], big=big, facts=(fact,))
