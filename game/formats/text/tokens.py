"""Cutting rows of text into tiles, however they are spaced."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from math import gcd
from typing import Final

from game.formats.guessing.usual_symbols import FLOORS, WALLS
from game.formats.rows_of_text import LOOKED_AT, TextRow, as_word, dedented, sample
from game.formats.source import LevelError, Reading, check_size
from game.formats.text.double_width import halved, halved_beside_wide
from game.language import tr
from game.maze.grid import Position

_CONTROLS: Final = range(1, 9)
_PRIVATE_USE: Final = 0xF0000
_BOOLEANS: Final[dict[str | None, str]] = {"true": "1", "false": "0"}
MAX_WORDS: Final = 1000
_FEW_WORDS: Final = 4
_WALLED_SHARE: Final = 0.75
_SOLID_WALL: Final = r"([^\s0])\1\1|(?<![.\d])000"  # Three alike, but for the zeros of a decimal.
_LONE_SYMBOL: Final = r"\s*+(['\"]?)(?P<symbol>\S)\1\s*+"  # Which may itself be a quotation mark.
_QUOTED_SYMBOLS: Final = r" *+(?:(['\"]).\1(?: ++|$)){3}"
_NUMBER: Final = r"-?\d{1,9}+(?:[.,]\d*+)?(?:[eE][-+]?\d{1,2})?"


@dataclass
class Tokens:
    """A grid cut into tiles: `lines` has one character for each, and `rows` is the text that they came from."""

    rows: list[TextRow]
    lines: list[str]
    words: dict[str, str] = field(default_factory=dict)
    """The cells of several characters, by the character that stands for each."""
    packed: bool = False
    split: bool = False

    def name(self, symbol: str) -> str:
        return self.words.get(symbol, symbol)

    def locate(self, place: Position) -> int:
        """The index in the file's text of a tile that is not blank."""
        row, col = place
        symbol = self.lines[row][col : col + 1]
        at, text = self.rows[row]
        index = -1
        for _ in range(self.lines[row].count(symbol, 0, col + 1)):
            index = text.find(self.name(symbol), index + 1)
        return at + max(index, 0)


def cut(rows: list[TextRow], original: str, reading: Reading, exact: bool) -> Tokens:
    """One character for each tile. `original` still has its full-width forms; `exact` forbids guessing at spacing."""
    # With the columns chosen, a blank at either end of a row is a tile like any other.
    as_typed = Tokens(rows, [row.text for row in rows], packed=True)
    if reading.options.characters:
        return as_typed
    rows = dedented(_single_spaced(rows, reading))
    check_size(len(rows), 0)
    if separator := _separator(sample(rows)):
        return _split(rows, separator, original, reading)
    if exact:
        return as_typed if reading.options.columns else Tokens(rows, _without_stray_blanks(rows), packed=True)
    rows = _without_line_ends(_uncommented(rows, reading), reading)
    lines = [row.text.rstrip() for row in rows]
    if _has_quoted_blanks(sample(rows)):
        return Tokens(rows, [_unquoted(line.lstrip()) for line in lines])
    if _has_spaced_cells(sample(rows)):
        return _split(rows, None, original, reading)
    if (step := _step(rows)) > 1:
        return Tokens(rows, [line[::step] for line in lines])
    if halves := halved(lines) or halved_beside_wide(rows, lines, original):
        reading.note(tr("Read the grid as two columns of text to a tile. If that is wrong, add `format: 1` above it."))
        return Tokens(rows, halves)
    if reading.options.columns:
        return as_typed
    reading.dropped_indent = rows[0].at > as_typed.rows[0].at
    if all(" " not in line.lstrip() for line in lines) and len({len(line.lstrip()) for line in lines}) == 1:
        return Tokens(rows, [line.lstrip() for line in lines], packed=True)  # Pasted text is often unevenly indented.
    return Tokens(rows, _without_stray_blanks(rows), packed=True)


def _without_stray_blanks(rows: list[TextRow]) -> list[str]:
    typed, lines = [row.text for row in rows], [row.text.rstrip() for row in rows]
    return typed if _ends_in_open_floor(typed) else lines


