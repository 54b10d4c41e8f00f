"""The game's buttons, and which key or gamepad control is which."""

from enum import StrEnum, auto
from functools import cache
from typing import Final, NamedTuple

import pygame

from game.language import tr
from game.maze.grid import EAST, NORTH, SOUTH, WEST


class Button(StrEnum):
    UP = auto()
    LEFT = auto()
    DOWN = auto()
    RIGHT = auto()
    CALL = auto()
    RETRY = auto()
    NEXT = auto()
    PAUSE = auto()
    CONFIRM = auto()
    BACK = auto()
    OTHER = auto()
    """A screen's extra action, so that Retry and Next need never mean anything else."""


class Press(NamedTuple):
    button: Button
    side: int = 0
    """Which player pressed the button, when there are two."""


HEADINGS: Final = {Button.UP: NORTH, Button.LEFT: WEST, Button.DOWN: SOUTH, Button.RIGHT: EAST}

# Scancodes name a key by its place, so these work on every keyboard layout.
DEFAULT_KEYS: Final = (
    {
        Button.UP: pygame.KSCAN_W,
        Button.LEFT: pygame.KSCAN_A,
        Button.DOWN: pygame.KSCAN_S,
        Button.RIGHT: pygame.KSCAN_D,
        Button.CALL: pygame.KSCAN_SPACE,
        Button.RETRY: pygame.KSCAN_R,
        Button.NEXT: pygame.KSCAN_N,
        Button.PAUSE: pygame.KSCAN_P,
    },
    {
        Button.UP: pygame.KSCAN_UP,
        Button.LEFT: pygame.KSCAN_LEFT,
        Button.DOWN: pygame.KSCAN_DOWN,
        Button.RIGHT: pygame.KSCAN_RIGHT,
        Button.CALL: pygame.KSCAN_RSHIFT,
    },
)
FIXED_KEYS: Final = {
    pygame.KSCAN_RETURN: Button.CONFIRM,
    pygame.KSCAN_KP_ENTER: Button.CONFIRM,
    pygame.KSCAN_ESCAPE: Button.BACK,
    pygame.KSCAN_TAB: Button.OTHER,
}
NUMBER_PAD: Final = {
    pygame.KSCAN_KP_8: Press(Button.UP, 1),
    pygame.KSCAN_KP_4: Press(Button.LEFT, 1),
    pygame.KSCAN_KP_2: Press(Button.DOWN, 1),
    pygame.KSCAN_KP_6: Press(Button.RIGHT, 1),
}
"""These do what the arrows do, unless the player has bound them to something else."""
FULLSCREEN_KEY: Final = pygame.KSCAN_F11
TYPING_KEYS: Final = (
    *range(pygame.KSCAN_A, pygame.KSCAN_0 + 1),
    *range(pygame.KSCAN_SPACE, pygame.KSCAN_SLASH + 1),
    *NUMBER_PAD,
)

PAD_BUTTONS: Final = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: (Button.UP, "↑"),
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (Button.LEFT, "←"),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (Button.DOWN, "↓"),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (Button.RIGHT, "→"),
    pygame.CONTROLLER_BUTTON_A: (Button.CONFIRM, "A"),
    pygame.CONTROLLER_BUTTON_B: (Button.BACK, "B"),
    pygame.CONTROLLER_BUTTON_X: (Button.CALL, "X"),
    pygame.CONTROLLER_BUTTON_Y: (Button.RETRY, "Y"),
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: (Button.NEXT, "RB"),
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: (Button.OTHER, "LB"),
    pygame.CONTROLLER_BUTTON_START: (Button.PAUSE, "Start"),
}
_PLAYSTATION: Final = {"A": "×", "B": "○", "X": "□", "Y": "△", "LB": "L1", "RB": "R1"}
# SDL reports Nintendo's A, B, X and Y by the letters on them, so those need no change.
_SWITCH: Final = {"LB": "L", "RB": "R", "Start": "+"}
PAD_LETTERING: Final = {
    3: _PLAYSTATION,
    **dict.fromkeys((4, 7), _PLAYSTATION | {"Start": "Options"}),
    **dict.fromkeys((5, 11, 12, 13), _SWITCH),
}
"""By `SDL_GameControllerType`, what a pad has printed in place of the Xbox names in `PAD_BUTTONS`."""
PAD_AXES: Final = {
    pygame.CONTROLLER_AXIS_LEFTX: (Button.LEFT, Button.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Button.UP, Button.DOWN),
}

_SHORT_NAMES = {
    "UP": "↑", "LEFT": "←", "DOWN": "↓", "RIGHT": "→", "RETURN": "Enter", "ESCAPE": "Esc", "RSHIFT": "R Shift",
    "LSHIFT": "L Shift", "RCTRL": "R Ctrl", "LCTRL": "L Ctrl", "RALT": "R Alt", "LALT": "L Alt",
}  # fmt: skip


@cache
def scancodes() -> dict[str, int]:
    """Every scancode, by SDL's name for the key in that place on a US keyboard."""
    prefix = "KSCAN_"
    return {name.removeprefix(prefix): code for name, code in vars(pygame).items() if name.startswith(prefix)}


@cache
def key_name(scancode: int) -> str:
    name = next(
        (name for name, code in scancodes().items() if code == scancode), tr("Key {scancode}", scancode=scancode)
    )
    return _SHORT_NAMES.get(name) or name.replace("KP_", "Num ").title()
