"""Panels, buttons and key caps of any size, stretched from nine-slice pictures."""

from functools import lru_cache
from itertools import product
from typing import Final

import pygame
from pygame import Surface

from game.ui.art.sprite_sheets import strip

STYLES: Final = ("panel", "button", "button-focus", "inset", "keycap")


@lru_cache(maxsize=64)
def frame(style: str, size: tuple[int, int]) -> Surface:
    (source,) = strip("frames", style)
    result = Surface(size, pygame.SRCALPHA)
    columns, rows = _slices(source.get_width(), size[0]), _slices(source.get_height(), size[1])
    for (from_x, from_width, x, width), (from_y, from_height, y, height) in product(columns, rows):
        if width and height:
            piece = source.subsurface(from_x, from_y, from_width, from_height)
            result.blit(pygame.transform.scale(piece, (width, height)), (x, y))
    return result


def _slices(source: int, target: int) -> list[tuple[int, int, int, int]]:
    """For each of three slices, its start and length in the source and in the target. The middle pixel stretches."""
    edge = min(source, target) // 2
    return [(0, edge, 0, edge), (source // 2, 1, edge, target - 2 * edge), (source - edge, edge, target - edge, edge)]
