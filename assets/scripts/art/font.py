"""The pixel font: the letters in `glyphs.txt`, their accented forms, and smoothed enlargements."""

import unicodedata
from pathlib import Path

import numpy as np

from assets.scripts.art.pixels import Picture, Strips, blank, draw, draw_frames, flat, shift, solid, stamp
from game.ui.art.font import BASELINE, LINE_HEIGHT

BLACK = {"#": (0, 0, 0)}
CAP_TOP = BASELINE - 7
SPACE_WIDTH = 3
ACCENTS_ABOVE = {
    "\u0300": "#.. .#.",
    "\u0301": "..# .#.",
    "\u0302": ".#. #.#",
    "\u0303": ".#.# #.#.",
    "\u0304": "### ...",
    "\u0306": "#..# .##.",
    "\u0307": "# .",
    "\u0308": "#.# ...",
    "\u030a": "### #.#",
    "\u030b": ".#.# .#.#",
    "\u030c": "#.# .#.",
}
ACCENTS_BELOW = {"\u0327": ".#. ##.", "\u0328": "..#. ...#"}


def font(scale: int) -> Strips:
    letters = _letters()
    return {char: [_smoothed(glyph, scale)] for char, glyph in (letters | _accented(letters)).items()}


def _letters() -> dict[str, Picture]:
    letters = {" ": blank(SPACE_WIDTH, LINE_HEIGHT)}
    for block in Path(__file__).with_name("glyphs.txt").read_text(encoding="utf-8").split("\n\n"):
        heading, maps = block.split("\n", 1)
        for char, glyph in zip(heading.split(), draw_frames(maps, BLACK), strict=True):
            letters[char] = stamp(blank(glyph.shape[1], LINE_HEIGHT), glyph, 0, CAP_TOP)
    return letters


def _accented(letters: dict[str, Picture]) -> dict[str, Picture]:
    accented = {}
    for char in map(chr, range(0xC0, 0x180)):
        base, *marks = list(unicodedata.normalize("NFD", char))
        if base not in letters or not marks:
            continue
        glyph = letters["ı" if base == "i" else base].copy()
        if marks[0] in ACCENTS_BELOW:
            accent, y = draw(ACCENTS_BELOW[marks[0]], BLACK), BASELINE
        else:
            accent = draw(ACCENTS_ABOVE[marks[0]], BLACK)
            y = max(int(solid(glyph).any(axis=1).argmax()) - 2 - int(solid(accent)[1].any()), 0)
        accented[char] = stamp(glyph, accent, (glyph.shape[1] - accent.shape[1] + 1) // 2, y)
    return accented


def _smoothed(glyph: Picture, scale: int) -> Picture:
    """Enlarged, with a wedge filled in on either side of two pixels that touch only at a corner."""
    small = solid(glyph)
    large = np.kron(small, np.ones((scale, scale), bool))
    wedge = np.add.outer(range(scale), range(scale)) < scale - 1
    for right in (1, -1):
        for down in (1, -1):
            notch = ~small & shift(small, right, 0) & shift(small, 0, down) & ~shift(small, right, down)
            large |= np.kron(notch, wedge[::down, ::right])
    return flat(large.astype(bool), BLACK["#"])