def _ends_in_open_floor(lines: list[str]) -> bool:
    """Whether blanks that fill every row out to one length are tiles.

    They are not if they lie beyond a right-hand wall, or if the floor is written with a visible symbol.
    """
    if len(set(map(len, lines))) > 1 or not all(line.endswith(" ") for line in lines):
        return False
    lengths = [len(line.rstrip(" ")) for line in lines]
    is_walled = lengths.count(max(lengths)) >= _WALLED_SHARE * len(lines)
    return not is_walled and not any(floor in line for line in lines for floor in FLOORS)


def _separator(lines: list[str]) -> str | None:
    """One that most rows hold, and not only at their ends. Semicolons go first: beside them, a comma is decimal."""
    for separator in ";,\t":
        inside = any(separator in line.strip().rstrip(separator) for line in lines)
        if inside and 2 * sum(separator in line for line in lines) > len(lines):
            return separator
    return None


def _single_spaced(rows: list[TextRow], reading: Reading) -> list[TextRow]:
    if len(rows) >= 5 and not any(row.text for row in rows[1::2]) and all(row.text for row in rows[::2]):
        reading.ignore(tr("Ignored the empty line after each row."))
        return rows[::2]
    return rows


def _uncommented(rows: list[TextRow], reading: Reading) -> list[TextRow]:
    """Drop the margin of a grid that was copied from a comment."""
    for margin in ("* ", "//"):
        if all(row.text.startswith(margin) for row in rows) and any("#" in row.text or "1" in row.text for row in rows):
            inside = [row.after(len(margin)) for row in rows]
            if any(row.text.strip() for row in inside):
                reading.ignore(tr("Ignored the {margin} that begins every row.", margin=repr(margin.strip())))
                return dedented(inside)
    return rows


def _without_line_ends(rows: list[TextRow], reading: Reading) -> list[TextRow]:
    """Drop a mark that follows the right wall in every row, and stands nowhere else."""
    mark = rows[0].text[-1:]
    if len(rows) < 3 or mark.isalnum() or mark in WALLS + FLOORS + " |~":
        return rows
    if not all(row.text.find(mark) == len(row.text) - 1 > 1 for row in rows):
        return rows
    reading.ignore(tr("Ignored the {mark} that ends every row.", mark=repr(mark)))
    return [TextRow(at, text[:-1]) for at, text in rows]


def _has_spaced_cells(lines: list[str]) -> bool:
    """Whether spaces only stand between cells, which shows when every row has as many and the floor is visible."""
    if any(re.search(_SOLID_WALL, line[:LOOKED_AT]) for line in lines):
        return _are_tile_numbers(lines)
    width, rows = Counter(len(line.split()) for line in lines).most_common(1)[0]
    if width < 2 or 2 * rows <= len(lines):
        return False
    cells = Counter(chain.from_iterable(line.split(None, LOOKED_AT)[:LOOKED_AT] for line in lines))
    symbols = {cell.strip("'\"") for cell in cells}
    if not all(len(set(cell)) == 1 for cell in symbols) and all(re.fullmatch(_NUMBER, cell) for cell in symbols):
        return (len(cells) <= 8 and rows == len(lines)) or _are_tile_numbers(lines)
    if None not in (words := set(map(as_word, symbols))) and 1 < len(words) <= _FEW_WORDS and rows == len(lines):
        return True
    single = sum(times for cell, times in cells.items() if len(cell.strip("'\"")) == 1 or as_word(cell) in _BOOLEANS)
    full = rows == len(lines) or any(symbol in FLOORS for symbol in symbols if symbol)
    return 5 * single >= 4 * cells.total() and len(symbols) > 1 and full


def _has_quoted_blanks(lines: list[str]) -> bool:
    """As in NumPy's print of an array of characters, `'#' ' ' '#'`, where a space may be a tile or a gap."""
    are_quoted = all(re.match(_QUOTED_SYMBOLS, line) for line in lines)
    return are_quoted and any(" " in _unquoted(line.strip()) for line in lines)


