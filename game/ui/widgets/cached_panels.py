"""Parts of a screen that are drawn once, and after that only copied."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Concatenate, ParamSpec

import pygame
from pygame import Rect, Surface

from game.language import cache_per_language
from game.ui.art import sharp_chinese
from game.ui.layout import CANVAS

_Look = ParamSpec("_Look")
_Drawing = Callable[Concatenate[Surface, Rect, _Look], None]

_CUT_OUT = (255, 0, 255)  # A colour key is many times quicker to blit than alpha.


def kept(count: int) -> Callable[[_Drawing[_Look]], _Drawing[_Look]]:
    """Cache the last `count` pictures of a function that draws inside an area, from its arguments alone."""

    def decorate(draw: _Drawing[_Look]) -> _Drawing[_Look]:
        @cache_per_language(count)
        def picture(place: tuple[int, int, int, int], /, *look: _Look.args, **named: _Look.kwargs) -> Surface:
            _easel().fill(_CUT_OUT, place)
            draw(_easel(), Rect(place), *look, **named)
            result = sharp_chinese.cut_out(_easel(), Rect(place))
            result.set_colorkey(_CUT_OUT, pygame.RLEACCEL)
            return result

        @wraps(draw)
        def copy(canvas: Surface, area: Rect, /, *look: _Look.args, **named: _Look.kwargs) -> None:
            sharp_chinese.blit(canvas, picture((area.x, area.y, area.width, area.height), *look, **named), area)

        return copy

    return decorate


@cache
def _easel() -> Surface:
    return Surface(CANVAS.size)
