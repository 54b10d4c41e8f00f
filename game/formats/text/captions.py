"""Telling a grid from the titles, size lines and remarks above and below it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from statistics import median_high
from typing import Final

from game.formats.guessing.usual_symbols import KNOWN_SYMBOLS
from game.formats.native import NATIVE_SYMBOLS
from game.formats.rows_of_text import TextRow, as_word, sample, trimmed

_SEPARATORS: Final = " \t,;\"'"
_NUMBERS: Final = re.compile(r"[\s(\[]*+\d{1,12}+(?:(?:\s*+[,;×*]\s*+|\s*+[xX]\s*+|\s++)\d{1,12}+){0,5}[\s,;)\]]*+")
_LOOKED_AT: Final = 400
_ROWS_BESIDE_PROSE: Final = 5
_MAX_CAPTIONS: Final = 200


@dataclass
class CaptionedGrid:
    above: list[TextRow]
    grid: list[TextRow]
    below: list[TextRow]

    @property
    def captions(self) -> list[str]:
        return [text for row in self.above + self.below if (text := row.text.strip(" \t,;"))]


def numbers_in(line: str) -> list[int]:
    """The numbers of a line that holds a few and nothing else, such as `12 x 12` or `(0, 3)`."""
    return [int(digits) for digits in re.findall(r"\d+", line)] if _NUMBERS.fullmatch(line) else []


def find_grid(rows: list[TextRow]) -> CaptionedGrid:
    """Take lines off both ends as captions while they are unlike most rows. A row with a typo is kept."""
    if not rows:
        return CaptionedGrid([], [], [])
    typical = _Typical(rows)
    top = len(list(takewhile(typical.is_caption, rows[:_MAX_CAPTIONS])))
    while top and (count := typical.count_left_over(rows[top:_MAX_CAPTIONS])):
        top += count + len(list(takewhile(typical.is_caption, rows[top + count : _MAX_CAPTIONS])))
    empty = len(list(takewhile(lambda row: not row.text.strip(" \t,;"), rows[top:_MAX_CAPTIONS])))
    # A spreadsheet may have empty rows above its row of column numbers.
    if empty and top + empty < len(rows) and _counts_up(rows[top + empty].text):
        top += empty + 1
    rest = rows[top:]
    below = list(takewhile(typical.is_caption, rest[::-1][:_MAX_CAPTIONS]))[::-1]
    if below and typical.is_cut_short(below[0].text) and len(trimmed(below)) == 1:
        below = below[1:]
    return CaptionedGrid(rows[:top], rest[: len(rest) - len(below)], below)


class _Typical:
    """What most of the rows have in common."""

    def __init__(self, rows: list[TextRow]) -> None:
        # Short lines of numbers may outnumber the rows of a small grid, so only the longer lines are used.
        lines = [line.strip() for line in sample(rows)]
        wordless = [line for line in lines if not re.search(r"[^\W\d]{3}", line[:_LOOKED_AT])]
        # A heading may have more lines than the grid, or longer ones.
        if len(lines) > len(wordless) >= _ROWS_BESIDE_PROSE and wordless == lines[-len(wordless) :]:
            last_rows = [*takewhile(lambda line: len(line) == len(lines[-1]), reversed(wordless))]
            if len(last_rows) >= max(_ROWS_BESIDE_PROSE, len(wordless) / 2):
                lines = wordless = last_rows
        if len(others := [line for line in wordless if not numbers_in(line)]) >= 3:
            wordless = others
        longest = max(map(len, wordless), default=0)
        lines = [line for line in lines if 2 * len(line) > longest]
        seen = Counter(char for line in lines for char in set(line[:_LOOKED_AT]))
        self.symbols = {char for char, count in seen.items() if 2 * count >= max(len(lines), 3)}
        self.length = median_high(map(len, lines))
        self._lines = lines

    @cached_property
    def cells(self) -> int:
        return median_high(map(_cell_count, self._lines))

    @cached_property
    def _words(self) -> set[str]:
        seen = Counter(word for line in self._lines for word in set(map(as_word, set(_first_cells(line)))))
        return {word for word, count in seen.items() if word and count > 1}

    def is_caption(self, row: TextRow) -> bool:
        line = row.text.strip()
        if not line or line.startswith("sep="):  # Excel's line that names the separator.
            return True
        if not line.strip(NATIVE_SYMBOLS):
            return False
        if "|" in self.symbols and len(line) == self.length and not line.strip("-_=+|. "):
            return False
        if _counts_up(line):
            return True
        if numbers := numbers_in(line):
            if self.symbols and not any(map(str.isdigit, self.symbols)):
                return True
            if len(numbers) == 1:
                return len(line) <= 4 and len(line) != self.length
            same_shape = _cell_count(line) == self.cells and (self.cells > 1 or len(line) == self.length)
            return not same_shape and (len(numbers) <= 2 or not self.is_cut_short(line))
        if len(cells := _first_cells(line)) > 2 and self._are_usual(cells):
            return False
        return self._is_prose(line[:_LOOKED_AT], len(line) == self.length)

    def count_left_over(self, rows: list[TextRow]) -> int:
        """The lines of a heading that have no words, but the wrong length, a strange symbol and a gap below."""
        lines = [*takewhile(bool, (row.text.strip() for row in rows))]
        are_odd = all(
            abs(len(line) - self.length) > self.length / 4 and set(line) - self.symbols - KNOWN_SYMBOLS
            for line in lines
        )
        return len(lines) if are_odd and len(lines) < len(rows) else 0

    def _are_usual(self, cells: list[str]) -> bool:
        """Whether the rows have about this many cells, and most of these are among their symbols or their words."""
        usual = sum(cell in self.symbols or as_word(cell) in self._words for cell in cells)
        width = median_high(_cell_count(line[:_LOOKED_AT]) for line in self._lines)
        if len(cells) == width and all(cell.lstrip("-").isdecimal() for cell in cells):
            return any(map(str.isdigit, self.symbols))
        return 2 * usual > len(cells) and 2 < width < 2 * len(cells)

    def is_cut_short(self, line: str) -> bool:
        """Whether a line of a few numbers could as well be part of a row."""
        return bool(numbers_in(line)) and set(line.strip()) <= self.symbols | set("01")

    def _is_prose(self, line: str, same_length: bool) -> bool:
        words = [word for word in re.findall(r"[^\W\d_]{3,}", line) if len(set(word) - self.symbols) >= 3]
        in_words = set("".join(words))
        visible = [char for char in line if char not in _SEPARATORS]
        strange = sum(char not in self.symbols and (char in in_words or char not in KNOWN_SYMBOLS) for char in visible)
        if same_length:
            return 2 * strange > len(visible)
        return bool(words) or 4 * strange > len(visible) or line.strip("\"'") in ("", ";")


def _first_cells(line: str) -> list[str]:
    return re.findall(r"[^\s,;]+", line[:_LOOKED_AT])


def _cell_count(line: str) -> int:
    return len(line.replace(",", " ").replace(";", " ").split())


def _counts_up(line: str) -> bool:
    """Whether this is a row of column numbers or letters."""
    cells = re.split(r"[\s,;\"]+", line[:_LOOKED_AT].strip(_SEPARATORS))[:12]
    if len(cells) > 2 and cells == list("ABCDEFGHIJKL"[: len(cells)]):
        return True
    return len(cells) > 4 and cells[0] in ("0", "1") and cells == [str(int(cells[0]) + n) for n in range(len(cells))]
