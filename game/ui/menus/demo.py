"""The real game, with a bot playing: it sets a block, runs, and maroons the robot."""

from concurrent.futures import Future

from pygame import Rect

from game.maze.level import Level
from game.modes.arcade.heat_generator import showpiece
from game.modes.rounds import Round
from game.race.bots import BotPlan
from game.race.course.course import Course
from game.race.make_course import make_course
from game.race.rules.clock import to_ticks
from game.race.streams.maze_filter import race_mazes
from game.ui.app import App
from game.ui.draw.plan_view import PlanView
from game.ui.draw.stage import Stage
from game.ui.play.heat import Heat
from game.ui.play.pilots import BotPilot
from game.ui.seeds import fresh_seed

_LOOK_SECONDS = 0.8
_LINGER_TICKS = to_ticks(1.5)


class Demo:
    def __init__(self, app: App, view: Rect) -> None:
        self._app, self._view, self._seed = app, view, fresh_seed()
        self._coming: Future[tuple[Course, BotPlan]] | None = None
        # The first race is a plain one, so that the first frame does not wait for a trap to be generated.
        course = make_course(Level(next(race_mazes(self._seed))[1], theme="garden"), "hard")
        self._heat = Heat(Round(course, "", _LOOK_SECONDS), [BotPilot("human", self._seed)])
        self.stage = self._stage_for(self._heat)

    def update(self, seconds: float) -> None:
        heat = self._heat
        if self.stage.board.tileset is not self._app.tileset("garden"):
            self.stage = self._stage_for(heat)
        events = heat.advance(to_ticks(seconds))
        self.stage.plan, self.stage.cues = self.stage.plan if heat.cursors else None, heat.cues
        self.stage.update(seconds, events)
        if heat.race.tick and not self._coming:
            self._seed += 1
            self._coming = self._app.compute(showpiece, self._seed)
        if heat.since_finish > _LINGER_TICKS and self._coming and self._coming.done():
            self._app.fade()
            (course, tactics), self._coming = self._coming.result(), None
            self._heat = Heat(Round(course, "", _LOOK_SECONDS), [BotPilot(lambda *_: tactics, self._seed)])
            self.stage = self._stage_for(self._heat)

    def _stage_for(self, heat: Heat) -> Stage:
        stage = Stage(self._app.settings, heat.race, heat.timeline, self._view)
        stage.plan = PlanView(heat.cursors) if heat.cursors else None
        return stage
