"""A shorter file that says the same as a long one, made before any of it is decoded.

Rows such as `1.000000000000000000e+00 0.000…` are mostly padding, and merely to decode it takes longer than to read
the maze. Where the rows are all one length, the padding stands in the same columns, and these are left out.
"""

import re
from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.formats.symbol_grid import Codes, Mask
from game.formats.text import EMOJI_SELECTOR, MAX_LINE_LENGTH, MAX_LINES

_ZERO_DECIMALS: Final = rb"\.(?<=\d\.)0++(?:[eE]\+00)?(?=[\s,;\]]|\Z)"
_BREAK_BEFORE_ONE_ITEM: Final = rb'(?<=,)\r?\n[ \t]*+(?=(?:\d(?:\.0)?|"."),?\r?\n)'
_PADDING: Final = re.compile(b"|".join([_ZERO_DECIMALS, _BREAK_BEFORE_ONE_ITEM, EMOJI_SELECTOR.encode()]))
_ROW_ENDS: Final = b"]}\n"
_LEAST_SHARE: Final = 1 / 3  # Less is not worth the pass, and could be tiles that only look like padding.


def abridged(data: bytes) -> bytes | None:
    """None unless nearly all of the file is rows of one length, padded alike."""
    before, after = middle_row(data)
    pitch = after - before
    if pitch < 3 or len(data) // pitch > MAX_LINES:
        return None
    row = data[before:after].removesuffix(b"\r")
    if (is_padding := _is_padding(row)).mean() < _LEAST_SHARE:
        return None
    lead = int(is_padding.argmax()) - 1  # Brackets, which may differ in the first row.
    first, width = (before + lead) % pitch, len(row) - lead
    table = sliding_window_view(np.frombuffer(data, np.uint8, offset=first), width)[::pitch]
    starts = range(first, first + len(table) * pitch, pitch)
    joints = [data[start + width : end] for start, end in zip(starts, [*starts[1:], len(data)], strict=True)]
    if first + len(joints[-1]) > pitch // 4 or any(joint[:1] not in _ROW_ENDS + b"\r" for joint in joints):
        return None
    if not np.array_equal(_is_padding(_summary(table)), is_padding[lead:]):
        return None
    kept = np.flatnonzero(~is_padding[lead:])
    rows = (codes.take(kept).tobytes() + joint for codes, joint in zip(table, joints, strict=True))
    return b"".join([data[:first], *rows])


def middle_row(data: bytes) -> tuple[int, int]:
    """Where the row before it ends, and where it does; or nothing at all. A list may take many lines, or share one."""
    middle = len(data) // 2
    for row_end in _ROW_ENDS:
        before = data.rfind(row_end, max(middle - MAX_LINE_LENGTH, 0), middle)
        after = data.find(row_end, middle, middle + MAX_LINE_LENGTH)
        if min(before, after) >= 0:
            return before, after
    return 0, 0


def _summary(table: Codes) -> bytes:
    """One row for all. Where they differ it has a 1 if each has some digit, and otherwise a ?."""
    low, high = table.min(axis=0), table.max(axis=0)
    are_digits = (low >= ord("0")) & (high <= ord("9"))
    return np.select([low == high, are_digits], [low, np.uint8(ord("1"))], ord("?")).tobytes()


def _is_padding(row: bytes) -> Mask:
    blanked = _PADDING.sub(lambda padding: bytes(len(padding[0])), row)
    return np.asarray(np.frombuffer(blanked, np.uint8) != np.frombuffer(row, np.uint8))
