"""Keyboards and gamepads as presses of the game's buttons."""

from collections.abc import Hashable

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from game.storage.saves.profile import Profile
from game.ui.input.buttons import (
    DEFAULT_KEYS,
    FIXED_KEYS,
    HEADINGS,
    NUMBER_PAD,
    PAD_AXES,
    PAD_BUTTONS,
    Button,
    Press,
    key_name,
)
from game.ui.input.gamepad_seats import Gamepads

# A stick must come well back before it counts as let go, or it would chatter at the threshold.
_STICK_PRESSED = 18_000
_STICK_RELEASED = 12_000
_REPEAT_DELAY = 0.35
_REPEAT_INTERVAL = 0.07
_KEYBOARD = -1


class Controls:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._pads = Gamepads()
        self._down: dict[tuple[int, Hashable], Press] = {}
        self._printed_on: dict[int, str] = {}
        self._repeating: tuple[int, Hashable] | None = None
        self._until_repeat = _REPEAT_DELAY
        self.using_pad = False
        self._pad_lettering: dict[str, str] = {}
        self._read_bindings()

    def watch_gamepads(self) -> None:
        """Start SDL's gamepad support, which then announces the pads already plugged in, as well as later ones."""
        controller.init()

    def close(self) -> None:
        """Shut down gamepad support. `pygame.quit` does not finish this, so a later game would see no pads."""
        controller.quit()

    def translate(self, event: Event) -> Press | None:
        """Keep track of what is down, and return the press that `event` is, if it is one."""
        match event.type:
            case pygame.KEYDOWN:
                self.using_pad = False
                self._learn_lettering(event)
                press = self._presses.get(event.scancode) or NUMBER_PAD.get(event.scancode)
                return self._press((_KEYBOARD, event.scancode), press)
            case pygame.KEYUP:
                self._down.pop((_KEYBOARD, event.scancode), None)
            case pygame.CONTROLLERBUTTONDOWN if event.button in PAD_BUTTONS:
                return self._press_pad(event.instance_id, event.button, PAD_BUTTONS[event.button][0])
            case pygame.CONTROLLERBUTTONUP:
                self._down.pop((event.instance_id, event.button), None)
            case pygame.CONTROLLERAXISMOTION if event.axis in PAD_AXES:
                return self._tilt(event.instance_id, event.axis, event.value)
            case pygame.CONTROLLERDEVICEADDED:
                self._pads.plug_in(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pull_out(event.instance_id)
                self._down = {source: press for source, press in self._down.items() if source[0] != event.instance_id}
        return None

    def held_headings(self, side: int | None) -> tuple[int, ...]:
        """The headings held down on one side, or on both if `side` is None, newest first."""
        presses = reversed(self._down.values())
        return tuple(HEADINGS[button] for button, whose in presses if button in HEADINGS and side in (None, whose))

    def repeated(self, seconds: float) -> Press | None:
        """Auto-repeat: return the latest press at intervals, for as long as it is a direction that is held down."""
        self._until_repeat -= seconds
        latest = self._down.get(self._repeating) if self._repeating else None
        if self._until_repeat > 0 or not latest or latest.button not in HEADINGS:
            return None
        self._until_repeat = _REPEAT_INTERVAL
        return latest

    def stop_repeating(self) -> None:
        """Stop auto-repeating the current press, which was meant for something else. It still counts as held."""
        self._repeating = None

    def release_all(self) -> None:
        self._down.clear()

    def label(self, key: Button | int, side: int | None = None) -> str:
        """What to show for a button or a scancode, on the device last used unless a keyboard side is named."""
        if isinstance(key, Button):
            if self.using_pad and side is None:
                name = next(name for button, name in PAD_BUTTONS.values() if button is key)
                return self._pad_lettering.get(name, name)
            if side is None:
                side = 1 if key in HEADINGS else 0
            key = self.keys[side].get(key) or next((code for code, fixed in FIXED_KEYS.items() if fixed is key), 0)
        return self._printed_on.get(key) or key_name(key)

    def rebind(self, target: Press, scancode: int) -> None:
        """Bind a key to a button. If the key is in use, the two buttons swap keys, so that neither is left without."""
        if displaced := self._presses.get(scancode):
            self.keys[displaced.side][displaced.button] = self.keys[target.side][target.button]
        self.keys[target.side][target.button] = scancode
        self._save(tuple({str(button): code for button, code in side.items()} for side in self.keys))

    def reset_bindings(self) -> None:
        self._save(({}, {}))

    def _save(self, keys: tuple[dict[str, int], ...]) -> None:
        self._profile.change_settings(keys=keys)
        self._read_bindings()

    def _read_bindings(self) -> None:
        self.keys = [
            {button: chosen.get(button, code) for button, code in defaults.items()}
            for defaults, chosen in zip(DEFAULT_KEYS, self._profile.settings.keys, strict=True)
        ]
        self._presses = {code: Press(button) for code, button in FIXED_KEYS.items()}
        self._presses |= {code: Press(button, side) for side in (0, 1) for button, code in self.keys[side].items()}

    def _learn_lettering(self, event: Event) -> None:
        """pygame cannot say what is printed on a key until it is pressed."""
        if ord("a") <= getattr(event, "key", 0) <= ord("z"):
            self._printed_on[event.scancode] = chr(event.key).upper()

    def _press(self, source: tuple[int, Hashable], press: Press | None) -> Press | None:
        if not press or source in self._down:
            return None
        self._down[source] = press
        self._repeating, self._until_repeat = source, _REPEAT_DELAY
        return press

    def _press_pad(self, pad: int, control: Hashable, button: Button) -> Press | None:
        self.using_pad, self._pad_lettering = True, self._pads.lettering(pad)
        return self._press((pad, control), Press(button, self._pads.side(pad)))

    def _tilt(self, pad: int, axis: int, value: int) -> Press | None:
        press = None
        for button, tilt in zip(PAD_AXES[axis], (-value, value), strict=True):
            if tilt > _STICK_PRESSED:
                press = self._press_pad(pad, button, button)
            elif tilt < _STICK_RELEASED:
                self._down.pop((pad, button), None)
        return press
