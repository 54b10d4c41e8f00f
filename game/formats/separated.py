"""Cells between separators, read with no Python object for each.

Both readers find where the cells stand, and then take one character of every cell at a time.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, pairwise
from typing import Final

import numpy as np

from game.formats.source import check_size
from game.formats.symbol_grid import PIECE, Codes, among
from game.formats.text import as_text, code_points

_MOST_COMPARED: Final = 32
_MOST_DIGITS: Final = 10
_GOES_ON: Final = np.uint8(128)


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


def pieces_of(text: str, start: int, end: int, unbroken: str) -> Iterator[str]:
    """`text[start:end]`, a `PIECE` at a time. Each runs on while it meets characters of the class `unbroken`."""
    run_on = re.compile(f"{unbroken}{{1,99}}").match
    while start < end:
        stop = min(start + PIECE, end)
        stop = rest.end() if (rest := run_on(text, stop, end)) else stop
        yield text[start:stop]
        start = stop


def whole_numbers(text: str, start: int, end: int, between: str) -> Codes | None:
    """The numbers in `text[start:end]`; None if it holds anything but those and the characters of `between`."""
    found: list[Codes] = [np.zeros(0, np.uint8)]
    for piece in pieces_of(text, start, end, r"\d"):
        if (numbers := numbers_among(code_points(piece), [char for char in between if char in piece])) is None:
            return None
        found.append(numbers)
    return np.concatenate(found)


def numbers_among(codes: Codes, between: list[str]) -> Codes | None:
    """As `whole_numbers`, for one piece. They are read from their units upwards, two digits at a time."""
    padded = np.zeros(_MOST_DIGITS + len(codes) + 1, codes.dtype)
    padded[_MOST_DIGITS:-1] = codes
    digits = padded - np.uint8(ord("0"))
    is_digit = digits < 10
    if not (is_digit[_MOST_DIGITS:-1] | among(codes, [*map(ord, between)])).all():
        return None
    units = np.flatnonzero(is_digit[_MOST_DIGITS:-1] > is_digit[_MOST_DIGITS + 1 :])
    digits *= is_digit.view(np.uint8)
    # At each digit: the number that it makes with the one before, and a flag if there are more before those.
    pairs = digits[2:] + 10 * digits[1:-1] + _GOES_ON * (is_digit[1:-1] & is_digit[:-2]).view(np.uint8)
    pair = pairs[_MOST_DIGITS - 2 :].take(units)
    numbers: Codes = pair & ~_GOES_ON
    for place in range(2, _MOST_DIGITS + 1, 2):
        if not (goes_on := pair >= _GOES_ON).any():
            return numbers.astype(np.min_scalar_type(numbers.max(initial=0)), copy=False)
        if place < _MOST_DIGITS:
            pair = pairs[_MOST_DIGITS - 2 - place :].take(units) * goes_on.view(np.uint8)
            # The narrowest type that holds this many digits is the quickest.
            numbers = numbers + (pair & ~_GOES_ON) * np.min_scalar_type(10 ** (place + 2)).type(10**place)
    return None
