"""Bytes as text, and text as rows that remember where they came from."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np
import webencodings
from numpy.typing import NDArray

from game.formats.source import LevelError, too_large
from game.language import tr
from game.maze.grid import MAX_SIDE

MAX_LINES: Final = 4 * MAX_SIDE  # Room for blank lines, captions and tall cells.
_MAX_LINE_LENGTH: Final = 32 * MAX_SIDE  # Room for a cell such as 1.000000000000000000e+00.
_FULL_WIDTH: Final = range(0xFF01, 0xFF5F)
_PIECE: Final = 2**16  # Small enough to stay in the cache.

Codes = NDArray[np.uint8] | NDArray[np.uint32]


class Row(NamedTuple):
    at: int
    """The index in the file's text of this row's first character."""
    text: str

    def after(self, count: int) -> "Row":
        return Row(self.at + min(count, len(self.text)), self.text[count:])

    @property
    def end(self) -> int:
        return self.at + len(self.text.rstrip())


def decode(data: bytes, encoding: str | None) -> str:
    """The file's text, with plain newlines."""
    try:
        text: str = webencodings.decode(data, encoding or "utf-8", errors="strict")[0]
    except LookupError:
        raise LevelError(
            tr("unknown encoding {encoding}", encoding=repr(encoding)),
            tr("Use a name such as utf-8, gbk or windows-1252."),
        ) from None
    except UnicodeDecodeError as error:
        good = bytes(error.object[: error.start]).decode(error.encoding, "replace")
        remedy = tr("Save it as UTF-8, or name its encoding: --encoding gbk, shift_jis or windows-1252, for example.")
        raise LevelError(
            tr("this is not {encoding} text", encoding=error.encoding.upper()), remedy, len(good)
        ).point_into(good) from None
    if "\0" in text:
        raise LevelError(
            tr("this is not text or a picture"), tr("If it is UTF-16 with no byte order mark, add --encoding utf-16le.")
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # DOS editors end a file with Ctrl-Z.


def code_points(text: str) -> Codes:
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8)
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def narrowed(text: str) -> str:
    """Full-width forms and special spaces as ASCII. Every character keeps its index."""
    if text.isascii():
        return text
    text = text.replace("\u3000", " ").replace("\xa0", " ")
    pieces = []
    for start in range(0, len(text), _PIECE):
        codes = code_points(piece := text[start : start + _PIECE])
        if not piece.isascii() and (wide := codes - np.uint32(_FULL_WIDTH.start) < len(_FULL_WIDTH)).any():
            piece = (codes - wide * np.uint32(_FULL_WIDTH.start - ord("!"))).tobytes().decode("utf-32-le")
        pieces.append(piece)
    return "".join(pieces)


def split_rows(text: str, start: int, end: int) -> list[Row]:
    """The lines of `text[start:end]`, without the blank ones above and below."""
    rows: list[Row] = []
    for row in _lines(text, start, end):
        if len(row.text) > _MAX_LINE_LENGTH:
            raise too_large(tr("a line is longer than {max_side} tiles", max_side=MAX_SIDE))
        if len(rows) == MAX_LINES:
            raise too_large(tr("there are more than {max_side} rows", max_side=MAX_SIDE))
        rows.append(row)
    return trimmed(rows)


def _lines(text: str, start: int, end: int) -> Iterator[Row]:
    while start < end:
        newline = text.find("\n", start, end)
        stop = end if newline < 0 else newline
        yield Row(start, text[start:stop])
        start = stop + 1


def trimmed(rows: list[Row]) -> list[Row]:
    filled = [index for index, row in enumerate(rows) if row.text and not row.text.isspace()]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def sample(rows: list[Row]) -> list[str]:
    """Some of the rows that are not blank, from top to bottom: enough to tell how a grid is written."""
    filled = [row.text for row in rows if row.text and not row.text.isspace()]
    return filled[:: len(filled) // 32 + 1]


def dedented(rows: list[Row]) -> list[Row]:
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows if row.text and not row.text.isspace())
    return [row.after(indent) for row in rows] if indent else rows
