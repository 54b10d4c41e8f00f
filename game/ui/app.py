"""The loop: events in, a fixed step of time, one picture out."""

import gc
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from typing import Any, Final, TypeVar

import pygame
from pygame import Surface
from pygame.event import Event

from game.race.rules.clock import to_seconds
from game.storage.saves.profile import Profile
from game.storage.saves.settings import MAX_VOLUME
from game.system import second_core
from game.ui import languages
from game.ui.art.tileset import Tileset, tileset
from game.ui.audio import Audio
from game.ui.input.buttons import FULLSCREEN_KEY, TYPING_KEYS
from game.ui.input.events import read_events
from game.ui.input.key_and_pad_presses import Controls
from game.ui.screen_events import ScreenEvents
from game.ui.widgets.toast import Toasts
from game.ui.window import desktop
from game.ui.window.window import Window

_Result = TypeVar("_Result")

FRAMES_PER_SECOND: Final = 60
FRAME_SECONDS: Final = 1 / FRAMES_PER_SECOND

_QUICK_MONITOR_HZ = 70
# In frames. A longer stall, such as a drag of the window, does not count against the player's time.
_MOST_CATCHING_UP = 4
_FADE_SECONDS = 0.15
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_UNCOVERINGS = (pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWSIZECHANGED)
_INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.CONTROLLERDEVICEREMOVED)


