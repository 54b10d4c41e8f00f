"""Bytes as text, and text as rows that remember where they came from."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple, TypeVar

import numpy as np
import webencodings

from game.formats.source import LevelError, too_large
from game.formats.symbol_grid import PIECE, Codes
from game.language import tr
from game.maze.grid import MAX_SIDE

MAX_LINES: Final = 4 * MAX_SIDE  # Room for blank lines, captions and tall cells.
_MAX_LINE_LENGTH: Final = 32 * MAX_SIDE  # Room for a cell such as 1.000000000000000000e+00.
_SPECIAL_FORMS: Final = ((0xFF01, 94, "!"), (0x3000, 1, " "), (0xA0, 1, " "))  # First, how many, and its plain form.
LOOKED_AT: Final = 200
"""The characters at the start of a line that are enough to tell how it is written."""
EMOJI_SELECTOR: Final = "\ufe0f"
_BAND: Final = 32  # Rows that NumPy takes at a time: about a `PIECE`. Even, for drawings, whose rows come in pairs.

_Row = TypeVar("_Row")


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
    if b"\0" in data and "\0" in text:
        raise LevelError(
            tr("this is not text or a picture"), tr("If it is UTF-16 with no byte order mark, add --encoding utf-16le.")
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # DOS editors end a file with Ctrl-Z.


def holds(text: str, word: str) -> bool:
    """`word in text`. One character is ruled out far faster than several."""
    return all(map(text.__contains__, word)) and word in text


def as_word(cell: str) -> str | None:
    """A cell such as `TRUE` or `"Wall"`, in the one form that all its cases share. `x` and `XX` are no words."""
    word = cell.strip("'\"").casefold()
    return word if word.isalpha() and len(set(word)) > 1 else None


def code_points(text: str) -> Codes:
    """In the narrowest type that is sure to hold them."""
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8)
    codes = np.array([text]).view(np.uint32)  # Twice as fast as encoding it.
    return codes if codes.max() > 0xFFFF else codes.astype(np.uint16)


def code_rows(lines: list[str], width: int, filler: str = " ") -> Codes:
    """The lines as a table, each filled out to `width`."""
    return code_points("".join([line.ljust(width, filler) for line in lines])).reshape(len(lines), width)


def text_rows(table: Codes) -> list[str]:
    text, width = as_text(table), table.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]


def bands(rows: list[_Row]) -> list[list[_Row]]:
    return [rows[top : top + _BAND] for top in range(0, len(rows), _BAND)]


def as_text(codes: Codes) -> str:
    if codes.itemsize > 1 and codes.max(initial=0) < 128:
        codes = codes.astype(np.uint8)
    return codes.tobytes().decode({1: "ascii", 2: "utf-16-le", 4: "utf-32-le"}[codes.itemsize])


def _recoded(text: str, change: Callable[[Codes], Codes]) -> str:
    """Far faster than `str.replace` or `str.translate` where most characters change. ASCII must stay as it is."""
    if text.isascii():
        return text
    changed = {}
    starts = range(0, len(text), PIECE)
    for start in starts:
        codes = code_points(text[start : start + PIECE])
        if codes.itemsize > 1 and (new := change(codes)) is not codes:
            changed[start] = as_text(new)
    if not changed:
        return text
    return "".join([changed[start] if start in changed else text[start : start + PIECE] for start in starts])


def narrowed(text: str) -> str:
    """Full-width forms and special spaces as ASCII. Every character keeps its index."""
    return _recoded(text, narrowed_codes)


def narrowed_codes(codes: Codes) -> Codes:
    if codes.itemsize == 1:
        return codes
    highest = codes.max()
    for first, count, plain in _SPECIAL_FORMS:
        if highest >= first and (special := codes - np.uint16(first) < count).any():
            codes = codes - special * np.uint16(first - ord(plain))
    return codes


def without_emoji_selectors(text: str) -> str:
    """The invisible half of an emoji is no tile."""
    return _recoded(text, lambda codes: codes.compress(codes != ord(EMOJI_SELECTOR)))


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
