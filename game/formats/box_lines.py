"""A long drawing in box characters as one in `+`, `-` and `|`, which says the same and is far quicker to decode."""

import re
from itertools import pairwise
from typing import Final

import numpy as np

from game.formats.line_drawn import BOX_DRAWING, is_ruled
from game.formats.symbol_grid import PIECE

# In UTF-8 each has this first byte, then this second or the one before it, then one with its last six bits.
_FIRST: Final = 0xE2
_SECOND: Final = 0x95
_PLAIN: Final = bytes(range(128)) + "".join(BOX_DRAWING[0x2500 + offset] for offset in range(128)).encode()
_FIRST_LINE: Final = re.compile(rb"(?m)^[ \t]*+\xe2[\x94\x95]")


def in_plain_lines(data: bytes) -> bytes | None:
    """None unless the file is such a drawing. A heading is left as it is."""
    if _FIRST not in data[:PIECE] or not (top := _FIRST_LINE.search(data, 0, PIECE)):
        return None
    line_ends = (data.find(b"\n", at, at + PIECE) + 1 for at in range(top.start() + PIECE, len(data), PIECE))
    ends = [top.start(), *filter(None, line_ends), len(data)]
    pieces = [memoryview(data)[start:end] for start, end in pairwise(ends)]
    if not _is_drawing(_plain(pieces[(len(pieces) - 1) // 2])):
        return None
    return b"".join([data[: top.start()], *map(_plain, pieces)])


def _is_drawing(piece: bytes | memoryview) -> bool:
    lines = bytes(piece).decode("ascii", "replace").splitlines()
    return any(map(is_ruled, lines)) and any(line.lstrip().startswith("|") for line in lines)


def _plain(piece: memoryview) -> bytes | memoryview:
    """As it is, if it has any other character that is not ASCII."""
    codes = np.frombuffer(piece, np.uint8)
    begins = (codes[:-2] == _FIRST) & (codes[1:-1] | 1 == _SECOND) & (codes[2:] & 0xC0 == 0x80)
    if np.count_nonzero(codes > 127) != 3 * np.count_nonzero(begins):
        return piece
    numbered, is_kept = codes.copy(), np.ones(len(codes), bool)
    numbered[2:] += (begins & (codes[1:-1] == _SECOND)).view(np.uint8) * np.uint8(64)
    is_kept[:-2] ^= begins
    is_kept[1:-1] ^= begins
    return numbered.compress(is_kept).tobytes().translate(_PLAIN)
