"""Grids that give each tile two columns of text, so that it looks square."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from game.formats.guessing.usual_symbols import WALLS
from game.formats.rows_of_text import TextRow, as_text, bands, code_points, code_rows, text_rows
from game.formats.source import check_size
from game.formats.symbol_grid import Codes, among

_BRACKETS: Final = str.maketrans("[]", "##")
_SPACE: Final = ord(" ")
_LAST_NARROW: Final = 0xA0


def halved(lines: list[str]) -> list[str] | None:
    """The tiles of a grid that draws each twice, or as a symbol and a space; None if it does not."""
    if not _has_wall(lines):
        return None
    halves = []
    for line in lines:
        check_size(0, len(line) // 2)
        line = _unbracketed(line) + " " * (len(line) % 2)
        left, right = line[::2], line[1::2]
        if left != right:
            if (tiles := _merged(code_points(left), code_points(right))) is None:
                return None
            left = as_text(tiles)
        halves.append(left.rstrip())
    return halves if _has_wall_among_floor(halves) else None


def halved_beside_wide(rows: list[TextRow], lines: list[str], original: str) -> list[str] | None:
    """The tiles of a grid whose walls are one wide character and whose floor is two spaces."""

    def drawn(rows: list[TextRow], lines: list[str]) -> Iterator[str]:
        return (original[row.at : row.at + len(line)] for row, line in zip(rows, lines, strict=True))

    if original.isascii() or not any("  " in line for line in lines) or not _has_wall(lines):
        return None
    if not any("  " in line for line in drawn(rows, lines)) or all(map(str.isascii, drawn(rows, lines))):
        return None
    halves = []
    for band_rows, band in zip(bands(rows), bands(lines), strict=True):
        if (tiles := _paired_off(band, [*drawn(band_rows, band)])) is None:
            return None
        halves += tiles
    return halves if _has_wall_among_floor(halves) and _evenness(halves) > _evenness(lines) else None


def _paired_off(lines: list[str], drawn: list[str]) -> list[str] | None:
    """A tile for each wide character, and for each two narrow ones. `drawn` still has its full-width forms."""
    longest = max(map(len, lines))
    check_size(0, longest // 2)
    width = longest + 2  # With room for the other half of the last tile.
    table = code_rows([*map(_unbracketed, lines)], width)
    is_narrow = (table if drawn == lines else code_rows(drawn, width)) <= _LAST_NARROW
    is_left = np.logical_xor.accumulate(is_narrow, axis=1)  # Whether it ends in the middle of a tile.
    is_left[:, -1] = False
    codes, kept = table.ravel(), np.flatnonzero(is_left >= is_narrow)
    tiles = codes.take(kept)
    unlike = np.flatnonzero((codes[:-1] != codes[1:]) & is_left.ravel()[:-1])
    if (merged := _merged(codes[unlike], codes[unlike + 1])) is None:
        return None
    tiles[kept.searchsorted(unlike)] = merged
    starts = kept.searchsorted(np.arange(0, len(codes) + 1, width))
    return [line.rstrip() for line in text_rows(tiles, starts.tolist())]


def _merged(left: Codes, right: Codes) -> Codes | None:
    """One symbol for both halves of each tile. None if two differ, unless one is a space and the other no wall."""
    tiles: Codes = np.maximum(left, right)
    if not (differ := left != right).any():
        return tiles
    is_clash = ((left != _SPACE) & (right != _SPACE)) | among(tiles, [*map(ord, WALLS)])
    return None if (differ & is_clash).any() else tiles


def _unbracketed(line: str) -> str:
    return line.translate(_BRACKETS) if "[" in line and "[]" in line else line


def _has_wall(lines: list[str]) -> bool:
    return any(wall in line for line in lines for wall in (*WALLS, "[]"))


def _has_wall_among_floor(halves: list[str]) -> bool:
    """Whether some row mixes wall and floor. Solid and empty rows do not show how wide a tile is."""
    return any(len(symbols) > 1 and not symbols.isdisjoint(WALLS) for symbols in map(set, halves[1:-1]))


def _evenness(lines: list[str]) -> int:
    lengths = [len(line) for line in lines]
    return lengths.count(max(lengths))
