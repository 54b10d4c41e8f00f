"""Cells between separators, read with no Python object for each.

Both readers find where the cells stand, and then take one character of every cell at a time.
"""

from collections.abc import Mapping
from functools import cache
from itertools import accumulate, pairwise
from typing import Final

import numpy as np

from game.formats.source import check_size
from game.formats.symbol_grid import Codes, among
from game.formats.text import PIECE, as_text, code_points

_MOST_COMPARED: Final = 32
_MOST_DIGITS: Final = 10


def cut_cells(rows: list[str], separator: str | None, symbol_of: Mapping[str, str]) -> list[str]:
    """Each row as a character for each cell. With no `separator`, any run of blanks is one."""
    gap = separator or " "
    text = gap.join(["", *rows, gap * _MOST_COMPARED])  # With room to look past the last cell.
    text = text if separator else text.replace("\t", gap)
    codes = code_points(text)
    is_gap = codes[:-_MOST_COMPARED] == ord(gap)
    opens_cell = is_gap[:-1] if separator else is_gap[:-1] > is_gap[1:]
    check_size(0, int(np.count_nonzero(opens_cell)) // len(rows) - 1)
    gaps = np.flatnonzero(opens_cell)

    def cell_after(at: int) -> str:
        return text[at + 1 : text.index(gap, at + 1)]

    @cache
    def characters(offset: int) -> Codes:
        return codes[offset:].take(gaps)

    # A maze has few kinds of cell, so take the first that is left, and find all that are like it.
    symbols: Codes = np.zeros(len(gaps), np.uint8)
    left = np.ones(len(gaps), bool)
    for _ in range(_MOST_COMPARED):
        if not left.any() or len(cell := cell_after(gaps[left.argmax()])) > _MOST_COMPARED:
            break
        alike = left.copy()
        for offset, char in enumerate(cell + gap, 1):
            alike &= characters(offset) == ord(char)
        symbols = symbols + alike.view(np.uint8) * code_points(symbol_of[cell])
        left ^= alike
    if left.any():
        symbols = symbols.astype(np.uint32)
        symbols[left] = [ord(symbol_of[cell_after(at)]) for at in gaps[left].tolist()]
    line = as_text(symbols)
    firsts = gaps.searchsorted(list(accumulate((len(row) + 1 for row in rows), initial=0)))
    return [line[first:end] for first, end in pairwise(firsts.tolist())]


def whole_numbers(text: str, start: int, end: int, between: str) -> Codes | None:
    """The numbers in `text[start:end]`; None if it holds anything but those and the characters of `between`."""
    found: list[Codes] = [np.zeros(0, np.uint8)]
    while start < end:
        stop = min(start + PIECE, end)
        while stop < min(end, start + PIECE + _MOST_DIGITS + 1) and text[stop].isdigit():
            stop += 1
        if (numbers := _numbers_in(text[start:stop], between)) is None:
            return None
        found.append(numbers)
        start = stop
    return np.concatenate(found)


def _numbers_in(piece: str, between: str) -> Codes | None:
    codes = code_points(between[0] * _MOST_DIGITS + piece + between[0])
    digits = codes - np.uint8(ord("0"))
    is_digit = digits < 10
    if not (is_digit | among(codes, [ord(char) for char in between if char in piece or char == between[0]])).all():
        return None
    units = np.flatnonzero(is_digit[_MOST_DIGITS:-1] > is_digit[_MOST_DIGITS + 1 :])
    numbers: Codes = np.zeros(len(units), np.uint8)
    goes_on = np.ones(len(units), bool)
    for place in range(_MOST_DIGITS + 1):
        column = digits[_MOST_DIGITS - place :].take(units)
        goes_on &= column < 10
        if not goes_on.any():
            return numbers
        # The narrowest type that holds this many digits is the quickest.
        numbers = numbers + column * goes_on.view(np.uint8) * np.min_scalar_type(10 ** (place + 1)).type(10**place)
    return None
