"""Shortcuts that go by what is printed on a key, wherever the keyboard's layout puts it."""

from string import ascii_lowercase, digits

import pygame
from pygame.event import Event

from game.ui.input.buttons import key_name

_SIGNS = {"+": "+", "=": "+", "-": "−"} | {digit: digit for digit in digits}


def printed_on(event: Event) -> str:
    """The name of a pressed key: "Z", "+", "4" or "F2". A key with no Latin letter is named by its position."""
    key = getattr(event, "key", 0)
    symbol = chr(key) if 0 < key < pygame.K_DELETE else ""
    if sign := _SIGNS.get(getattr(event, "unicode", "")) or _SIGNS.get(symbol):
        return sign
    if symbol and symbol in ascii_lowercase:
        return symbol.upper()
    name = key_name(event.scancode)
    return "" if symbol and name.lower() in ascii_lowercase else name