class App:
    def __init__(
        self, profile: Profile, open_dropped: Callable[["App", list[Path]], object], *, headless: bool
    ) -> None:
        gc.freeze()  # A full garbage collection would otherwise scan every imported object, and take two frames.
        self._open_dropped = open_dropped
        self._dropped: list[Path] = []
        self.profile, self.settings = profile, profile.settings
        self.background = profile.background
        self.window = Window(headless=headless, fullscreen=self.settings.fullscreen)
        self.controls = Controls(profile)
        self.audio = Audio(self.background, enabled=not headless)
        self.toasts = Toasts(profile.notices)
        self.screens: list[ScreenEvents] = []
        self.focused = True
        self.seconds_to_block: float | None = 0.0005
        """How long a frame waits for a background job before it carries on without the result."""
        self.after_first_frame: list[Callable[[], object]] = [] if headless else [self.controls.watch_gamepads]
        self._headless = headless
        self._stale = True
        self._fading: Surface | None = None
        self._fade_left = 0.0
        self._drawn = False
        self._set_volumes()
        self._set_language()

    @property
    def top(self) -> ScreenEvents:
        return self.screens[-1]

    def push(self, screen: ScreenEvents) -> None:
        self.screens.append(screen)
        self._show_top()

    def pop(self) -> None:
        self.screens.pop().on_closed()
        if self.screens:
            self._show_top()

    def replace(self, old: ScreenEvents | None, new: ScreenEvents) -> None:
        """Show `new` in place of `old` and whatever lies over it."""
        while old in self.screens:
            self.screens.pop().on_closed()
        self.push(new)

    def dismiss(self, screen: ScreenEvents) -> None:
        """Close `screen` and whatever lies over it."""
        while screen in self.screens[:-1]:
            self.screens.pop().on_closed()
        self.pop()

    def request_quit(self) -> None:
        """Quit, unless a screen has something to ask first."""
        if all(screen.may_quit() for screen in self.screens[::-1]):
            self.quit()

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().on_closed()

    def close(self) -> None:
        self.quit()
        self.audio.close()
        self.controls.close()
        self.profile.finish_saving()
        gc.unfreeze()

    def redraw(self) -> None:
        self._stale = True

    def fade(self) -> None:
        """Dissolve from the picture now showing into whatever is drawn next."""
        if self._drawn and not self._headless and not self.settings.reduced_motion:
            self._fading, self._fade_left = self.window.canvas.copy(), _FADE_SECONDS

    def compute(self, function: Callable[..., _Result], /, *arguments: object) -> Future[_Result]:
        """Run a CPU-bound job in a second process. The function, its arguments and its result must pickle."""
        job = partial(function, *arguments)
        return self.background.start(job if self.background.inline else partial(second_core.call, job))

    def is_soon_done(self, job: Future[Any]) -> bool:
        """Whether a background job ends within `seconds_to_block`."""
        return bool(wait([job], self.seconds_to_block).done)

    def tileset(self, theme: str) -> Tileset:
        return tileset(theme, self.settings.high_contrast)

    def change_settings(self, **values: object) -> None:
        self.profile.change_settings(**values)
        self._set_volumes()
        if "language" in values:
            self._set_language()
        if "fullscreen" in values:
            self.window.set_fullscreen(self.settings.fullscreen)

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Play in real time until no screen is left."""
        due = time.perf_counter()
        while self.screens and not until():
            step = self._step_seconds()
            seconds = step * (1 + max(0, int((time.perf_counter() - due) / step)))
            self.frame(min(seconds / FRAME_SECONDS, _MOST_CATCHING_UP))
            due += seconds
            time.sleep(max(0.0, due - time.perf_counter()))

    def _step_seconds(self) -> float:
        """A monitor that can show more than 60 pictures a second gets one for every tick of the rules."""
        return to_seconds(1) if self.top.animating and desktop.refresh_rate() >= _QUICK_MONITOR_HZ else FRAME_SECONDS

    def frame(self, frames: float = 1) -> None:
        seconds = frames * FRAME_SECONDS
        for event in read_events():
            if self.screens:
                self._dispatch(event)
        if self.screens and self._dropped:
            self._open_dropped(self, self._dropped)
            self._dropped = []
        if self.screens and self.top.repeats and (press := self.controls.repeated(seconds)):
            self.top.on_press(press)
            self.redraw()
        if self.screens:
            self.top.update(seconds)
        if not self.screens:
            return
        self.window.set_typing(self.top.typing)
        if self.toasts.update(seconds) or self._stale or self._fading or self.top.animating:
            self._draw(seconds)
        # These come last so that the first picture does not wait for any device.
        self.audio.music(self.top.music)
        self.audio.update(seconds)
        while self.after_first_frame:
            self.after_first_frame.pop()()

    def _dispatch(self, event: Event) -> None:
        self.redraw()
        if event.type == pygame.KEYDOWN and self.top.typing and event.scancode in TYPING_KEYS:
            return  # The typed character arrives separately, as a TEXTINPUT event.
        if event.type in _UNCOVERINGS:
            self.window.forget_picture()
        press = self.controls.translate(event)
        if event.type in _MOUSE_EVENTS:
            event = Event(event.type, event.dict | {"pos": self.window.to_canvas(event.pos)})
        if press or event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self.focused = event.type != pygame.WINDOWFOCUSLOST
        if event.type == pygame.QUIT:
            self.request_quit()
        elif event.type in _INTERRUPTIONS:
            self.controls.release_all()
            self.top.on_interrupted()
        elif event.type == pygame.KEYDOWN and event.scancode == FULLSCREEN_KEY:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif self.top.on_event(event):
            if press:
                self.controls.stop_repeating()
        elif press:
            self.top.on_press(press)
        elif event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))

    def _draw(self, seconds: float) -> None:
        canvas = self.window.canvas
        self._stale, self._drawn = False, True
        self.top.draw(canvas)
        self.top.draw_hints(canvas)
        if self._fading:
            self._fade_left -= seconds
            self._fading.set_alpha(max(0, int(255 * self._fade_left / _FADE_SECONDS)))
            canvas.blit(self._fading, (0, 0))
            if self._fade_left <= 0:
                self._fading = None
        self.toasts.draw(canvas)
        self.window.present()

    def _show_top(self) -> None:
        self.fade()
        self.redraw()
        self.audio.tension(0)
        self.controls.stop_repeating()
        self.top.on_shown()

    def _set_language(self) -> None:
        if not languages.speak(self.settings.language) and not self._headless:
            self.toasts.show(languages.NO_FONT)

    def _set_volumes(self) -> None:
        self.audio.set_volumes(self.settings.music_volume / MAX_VOLUME, self.settings.effects_volume / MAX_VOLUME)
