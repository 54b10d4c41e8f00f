"""What every screen is."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.language import tr
from game.ui.actions import Action, Key
from game.ui.buttons import Button, Press
from game.ui.mouse import is_click
from game.ui.widgets.hints import draw_hints

if TYPE_CHECKING:
    from game.ui.app import App


class Screen:
    music: str | None = "title"
    animating = False
    """A still screen is drawn only after an event or `App.redraw`."""
    repeats = True
    """Whether a direction that stays down is pressed again and again."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._clickable: list[tuple[Rect, int, int]] = []

    @property
    def typing(self) -> bool:
        """Whether it takes text. The keys that write are then not buttons."""
        return False

    def actions(self) -> list[Action]:
        return []

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Surface) -> None:
        raise NotImplementedError

    def on_event(self, event: Event) -> bool:
        """See an event, with mouse positions on the canvas. Returns True to keep it from being a press as well."""
        if event.type == pygame.KEYDOWN:
            return self._act(event.scancode)
        if is_click(event):
            return self._click_hint(event.pos)
        return False

    def on_press(self, press: Press) -> None:
        self._act(press.button)

    def on_shown(self) -> None:
        """It has become the top screen, for the first time or again."""

    def on_interrupted(self) -> None:
        """The player has lost hold of the game: focus went elsewhere, or a gamepad was pulled out."""

    def may_quit(self) -> bool:
        """The player is closing the window. A screen that says no has asked a question, and will request it again."""
        return True

    def on_closed(self) -> None:
        """It has left the stack, perhaps because the game is quitting."""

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
