"""The base of every screen. One table of `Action`s gives a screen its keys, its hints and their mouse clicks."""

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.ui.app import App
from game.ui.input.actions import Action, Key
from game.ui.input.buttons import Button, Press
from game.ui.input.events import is_click
from game.ui.screen_events import ScreenEvents
from game.ui.widgets.hints import draw_hints


class Screen(ScreenEvents):
    def __init__(self, app: App) -> None:
        self.app = app
        self._clickable: list[tuple[Rect, int, int]] = []

    def actions(self) -> list[Action]:
        return []

    def on_event(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._act(event.scancode)
        if is_click(event):
            return self._click_hint(event.pos)
        return False

    def on_press(self, press: Press) -> None:
        self._act(press.button)

    def back(self, label: str = tr("Back")) -> Action:
        def leave() -> None:
            self.app.audio.play("menu-back")
            self.app.pop()

        return Action(label, {Button.BACK: leave})

    def draw_hints(self, canvas: Surface) -> None:
        label = self.app.controls.label
        hints = tuple((tuple(map(label, action.keys)), action.label) for action in self._hinted())
        self._clickable = draw_hints(canvas, hints)

    def _hinted(self) -> list[Action]:
        return [action for action in self.actions() if action.label]

    def _act(self, key: Key) -> bool:
        callback = next((action.keys[key] for action in self.actions() if key in action.keys), None)
        if callback:
            callback()
        return callback is not None

    def _click_hint(self, point: tuple[int, int]) -> bool:
        # The actions may have changed since their hints were drawn.
        keys = {
            (hint, place): key for hint, action in enumerate(self._hinted()) for place, key in enumerate(action.keys)
        }
        return any(
            area.collidepoint(point) and (hint, place) in keys and self._act(keys[hint, place])
            for area, hint, place in self._clickable
        )


def top_screen(app: App) -> Screen:
    """`app.top` typed as a `Screen`, since `App` knows its screens only as `ScreenEvents`."""
    assert isinstance(app.top, Screen)
    return app.top
