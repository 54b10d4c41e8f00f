"""Characters that the pixel font lacks, borrowed from the fonts on the player's machine."""

from functools import cache
from typing import Final

import pygame
from pygame import Surface

# In order of preference: Linux, Windows, macOS.
SYSTEM_FAMILIES: Final = (
    *("dejavusans", "notosans", "notosanscjksc", "notosanscjkjp", "wenquanyimicrohei", "droidsansfallback"),
    *("segoeui", "microsoftyahei", "yugothic", "msgothic", "malgungothic", "nirmalaui", "segoeuisymbol"),
    *("hiraginosansgb", "applesdgothicneo", "arialunicodems", "arialunicode"),
)
_UNASSIGNED: Final = "\u0378"


def borrow_glyph(char: str, height: int, baseline: int) -> Surface | None:
    """The character in black on a clear surface `height` tall, or None if no font has it."""
    size = height * 10 // 11  # With room for descenders.
    for family in SYSTEM_FAMILIES:
        font = _open(family, size)
        if font is None or not font.size(char)[0]:
            continue
        drawn = _draw(font, char)
        # A font draws the same box for everything it lacks.
        if drawn.get_buffer().raw != _draw(font, _UNASSIGNED).get_buffer().raw:
            ink = drawn.get_bounding_rect()
            glyph = Surface((ink.width, height), pygame.SRCALPHA)
            top = max(baseline - font.get_ascent() + ink.top, 0)
            # The glyph is drawn twice, since smoothed strokes look faint beside solid pixels.
            glyph.blits([(drawn, (0, top), ink)] * 2)
            return glyph
    return None


def _draw(font: pygame.font.Font, char: str) -> Surface:
    return font.render(char, True, (0, 0, 0))


@cache
def _open(family: str, size: int) -> pygame.font.Font | None:
    pygame.font.init()
    # Fonts are invalid after `pygame.quit`, so the cache is emptied then.
    pygame.register_quit(_open.cache_clear)
    path = pygame.font.match_font(family)
    return pygame.font.Font(path, size) if path else None
