"""Chinese characters at any size, from a font on the player's machine."""

from contextlib import suppress
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING, Final

import pygame
from pygame import Surface

from game.ui.art.palette import Color

if TYPE_CHECKING:
    from pygame.freetype import Font

# Families on Linux, Windows and macOS. Japanese faces come last: they draw many characters differently, and lack
# others.
CHINESE_FAMILIES: Final = (
    *("notosanscjksc", "notosanssc", "sourcehansanssc", "sourcehansanscn", "wenquanyimicrohei", "wenquanyizenhei"),
    *("microsoftyahei", "microsoftyaheiui", "dengxian", "simhei", "simsun"),
    *("pingfangsc", "pingfang", "hiraginosansgb", "heitisc", "stheitimedium"),
    *("droidsansfallback", "notoserifcjksc", "arplumingcn", "arialunicodems", "arialunicode", "notosanscjkjp"),
)
_ONLY_IN_SIMPLIFIED: Final = "简说这关"
_ASCENT: Final = 0.88  # The share of a character's square that lies above the baseline.


def is_installed() -> bool:
    return face() is not None


def has(char: str) -> bool:
    return (font := face()) is not None and _covers(font, char)


@lru_cache(maxsize=2048)
def square(char: str, side: int, color: Color) -> Surface:
    """A character on a transparent square. Check first that the font `has` it."""
    font, picture = face(), Surface((side, side), pygame.SRCALPHA)
    assert font
    picture.fill((*color, 0))
    ink, box = font.render(char, color, size=side)
    picture.blit(ink, (box.x, round(side * _ASCENT) - box.y), special_flags=pygame.BLEND_RGBA_MAX)
    return picture


@cache
def face() -> "Font | None":
    import pygame.freetype

    pygame.freetype.init()
    pygame.register_quit(face.cache_clear)  # Fonts are invalid after `pygame.quit`.
    for family in CHINESE_FAMILIES:
        if path := pygame.font.match_font(family):
            with suppress(OSError):
                if _covers(font := _member(path, family), _ONLY_IN_SIMPLIFIED):
                    return font
    return None


def _member(path: str, family: str) -> "Font":
    """Find the face called `family` in a font file. A file may hold several, and Noto's first is Japanese."""
    with suppress(OSError):  # An index past the last face raises OSError.
        for number in count():
            font = pygame.freetype.Font(path, font_index=number)
            if font.name.replace(" ", "").lower() == family:
                return font
    return pygame.freetype.Font(path)


def _covers(font: "Font", text: str) -> bool:
    return all(font.get_metrics(text, size=10))