def _unquoted(line: str) -> str:
    return "".join(re.findall(r"['\"](.+?)['\"]", line)) if line[3::4].strip() else line[1::4]


def _are_tile_numbers(lines: list[str]) -> bool:
    """Whether every row has as many whole numbers. Digits among blank floor do not, and their walls run longer."""
    if not all(re.fullmatch(r"(?: *+-?\d{1,4}+(?!\S))++ *+", line) for line in lines):
        return False
    return len(widths := {len(line.split()) for line in lines}) == 1 and min(len(lines), *widths) > 3


def _step(rows: list[TextRow]) -> int:
    """The distance between tiles that stand apart in columns, with blank floor among them."""
    borders = rows[0].text[:LOOKED_AT], rows[-1].text[:LOOKED_AT]
    step = gcd(*(found.start() for line in borders for found in re.finditer(r"\S", line)))
    if not 1 < step <= 8 or len(rows[0].text.split()) < 3:
        return 1
    strays = [row for row in rows if any(row.text[offset::step].strip() for offset in range(1, step))]
    if strays and 4 * len(strays) <= len(rows):
        at, line = strays[0]
        column = next(column for column, char in enumerate(line) if column % step and not char.isspace())
        raise LevelError(
            tr("this symbol is out of line with the columns"), tr("Add or delete a space before it."), at + column
        )
    return 1 if strays else step


@dataclass
class _Cells(dict[str, str]):
    """The character that stands for each cell's text. A longer text, such as `-1`, gets a spare one."""

    spare: Iterator[str]
    words: dict[str, str] = field(default_factory=dict)
    _first_spellings: dict[str, str] = field(default_factory=dict)

    def __missing__(self, cell: str) -> str:
        if lone := re.fullmatch(_LONE_SYMBOL, cell):
            word = lone["symbol"]
        else:
            word = cell.strip().strip("'\"").strip() or " "
        if len(word) > 1 and re.fullmatch(_NUMBER, word) and (number := float(word.replace(",", "."))).is_integer():
            word = str(int(number))
        if plain := as_word(word):
            word = _BOOLEANS.get(plain) or self._first_spellings.setdefault(plain, word)
        if len(self) > MAX_WORDS:
            raise many_values()
        if len(word) > 1 and word not in self.words:
            self.words[word] = next(self.spare)
        self[cell] = self.words.get(word, word)
        return self[cell]


def many_values() -> LevelError:
    return LevelError(tr("this is a table of many different values, not a maze"), tr("Use 1 for wall and 0 for floor."))


def _split(rows: list[TextRow], separator: str | None, original: str, reading: Reading) -> Tokens:
    """Cut at `separator`, or at any run of spaces."""
    labelled = _has_row_numbers(rows, separator)
    if labelled:
        reading.ignore(tr("Ignored the first column, which numbers the rows."))
    # Control characters go first, because they keep the grid at a byte a tile.
    cells = _Cells(char for char in map(chr, chain(_CONTROLS, count(_PRIVATE_USE))) if char not in original)
    lines = []
    for row in rows:
        texts = (row.text.rstrip("; ") if separator in (",", None) else row.text).split(separator)
        check_size(0, len(texts) - labelled - 1)
        lines.append("".join(map(cells.__getitem__, texts[labelled:])))
    # A separator may end each row, or each but the last.
    width = max(map(len, lines))
    if not any(line[width - 1 :].strip() for line in lines) and not _ends_in_open_floor(lines):
        lines = [line[: width - 1] for line in lines]
    return Tokens(rows, lines, {char: word for word, char in cells.words.items()}, split=True)


def _has_row_numbers(rows: list[TextRow], separator: str | None) -> bool:
    def first_cell(row: TextRow) -> str:
        return "".join(row.text.split(separator, 1)[:1]).strip('" ')

    rows = [row for row in rows if row.text.strip(" \t,;")]  # A spreadsheet's empty rows have no number.
    return len(rows) > 4 and any(all(first_cell(row) == str(n) for n, row in enumerate(rows, base)) for base in (0, 1))
