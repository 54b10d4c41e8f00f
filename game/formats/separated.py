"""Cells between separators, read with no Python object for each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from typing import Final

import numpy as np

from game.formats.source import check_size
from game.formats.symbol_grid import Codes
from game.formats.text import as_text, code_points, text_rows

_MOST_COMPARED: Final = 32


def cut_cells(rows: list[str], separator: str | None, symbol_of: Mapping[str, str]) -> list[str]:
    """Each row as a character for each cell. With no `separator`, any run of blanks is one.

    A cell of one character, bare or in quotes, may stand for itself without `symbol_of` being asked.
    """
    return _sliced(rows, separator or " ", symbol_of) or _searched(rows, separator, symbol_of)


def _sliced(rows: list[str], gap: str, symbol_of: Mapping[str, str]) -> list[str] | None:
    """For cells that are alike but for their first character, such as `1,` or `'#', ` or `1.000e+00 `."""
    rows = [row.strip(" ") for row in rows]
    if not (cell := re.match(rf"(?P<quote>['\"]?)[^{gap}](?P<tail>[^\s{gap}'\"]*+)\1(?P<ending>{gap} *+)", rows[0])):
        return None
    step, at, ending = cell.end(), len(cell["quote"]), cell["ending"]
    if any((len(row) + len(ending)) % step for row in rows):
        return None
    codes = code_points(ending.join([*rows, ""]))
    differs = codes[step:] != codes[:-step]
    differs[at::step] = False
    if differs.any() or gap in (line := as_text(codes[at::step])) or "\t" in line:
        return None
    line = line.translate(_Endings(symbol_of, cell["tail"])) if cell["tail"] else line
    firsts = accumulate(((len(row) + len(ending)) // step for row in rows), initial=0)
    return [line[first:end] for first, end in pairwise(firsts)]


@dataclass
class _Endings(dict[int, str]):
    """For `str.translate`: the character that stands for a cell, by its first, where all end alike."""

    symbol_of: Mapping[str, str]
    tail: str

    def __missing__(self, first: int) -> str:
        return self.setdefault(first, self.symbol_of[chr(first) + self.tail])


def _searched(rows: list[str], separator: str | None, symbol_of: Mapping[str, str]) -> list[str]:
    """Find where the cells stand, and then take one character of every cell at a time."""
    gap = separator or " "
    text = gap.join(["", *rows, gap * _MOST_COMPARED])  # With room to look past the last cell.
    text = text if separator else text.replace("\t", gap)
    codes = code_points(text)
    is_gap = codes[:-_MOST_COMPARED] == ord(gap)
    opens_cell = is_gap[:-1] if separator else is_gap[:-1] > is_gap[1:]
    gaps = np.flatnonzero(opens_cell)
    check_size(0, len(gaps) // len(rows) - 1)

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
    return text_rows(symbols, gaps.searchsorted([*accumulate((len(row) + 1 for row in rows), initial=0)]).tolist())
