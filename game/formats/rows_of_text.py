"""Bytes as text, and text as rows that remember where they came from."""

from collections.abc import Iterable, Iterator, Mapping
from io import IncrementalNewlineDecoder
from itertools import dropwhile, pairwise
from typing import Final, NamedTuple, TypeVar

import numpy as np
import webencodings

from game.formats.source import LevelError, too_large
from game.formats.symbol_grid import Codes
from game.language import tr
from game.maze.grid import MAX_SIDE

MAX_LINES: Final = 4 * MAX_SIDE  # Room for blank lines, captions and tall cells.
MAX_LINE_LENGTH: Final = 32 * MAX_SIDE  # Room for a cell such as 1.000000000000000000e+00.
_PLAIN_FORMS: Final = {"\xa0": " ", "\u3000": " "} | {chr(ord("！") + step): chr(ord("!") + step) for step in range(94)}
"""For the no-break space, the ideographic space and the full-width forms."""
LOOKED_AT: Final = 200
"""The characters at the start of a line that are enough to tell how it is written."""
EMOJI_SELECTOR: Final = "\ufe0f"
_BAND: Final = 64  # Rows that NumPy takes at a time: about a `PIECE`. Even, for drawings, whose rows come in pairs.

_Row = TypeVar("_Row")


class TextRow(NamedTuple):
    at: int
    """The index in the file's text of this row's first character."""
    text: str

    def after(self, count: int) -> "TextRow":
        return TextRow(self.at + min(count, len(self.text)), self.text[count:])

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
        if error.encoding == "utf-8" and b"\0" in data:
            raise _not_text() from None
        good = bytes(error.object[: error.start]).decode(error.encoding, "replace")
        remedy = tr("Save it as UTF-8, or name its encoding: --encoding gbk, shift_jis or windows-1252, for example.")
        raise LevelError(
            tr("this is not {encoding} text", encoding=error.encoding.upper()), remedy, len(good)
        ).point_into(good) from None
    if b"\0" in data and "\0" in text:
        raise _not_text()
    if "\r" in text:
        text = IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    return text.removesuffix("\x1a")  # DOS editors end a file with Ctrl-Z.


def _not_text() -> LevelError:
    remedy = tr("If it is UTF-16 with no byte order mark, add --encoding utf-16le.")
    return LevelError(tr("this is not text or a picture"), remedy)


def whole_numbers(text: str, between: str) -> Codes:
    """The numbers in a text. Raises `ValueError` if it holds anything but those, blanks and the signs `between`."""
    spaced = text.encode().translate(bytes.maketrans(between.encode(), b" " * len(between))).strip()
    if spaced.translate(None, b"0123456789 \t\r\n"):
        raise ValueError("not a whole number")
    numbers = np.fromstring(spaced, np.uint64, sep=" ")
    if numbers.max(initial=0) >> 32:
        raise ValueError("too large a number")
    return numbers.astype(np.uint32)


def as_word(cell: str) -> str | None:
    """A cell such as `TRUE` or `"Wall"` in lower case, without quotes.

    None if it is not a word, as with `x` or `XX`.
    """
    word = cell.strip("'\"").casefold()
    return word if word.isalpha() and len(set(word)) > 1 else None


def code_points(text: str) -> Codes:
    """In the narrowest type that is sure to hold them."""
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8)
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    return codes if codes.max() > 0xFFFF else codes.astype(np.uint16)


def code_rows(lines: list[str], width: int, filler: str = " ") -> Codes:
    """The lines as a table, each filled out to `width`."""
    return code_points("".join([line.ljust(width, filler) for line in lines])).reshape(len(lines), width)


def text_rows(codes: Codes, starts: Iterable[int] | None = None) -> list[str]:
    """The rows of a table; or of a run of codes, given where each starts and the last ends."""
    text = as_text(codes)
    return [text[start:end] for start, end in pairwise(starts or range(0, len(text) + 1, codes.shape[1]))]


def bands(rows: list[_Row]) -> list[list[_Row]]:
    return [rows[top : top + _BAND] for top in range(0, len(rows), _BAND)]


def as_text(codes: Codes) -> str:
    if codes.itemsize > 1 and codes.max(initial=0) < 128:
        codes = codes.astype(np.uint8)
    return str(np.ascontiguousarray(codes).data, {1: "ascii", 2: "utf-16-le", 4: "utf-32-le"}[codes.itemsize])


def replaced(text: str, forms: Mapping[str, str]) -> str:
    """As `str.translate`, which is many times slower on a long text that is not ASCII."""
    for old, new in forms.items():
        text = text.replace(old, new)
    return text


def narrowed(text: str, start: int = 0) -> str:
    """Full-width forms and special spaces as ASCII, from `start` on. Every character keeps its index."""
    return text if text.isascii() else text[:start] + replaced(text[start:], _PLAIN_FORMS)


def without_emoji_selectors(text: str, start: int) -> str:
    """Remove the invisible character that follows some emoji, which would otherwise count as a tile."""
    return text[:start] + text[start:].replace(EMOJI_SELECTOR, "") if EMOJI_SELECTOR in text else text


def split_rows(text: str, start: int, end: int) -> list[TextRow]:
    """The lines of `text[start:end]`, without the blank ones above and below."""
    return trimmed(all_rows(text, start, end))


def all_rows(text: str, start: int, end: int) -> list[TextRow]:
    rows: list[TextRow] = []
    for row in _lines(text, start, end):
        if len(row.text) > MAX_LINE_LENGTH:
            raise too_large(tr("a line is longer than {max_side} tiles", max_side=MAX_SIDE))
        if len(rows) == MAX_LINES:
            raise too_large(tr("there are more than {max_side} rows", max_side=MAX_SIDE))
        rows.append(row)
    return rows


def _lines(text: str, start: int, end: int) -> Iterator[TextRow]:
    while start < end:
        newline = text.find("\n", start, end)
        stop = end if newline < 0 else newline
        yield TextRow(start, text[start:stop])
        start = stop + 1


def trimmed(rows: list[TextRow]) -> list[TextRow]:
    below = list(dropwhile(_is_blank, rows))
    return list(dropwhile(_is_blank, reversed(below)))[::-1]


def _is_blank(row: TextRow) -> bool:
    return not row.text or row.text.isspace()


def sample(rows: list[TextRow]) -> list[str]:
    """Some of the rows that are not blank, from top to bottom: enough to tell how a grid is written."""
    filled = [row.text for row in rows if row.text and not row.text.isspace()]
    return filled[:: len(filled) // 32 + 1]


def dedented(rows: list[TextRow]) -> list[TextRow]:
    if rows[0].text[:1].strip():
        return rows
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows if row.text and not row.text.isspace())
    return [row.after(indent) for row in rows] if indent else rows
