"""Rows of bytes that are spelt with just two cells, of any lengths, read as a bit for each cell."""

from collections import Counter
from itertools import accumulate, product
from typing import Final

import numpy as np

from game.formats.symbol_grid import Mask

_LONGEST_CELL: Final = 40
_MOST_DOORS: Final = 2
_WORD: Final = 8


class TwoCells:
    """Guesses each cell from one byte, the `mark`, and then spells the guess out to check it."""

    def __init__(self, plain: bytes, marked: bytes, mark: int, gap: bytes, width: int) -> None:
        self.plain, self.marked = plain, marked
        self._mark, self._gap, self._width = mark, gap, width
        self._pitch, self._extra = len(plain + gap), len(marked) - len(plain)
        shorter = self._pitch + min(self._extra, 0)
        self.shortest_row = width * shorter - len(gap)
        self._block = 1 << shorter.bit_length() - 1
        self._eights = np.array([gap.join([*eight, b""]) for eight in product((plain, marked), repeat=8)], object)

    @classmethod
    def among(cls, row: list[bytes], gap: bytes) -> "TwoCells | None":
        """None unless two kinds of cell make up the row, but for doors, and one of them has a byte of its own."""
        two = dict(Counter(row).most_common(2))
        if len(two) < 2 or sum(two.values()) + _MOST_DOORS < len(row):
            return None
        if not all(0 < len(cell) <= _LONGEST_CELL for cell in two):
            return None
        marks = [
            (marked.count(mark), plain, marked, mark)
            for plain, marked in (two, reversed(two))
            for mark in set(marked) - set(plain + gap)
        ]
        return cls(*min(marks)[1:], gap, len(row)) if marks else None

    def read(self, rows: list[memoryview]) -> Mask | None:
        """True for each marked cell. None if any row has another cell, or another number of them."""
        ends = [*accumulate(len(row) + len(self._gap) for row in rows)]
        run = self._gap.join([*rows, bytes(-ends[-1] % self._block)])
        is_marked = self._guess(run, ends) if self._extra else self._slice(run, ends)
        if is_marked is None:
            return None
        spelt = b"".join(self._eights.take(np.packbits(is_marked)).tolist())
        return is_marked.reshape(len(rows), -1) if spelt.startswith(memoryview(run)[: ends[-1]]) else None

    def _slice(self, run: bytes, ends: list[int]) -> Mask | None:
        if ends != [self._width * self._pitch * (row + 1) for row in range(len(ends))]:
            return None
        marks = np.frombuffer(run, np.uint8)[self.marked.index(self._mark) : ends[-1] : self._pitch]
        return np.asarray(marks == self._mark)

    def _guess(self, run: bytes, ends: list[int]) -> Mask | None:
        """A block of bytes is no longer than a cell, so to know which blocks hold a mark is enough."""
        has_mark = np.frombuffer(run, np.uint8) == self._mark
        while (size := min(len(has_mark) * self._block // len(run), _WORD)) > 1:
            has_mark = has_mark.view(f"u{size}") != 0
        places = has_mark.nonzero()[0][:: self.marked.count(self._mark)].astype(np.int32)
        places *= self._block
        places += self._block - 1 - self.marked.index(self._mark)
        places -= np.arange(len(places), dtype=np.int32) * self._extra
        places //= self._pitch
        cells = np.arange(1, len(ends) + 1, dtype=np.int32) * self._width
        if ends != (cells * self._pitch + places.searchsorted(cells) * self._extra).tolist():
            return None
        is_marked = np.zeros(cells[-1], bool)
        is_marked[places.clip(0, cells[-1] - 1).astype(np.intp)] = True
        return is_marked
