"""Mazes drawn with posts and lines: `+--+`, micromouse `o---o`, and box-drawing characters."""

import re
from collections import Counter
from functools import reduce
from itertools import pairwise
from typing import Final

import numpy as np

from game.formats.rows_of_text import LOOKED_AT, TextRow, bands, code_rows, dedented, replaced, sample, text_rows
from game.formats.source import LevelError, check_size
from game.formats.text.captions import CaptionedGrid
from game.formats.text.tokens import Tokens
from game.language import tr

_POSTS: Final = "+o"
_BOX_DRAWING: Final = {
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"),
    **dict.fromkeys("─━═—–", "-"),
    **dict.fromkeys("│┃║", "|"),
}
LINE_SYMBOLS: Final = frozenset([*_POSTS, *"-|", *_BOX_DRAWING])
_POST_ROW: Final = re.compile(r"[+o][-+o |]*+(?:[A-Za-z*.][-+o |]*+){0,2}")
_MAX_PITCH: Final = 12
_TALLEST_CELL: Final = 4


def find_drawing(rows: list[TextRow]) -> CaptionedGrid | None:
    """The rows from the first line of posts to the last, or None if this is no drawing."""
    if any("#" in row.text for row in rows[len(rows) // 2 :][:2]):
        return None
    if not any(LINE_SYMBOLS.intersection(line[:LOOKED_AT]) for line in sample(rows)):
        return None
    rows = [row if row.text.isascii() else TextRow(row.at, replaced(row.text, _BOX_DRAWING)) for row in rows]
    ruled = [index for index, row in enumerate(rows) if is_ruled(row.text)]
    if len(ruled) < 2 or not any("-" in rows[index].text for index in ruled):
        return None
    if len(ruled) == 2 and ruled[1] - ruled[0] > _TALLEST_CELL:
        return None  # A frame around a grid of tiles.
    first, end = ruled[0], ruled[-1] + 1
    for row in rows[first - 1 : first] + rows[end : end + 1]:
        if row.text.lstrip().startswith(("|", "+-", "o-")):
            raise LevelError(tr("the drawing does not end in a line of posts"), tr("Close it with +--+--+."), row.at)
    return CaptionedGrid(rows[:first], dedented(rows[first:end]), rows[end:])


def is_ruled(line: str) -> bool:
    return bool(_POST_ROW.fullmatch(line.lstrip(), 0, LOOKED_AT))


def cut_drawing(rows: list[TextRow]) -> Tokens:
    """Posts, the stretches between them and the cells each become one symbol, with # for wall."""
    posts = max(([found.start() for found in re.finditer("[+o]", row.text)] for row in rows[:3] + rows[-1:]), key=len)
    uprights = (found.start() for row in rows[:40] for found in re.finditer(r"\|", row.text))
    pitch = _commonest_gap(posts if len(posts) > 2 else sorted({*posts, *uprights}))
    ruled = [index for index, row in enumerate(rows) if "-" in row.text or "+" in row.text or is_ruled(row.text)]
    height = _commonest_gap(ruled)
    if not 2 <= pitch <= _MAX_PITCH or height < 2:
        raise _uneven(rows[0].at)
    if (len(rows) - 1) % height:
        raise _uneven(rows[next(index for index in ruled if index % height)].at)
    cells = max((len(row.text.rstrip()) + pitch - 2) // pitch for row in rows)
    # A cell that is several lines tall is read from its line with the most symbols.
    kept = [rows[0]]
    for top in range(0, len(rows) - 1, height):
        kept += [_fullest(rows[top + 1 : top + height]), rows[top + height]]
    check_size(len(kept), 2 * cells + 1)
    return Tokens(kept, [line for band in bands(kept) for line in _cut_band(band, cells, pitch)])


def _fullest(rows: list[TextRow]) -> TextRow:
    if all(row.text == rows[0].text for row in rows[1:]):
        return rows[0]
    return max(rows, key=lambda row: len(row.text) - row.text.count(" "))


def _commonest_gap(places: list[int]) -> int:
    gaps = Counter(after - before for before, after in pairwise(places))
    return min(gaps, key=lambda gap: (-gaps[gap], gap), default=0)


def _cut_band(rows: list[TextRow], cells: int, pitch: int) -> list[str]:
    """Every other row, from the first, is a line of posts."""
    width = (cells + 1) * pitch
    codes = code_rows([row.text.rstrip() for row in rows], width)
    stray = codes == ord("|")
    stray[::2] |= codes[::2] == ord("+")
    stray[:, ::pitch] = False
    stray[1::2] |= codes[1::2] == ord("-")
    if stray.any():
        row, column = divmod(int(stray.argmax()), width)
        raise _uneven(rows[row].at + column)
    symbols = np.empty((len(rows), 2 * cells + 2), codes.dtype)
    symbols[::2, ::2], symbols[1::2, ::2] = ord("#"), codes[1::2, ::pitch]
    # A space has the lowest code, so the maximum keeps any symbol in the cell.
    symbols[:, 1::2] = reduce(np.maximum, (codes[:, column::pitch] for column in range(1, pitch)))
    for line in "-|":
        symbols -= (symbols == ord(line)) * symbols.dtype.type(ord(line) - ord("#"))
    return text_rows(symbols[:, :-1])


class UnevenError(LevelError):
    """Lines and posts that do not make cells, though they may be walls of one tile each."""


def _uneven(at: int) -> UnevenError:
    return UnevenError(tr("the drawing's lines do not meet at evenly spaced posts"), tr("Make all cells one size."), at)
