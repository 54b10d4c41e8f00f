"""The Daily's run: Arcade on the day's seed, at one difficulty for everyone."""

from concurrent.futures import Future
from datetime import date
from functools import partial
from typing import Final

from game.lab.arcade_runs import BotRun, after_another_heat
from game.language import tr
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import Award
from game.modes.rounds import Round
from game.race.course.course import Course
from game.storage.saves.daily_results import DailyRun
from game.storage.saves.records import Records
from game.ui.app import App
from game.ui.directors.arcade import ArcadeDirector
from game.ui.draw.cards import Facts
from game.ui.play.heat import Heat
from game.ui.screen import Screen
from game.ui.screens.game_over import GameOverScreen
from game.ui.seeds import daily_seed

DAILY_DIFFICULTY: Final = "normal"


class DailyGambler:
    """The bot whose score a day's run stands against. It plays a heat at a time, so that no other job waits long."""

    def __init__(self, app: App, day: date) -> None:
        self._app, self.day = app, day
        self._playing: Future[BotRun] | None = None

    def play_on(self) -> None:
        """Call this on every frame. The score goes into the records when the bot's run is over."""
        app, day = self._app, self.day
        if day in app.profile.records.gambler or (self._playing and not self._playing.done()):
            return
        so_far = self._playing.result() if self._playing else BotRun(Run(daily_seed(day), DAILY_DIFFICULTY), "gambler")
        if so_far.is_over:
            app.profile.change_records(partial(Records.add_gambler, day=day, points=so_far.run.score))
            app.redraw()
        else:
            self._playing = app.compute(after_another_heat, so_far)


class DailyDirector(ArcadeDirector):
    """The day's first run counts once its first heat ends, even if the player then quits. Later runs are practice."""

    def __init__(self, app: App, gambler: DailyGambler) -> None:
        self._gambler, self._day = gambler, (day := gambler.day)
        self._counts = not app.profile.played_on(day).run
        super().__init__(app, Run(daily_seed(day), DAILY_DIFFICULTY, set(app.profile.records.taught), contest=True))

    def update(self, seconds: float, *, paused: bool) -> None:
        super().update(seconds, paused=paused)
        if not self._prefetcher.is_busy:
            self._gambler.play_on()

    def _settle(self, heat: Heat, award: Award) -> None:
        super()._settle(heat, award)
        if self.run.step == 2:  # The first heat is just over.
            self._counts = not self._app.profile.played_on(self._day).run
        so_far = DailyRun(self._id, self.run.score, self.run.wins)
        self._app.profile.change_records(partial(Records.add_daily_run, day=self._day, run=so_far))

    def _round_on(self, course: Course) -> Round:
        round_ = super()._round_on(course)
        return round_._replace(title=tr("Daily · Heat {heat}", heat=self.run.brief.number))

    def _facts(self) -> Facts:
        return (tr("Daily"), self._day.isoformat()), (tr("This try"), tr("Counts") if self._counts else tr("Practice"))

    def _game_over(self) -> Screen:
        app, facts = self._app, self._facts()
        if (points := app.profile.records.gambler.get(self._day)) is not None:
            facts += ((tr("Gambler's run"), f"{points:,}"),)
        return GameOverScreen(app, self._score(), facts, lambda: DailyDirector(app, self._gambler).screen, None)
