"""Waiting for a background job, with the window still alive."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.errors import InputError, explain
from game.language import tr
from game.maze.grid import EAST
from game.ui.app import App
from game.ui.art.palette import DIM, GOLD, PANEL_LIGHT
from game.ui.draw.racers import RacerSprite
from game.ui.input.actions import Action, Callback
from game.ui.layout import WIDE_VIEW
from game.ui.loading_jobs import Progress
from game.ui.screen import Screen
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.widgets.text import draw_panel, write

_Result = TypeVar("_Result")

_UNSEEN_SECONDS = 0.25
_PANEL = Rect(WIDE_VIEW.center, (0, 0)).inflate(300, 116)
_DASH_PITCH = 16
_DASH_PIXELS_A_SECOND = 96


def load_then(
    app: App,
    job: Callable[[Progress], _Result],
    then: Callable[[_Result], object],
    failed: Callable[[InputError], object] | None = None,
) -> None:
    """Run `job` in the background, and hand its result to `then` on the frame's thread, unless the player cancels.

    Without `failed`, bad input is shown on a screen; or raised, if the game has no other screen to go back to.
    """
    progress = Progress()
    future = app.background.start(partial(job, progress))

    def finish() -> None:
        try:
            result = future.result()
        except InputError as error:
            if failed:
                failed(error)
            elif app.screens:
                app.push(LoadErrorScreen(app, error))
            else:
                raise
        else:
            then(result)

    if app.is_soon_done(future):
        finish()
    else:
        app.push(LoadingScreen(app, tr("Loading"), progress, future.done, finish, cancellable=True))


def after_save(app: App, what: str, save: Future[_Result], then: Callback) -> None:
    """Call `then` when `save` has ended, well or badly. A save cannot be cancelled."""
    if app.is_soon_done(save):
        then()
    else:
        app.push(LoadingScreen(app, tr("Saving"), Progress(what), save.done, then, cancellable=False))


def finish_loading(app: App) -> None:
    """Run the game until loading ends, for a command that must know what it has opened before it goes on."""
    if app.screens and isinstance(app.top, LoadingScreen):
        app.run(until=lambda: not isinstance(app.top, LoadingScreen))


class LoadingScreen(Screen):
    """At first this screen keeps showing the previous picture, so that a short wait does not flicker."""

    animating = True

    def __init__(
        self, app: App, heading: str, progress: Progress, done: Callable[[], bool], then: Callback, *, cancellable: bool
    ) -> None:
        super().__init__(app)
        self.heading, self.progress, self._done, self._then, self._cancellable = (
            heading,
            progress,
            done,
            then,
            cancellable,
        )
        self.music = app.top.music if app.screens else None
        self._held_picture = app.window.canvas.copy()
        self._seconds = 0.0

    @property
    def visible(self) -> bool:
        return self._seconds >= _UNSEEN_SECONDS

    def actions(self) -> list[Action]:
        return [self.back(tr("Cancel"))] if self._cancellable else []

    def on_event(self, event: Event) -> bool:
        return event.type == pygame.DROPFILE or super().on_event(event)  # A file dropped during a load is ignored.

    def on_closed(self) -> None:
        self.progress.cancel()

    def update(self, seconds: float) -> None:
        if self._done():
            self.app.dismiss(self)
            self._then()
            return
        was_visible = self.visible
        self._seconds += seconds
        if self.visible and not was_visible:
            self.app.fade()

    def draw(self, canvas: Surface) -> None:
        if not self.visible:
            canvas.blit(self._held_picture, (0, 0))
            return
        canvas.blit(self.app.tileset("glacier").backdrop, (0, 0))
        room = draw_panel(canvas, _PANEL)
        write(canvas, self.heading, room.midtop, GOLD, anchor="midtop", scale=2)
        self._draw_treadmill(canvas, Rect(room.centerx - 80, room.y + 60, 160, 2))
        write(canvas, self.progress.stage + "…", (room.centerx, room.y + 70), anchor="midtop", width=room.width)
        write(canvas, tr("{seconds} s", seconds=int(self._seconds)), room.midbottom, DIM, anchor="midbottom")

    def draw_hints(self, canvas: Surface) -> None:
        if self.visible:
            super().draw_hints(canvas)

    def _draw_treadmill(self, canvas: Surface, floor: Rect) -> None:
        """Draw a robot running on the spot. A progress bar would mislead, since a search's length is unknown."""
        seconds = 0 if self.app.settings.reduced_motion else self._seconds
        shift = int(seconds * _DASH_PIXELS_A_SECOND) % _DASH_PITCH
        for x in range(floor.left - shift, floor.right, _DASH_PITCH):
            canvas.fill(PANEL_LIGHT, floor.clip((x, floor.y, _DASH_PITCH // 2, floor.height)))
        RacerSprite("right-hand", "run", EAST, (floor.centerx, floor.y - 13)).draw(canvas, (0, 0), seconds)


def save_then(app: App, what: str, job: Callable[[], _Result], then: Callable[[_Result], object]) -> None:
    future = app.background.save(job)

    def finish() -> None:
        try:
            result = future.result()
        except (OSError, InputError) as error:
            app.audio.play("error")
            app.toasts.show(tr("Not saved: {error}", error=explain(error) if isinstance(error, OSError) else error))
        else:
            then(result)

    after_save(app, what, future, finish)
