"""Heats in a chain: each maze slides in so that its entrance meets the exit of the one before."""

from collections.abc import Sequence

from pygame import Surface

from game.maze.grid import EAST
from game.race.arcade import INTERLUDE_SECONDS
from game.race.clock import to_seconds
from game.race.course import Course
from game.ui.app import App
from game.ui.art.tileset import TILE
from game.ui.draw.figures import PLAYERS, Figure
from game.ui.draw.stage import Stage
from game.ui.heat import Heat, Pilot
from game.ui.screens.racing import RacingScreen

_SLIDE_SECONDS = 0.5
_SLIDE_BEGINS = INTERLUDE_SECONDS - _SLIDE_SECONDS
_PREPARE_AT = 0.4  # Seconds after the finish, when little else is going on.


class ChainScreen(RacingScreen):
    def __init__(self, app: App, pilots: Sequence[Pilot]) -> None:
        super().__init__(app)
        self._pilots = pilots
        self._coming: tuple[Heat, Stage] | None = None

    def next_heat(self) -> tuple[Course, float] | None:
        """A course and the seconds to look at it, or None at the end of the chain. Called on another thread."""
        raise NotImplementedError

    def on_begin(self) -> None:
        """A heat's look has begun."""

    def on_end(self) -> None:
        """The last heat's announcement has been seen."""

    def start(self) -> None:
        self._prepare(self.next_heat())
        self._take_next()

    def update(self, seconds: float) -> None:
        before, was_over = to_seconds(self.heat.since_finish), bool(self.announcement)
        super().update(seconds)
        if self.announcement and not was_over:
            self._planned = self.app.background.start(self.next_heat)  # Finding a dead maze may outlast a frame.
        since = to_seconds(self.heat.since_finish)
        if before < _PREPARE_AT <= since:
            self._prepare(self._planned.result())
        elif self._coming and since < _SLIDE_BEGINS:
            self._coming[1].board.paint_ahead()
        if self._coming and before < _SLIDE_BEGINS <= since:
            self.app.audio.play("slide")
        if since >= INTERLUDE_SECONDS:
            self._take_next()

    @property
    def sliding(self) -> bool:
        since = to_seconds(self.heat.since_finish)
        return bool(self._coming) and since > _SLIDE_BEGINS and not self.app.settings.reduced_motion

    def draw_maze(self, canvas: Surface) -> None:
        if not (self._coming and self.sliding):
            super().draw_maze(canvas)
            return
        share = min(1.0, (to_seconds(self.heat.since_finish) - _SLIDE_BEGINS) / _SLIDE_SECONDS)
        eased = share * share * (3 - 2 * share)
        (exit_x, exit_y), (start_x, start_y) = self.stage.goal, self._coming[1].start
        across, down = exit_x + TILE - start_x, exit_y - start_y
        x, y = -round(across * eased), -round(down * eased)
        self.stage.draw(canvas, (x, y), with_players=False)
        self._coming[1].draw(canvas, (x + across, y + down), with_players=False)
        for kind in PLAYERS[: len(self._pilots)]:
            crossing = Figure(kind, "run", EAST, (x + exit_x + round(TILE * share), y + exit_y))
            crossing.draw(canvas, self.stage.camera.origin, share * _SLIDE_SECONDS)

    def _prepare(self, upcoming: tuple[Course, float] | None) -> None:
        if upcoming:
            self._coming = self.prepare(upcoming[0], self._pilots, upcoming[1])

    def _take_next(self) -> None:
        if not self._coming:
            self.on_end()
            return
        world = self.music
        self.begin(self._coming)
        self._coming = None
        if self.music != world:
            self.app.fade()
        self.on_begin()
