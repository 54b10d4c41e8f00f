"""What a screen offers, and on which keys."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.ui.input.buttons import Button

Callback = Callable[[], object]
Key = Button | int
"""A button, or the scancode of a key that no gamepad has."""


class Action(NamedTuple):
    """Something that a screen offers. One table gives its keys, its hint and the hint's mouse clicks."""

    label: str
    """Empty for an action that has no hint."""
    keys: Mapping[Key, Callback | None]
