"""The bulk of a long grid, taken from its bytes: the rows that hold nothing but its two commonest cells.

Merely to decode rows such as `-1.000000000000000000e+00 0.000…` takes longer than to read the maze. So those rows are
lifted out. The few that are left go to the usual reader, which shows what the two cells mean.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import Final

from game.formats.abridging import middle_row
from game.formats.symbol_grid import PIECE, Mask
from game.formats.text import EMOJI_SELECTOR, MAX_LINES, code_points, text_rows
from game.formats.tokens import Tokens
from game.formats.two_cells import TwoCells

_BETWEEN_ROWS: Final = b" \t\r\n,;[]{}"
_LONGEST_JOINT: Final = 64
_GAP: Final = re.compile(rb"[\s,;]++")
_WIDE_TILE: Final = re.compile(rb"  |.[\x80-\xbf]*+(?:%b)?" % EMOJI_SELECTOR.encode())
_DOUBLED_TILE: Final = re.compile(rb"((.[\x80-\xbf]*+)\2)")
_SHORTEST_ROW: Final = 400
_WORTH_LIFTING: Final = 4  # Bytes to a cell. Shorter ones are cut as quickly from the text, if it is ASCII.
_ALWAYS_LEFT: Final = 3  # At the top and at the bottom, for captions to be told from.
_MOST_LEFT: Final = 64
_BAND_BYTES: Final = 4 * PIECE


@dataclass
class LiftedRows:
    bands: list[Mask | memoryview]
    """In order: some lifted rows, as `cells` read them; or a row that was left in the text."""
    cells: TwoCells
    key: int
    """Which of the rows left is the one that `key_cells` spell."""
    key_cells: list[bytes]

    def put_back(self, left: Tokens) -> Tokens | None:
        """The whole grid. None if `left` is not the grid that the rows were lifted from, with a tile to each cell."""
        if len(left.lines) != sum(isinstance(band, memoryview) for band in self.bands):
            return None
        key_line = left.lines[self.key]
        symbol_of = dict(zip(self.key_cells, key_line, strict=False))
        if key_line != "".join(symbol_of.get(cell, "?") for cell in self.key_cells):
            return None
        plain, marked = code_points(symbol_of[self.cells.plain] + symbol_of[self.cells.marked])
        # A lifted row lacks no tile, and no place in it is ever shown.
        full_row = max(left.rows, key=lambda row: len(row.text))
        whole, rest = replace(left, rows=[], lines=[]), zip(left.rows, left.lines, strict=True)
        for band in self.bands:
            if isinstance(band, memoryview):
                row, line = next(rest)
                whole.rows.append(row)
                whole.lines.append(line)
            else:
                lines = text_rows(band * (plain ^ marked) ^ plain)
                whole.rows += [full_row] * len(lines)
                whole.lines += lines if left.split else map(str.rstrip, lines)
        return whole


def lift_rows(data: bytes) -> tuple[bytes, LiftedRows] | None:
    """What is left of the file, and what was taken. None unless it is such a grid."""
    before, after = middle_row(data)
    if after - before < _SHORTEST_ROW:
        return None
    key_row = data[before:after].strip(_BETWEEN_ROWS)
    key_cells, gap = _cells_of(key_row)
    if key_row.isascii() and len(key_row) <= _WORTH_LIFTING * len(key_cells):
        return None
    if not (cells := TwoCells.among(key_cells, gap)):
        return None
    shortest = cells.shortest_row * 7 // 8  # Doors may be shorter than other cells.
    joint, rows = _split(data, after, shortest)
    count = len(rows) - (len(rows[-1]) < shortest)
    top, bottom = _ALWAYS_LEFT, count - _ALWAYS_LEFT
    middle = bisect([*accumulate(len(row) + len(joint) for row in rows)], after)
    if not top <= middle < bottom:
        return None
    height = _BAND_BYTES // len(key_row) + 1
    above, below = (_bands(part, height, cells) for part in (rows[top:middle], rows[middle + 1 : bottom]))
    parts: list[Mask | memoryview] = []
    left: list[memoryview] = []
    for part in chain(rows[:top], above, [rows[middle]], below, rows[bottom:count]):
        parts.append(part)
        if part is rows[middle]:
            key = len(left)
        if isinstance(part, memoryview):
            left.append(part)
        if len(left) > _MOST_LEFT:
            return None
    return joint.join(left + rows[count:]), LiftedRows(parts, cells, key, key_cells)


def _bands(rows: list[memoryview], height: int, cells: TwoCells) -> Iterator[Mask | memoryview]:
    """As read; but a row with some other cell, such as a door, as it is."""
    for band in (rows[top : top + height] for top in range(0, len(rows), height)):
        if (is_marked := cells.read(band)) is not None:
            yield is_marked
        else:
            yield from _bands(band, len(band) // 2, cells) if len(band) > 1 else band


def _split(data: bytes, at: int, shortest: int) -> tuple[bytes, list[memoryview]]:
    """The joint between two rows that stands `at`, and the file as split at each. A title stays with the first row."""
    behind, ahead = data[at - _LONGEST_JOINT : at], data[at : at + _LONGEST_JOINT]
    lead = len(behind) - len(behind.rstrip(_BETWEEN_ROWS))
    joint = data[at - lead : at + len(ahead) - len(ahead.lstrip(_BETWEEN_ROWS))]
    view, row_end, rows, start, at = memoryview(data), data[at], [], 0, 0
    for _ in range(MAX_LINES):
        # One byte is found far faster than several.
        if (at := data.find(row_end, max(at + 1, start + shortest + lead))) < 0:
            break
        if data.startswith(joint, at - lead):
            rows.append(view[start : at - lead])
            start = at - lead + len(joint)
    return joint, [*rows, view[start:]]


def _cells_of(row: bytes) -> tuple[list[bytes], bytes]:
    """And the gap between them. A wrong cut is found out when the rows are put back."""
    if len(gaps := set(_GAP.findall(row))) == 1 and (gap := gaps.pop()) != b"  ":
        return row.split(gap), gap
    doubled = [tile for tile, _ in _DOUBLED_TILE.findall(row)]
    return doubled if b"".join(doubled) == row else _WIDE_TILE.findall(row), b""
