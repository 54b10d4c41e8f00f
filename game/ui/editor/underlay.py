"""The file that a level was read from, shown faintly on its tiles so that a misreading can be mended."""

import pygame
from pygame import Rect, Surface

from game.formats.original import Underlay
from game.formats.symbol_grid import SymbolGrid
from game.ui.art.font import render
from game.ui.art.palette import INK, TEXT

_PICTURE_ALPHA = 105
_LETTER_ALPHA = 130
_LEAST_LETTER_SCALE = 12


def draw_underlay(
    canvas: Surface, underlay: Underlay, shape: tuple[int, ...], window: Rect, corner: tuple[int, int], scale: int
) -> None:
    """Draw the tiles in `window` from `corner` on, at `scale` pixels each. A resized level no longer lines up."""
    if underlay.shape != shape:
        return
    window = window.clip(0, 0, shape[1], shape[0])
    if not isinstance(source := underlay.source, SymbolGrid):
        pixels, size = source.width // shape[1], (window.width * scale, window.height * scale)
        part = source.crop((window.x * pixels, window.y * pixels, window.right * pixels, window.bottom * pixels))
        picture = pygame.image.frombytes(part.resize(size).tobytes(), size, "RGB")
        picture.set_alpha(_PICTURE_ALPHA)
        canvas.blit(picture, corner)
    elif scale >= _LEAST_LETTER_SCALE:
        letters = {code: _faint(symbol.name[:3]) for code, symbol in source.symbols.items() if symbol.name.strip()}
        for row, codes in enumerate(source.codes[window.top : window.bottom, window.left : window.right].tolist()):
            for col, code in enumerate(codes):
                if letter := letters.get(code):
                    middle = corner[0] + col * scale + scale // 2, corner[1] + row * scale + scale // 2
                    canvas.blit(letter, letter.get_rect(center=middle))


def _faint(text: str) -> Surface:
    letter = render(text, TEXT, 1, INK).copy()
    letter.set_alpha(_LETTER_ALPHA)
    return letter
