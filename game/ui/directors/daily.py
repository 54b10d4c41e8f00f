"""The Daily's run: Arcade on the day's seed, at one difficulty for everyone."""

from datetime import date
from functools import partial
from typing import Final

from game.language import tr
from game.modes.arcade.run import Run
from game.modes.arcade.scoring import Award
from game.modes.rounds import Round
from game.race.course.course import Course
from game.storage.saves.daily_history import DailyRun
from game.storage.saves.records import Records
from game.ui.app import App
from game.ui.directors.arcade import ArcadeDirector
from game.ui.draw.cards import Facts
from game.ui.play.heat import Heat
from game.ui.screen import Screen
from game.ui.screens.game_over import GameOverScreen
from game.ui.seeds import daily_seed

DAILY_DIFFICULTY: Final = "normal"


class DailyDirector(ArcadeDirector):
    """The day's first run counts once its first heat ends, even if the player then quits. Later runs are practice."""

    def __init__(self, app: App, day: date) -> None:
        self._day, self._counts = day, not app.profile.played_on(day).run
        super().__init__(app, Run(daily_seed(day), DAILY_DIFFICULTY, set(app.profile.records.taught), contest=True))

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
        return GameOverScreen(
            self._app, self._score(), self._facts(), lambda: DailyDirector(self._app, self._day).screen, None
        )
