"""Key bindings."""

from functools import partial

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from game.language import term, tr
from game.ui.app import App
from game.ui.input.actions import Action
from game.ui.input.buttons import DEFAULT_KEYS, FIXED_KEYS, Button, Press
from game.ui.screens.menu import MenuScreen
from game.ui.widgets.menu import Item
from game.ui.widgets.text import draw_banner

_NAMES = {Button.CALL: tr("Block; no way out!"), Button.NEXT: tr("Next maze")}
_SHARED = (Button.RETRY, Button.NEXT, Button.PAUSE)


class KeysScreen(MenuScreen):
    heading = tr("KEYS")

    def __init__(self, app: App, music: str | None) -> None:
        self._wanted: Press | None = None
        targets = [Press(button, side) for side, keys in enumerate(DEFAULT_KEYS) for button in keys]
        items = [
            Item(
                _describe(target),
                partial(setattr, self, "_wanted", target),
                value=partial(app.controls.label, target.button, target.side),
                about=tr("A lone player may use both players' keys."),
            )
            for target in sorted(targets, key=lambda target: target.button in _SHARED)
        ]
        super().__init__(app, [*items, Item(tr("Reset all keys"), app.controls.reset_bindings)], Rect(180, 54, 280, 17))
        self.music = music

    def actions(self) -> list[Action]:
        return [Action(tr("Cancel"), {Button.BACK: self.on_interrupted})] if self._wanted else super().actions()

    def on_interrupted(self) -> None:
        self._wanted = None

    def on_event(self, event: Event) -> bool:
        if not self._wanted or event.type not in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            return super().on_event(event)
        if event.type == pygame.KEYDOWN and event.scancode and event.scancode not in FIXED_KEYS:
            self.app.controls.rebind(self._wanted, event.scancode)
            self.app.audio.play("save")
        if event.type != pygame.MOUSEMOTION:
            self._wanted = None
        return True

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        if self._wanted:
            draw_banner(canvas, tr("PRESS A KEY"), _describe(self._wanted))


def _describe(target: Press) -> str:
    name = _NAMES.get(target.button, term(target.button).title())
    return name if target.button in _SHARED else tr("Player {side}: {name}", side=target.side + 1, name=name)
