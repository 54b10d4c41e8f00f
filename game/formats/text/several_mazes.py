"""Several mazes in one text, side by side, or with empty lines, size lines or titles between them."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import mode
from typing import Final

from game.formats.guessing.usual_symbols import FLOORS
from game.formats.rows_of_text import LOOKED_AT, TextRow, code_rows, sample, trimmed
from game.formats.text.captions import numbers_in

_FEWEST_ROWS: Final = 3
_LONGEST_TITLE: Final = 60
_BLANKS: Final = " \t,;"
_LETTERS_OF_A_GRID: Final = 15
_NARROWEST: Final = 5
_WIDEST_PAGE: Final = 500
_SOLID: Final = 0.7


def split_mazes(rows: list[TextRow]) -> list[list[TextRow]]:
    """Each maze's rows, with the captions above it."""
    # A row of spaces that is as wide as its neighbour is a corridor.
    lines = [
        row.text.strip(_BLANKS) or (row.text if row.text.isspace() and _are_as_wide(row.text, above.text) else "")
        for above, row in pairwise(rows[:1] + rows)
    ]
    runs = [list(run) for between, run in groupby(range(len(rows)), lambda at: _is_between(lines, at)) if not between]
    blocks = [slice(run[0], run[-1] + 1) for run in runs if len(run) >= _FEWEST_ROWS]
    blocks = [block for block in blocks if not _is_prose(lines[block][:_FEWEST_ROWS])]
    ends = [
        above.stop
        for above, below in pairwise(blocks)
        if _are_apart(rows[above], lines[above.stop : below.start], rows[below])
    ]
    sections = (trimmed(rows[start:end]) for start, end in pairwise([0, *ends, len(rows)]))
    return [maze for section in sections for maze in _side_by_side(section)]


def _side_by_side(rows: list[TextRow]) -> list[list[TextRow]]:
    """Split the rows where blank columns lie between walled grids of the same width and with the same marks."""
    width = mode(len(line.rstrip()) for line in sample(rows) or [""])
    if width > _WIDEST_PAGE:
        return [rows]
    full = [row.text[:width] for row in rows if len(row.text.rstrip()) == width]
    if len(full) < _NARROWEST or not all("  " in line for line in full):
        return [rows]
    is_inked = code_rows(full, width) != ord(" ")
    inked = "".join(" #"[int(column)] for column in is_inked.any(axis=0))
    spans = [found.span() for found in re.finditer(r"#(?: ?#)*+", inked)]
    shapes = {
        (right - left, *(any(mark in line[left:right] for line in full) for mark in "SE")) for left, right in spans
    }
    are_walled = all(is_inked[:, [left, right - 1]].mean() > _SOLID for left, right in spans)
    if len(spans) < 2 or len(shapes) > 1 or min(shapes)[0] < _NARROWEST or not are_walled:
        return [rows]
    return [trimmed([TextRow(row.at + left, row.text[left:right]) for row in rows]) for left, right in spans]


def _are_as_wide(blank: str, line: str) -> bool:
    return len(blank) in (len(line), line.count("\t"))


def _has_word(line: str) -> bool:
    return any(len(set(word)) > 3 and not word.isupper() for word in re.findall(r"[^\W\d_]{4,}", line))


def _is_prose(lines: list[str]) -> bool:
    """Whether the lines are sentences. A grid whose cells are words uses far fewer different letters."""
    heads = [line[:LOOKED_AT] for line in lines]
    return all(map(_has_word, heads)) and sum(map(str.isalpha, set("".join(heads)))) > _LETTERS_OF_A_GRID


def _is_between(lines: list[str], at: int) -> bool:
    line = lines[at]
    if len(line) > _LONGEST_TITLE:
        return False
    if not line:
        return True
    shapes = [(len(other), len(other.split())) for other in lines[max(at - 1, 0) : at + 2]]
    if shapes.count((len(line), len(line.split()))) > 1:
        return False
    is_title = _has_word(line)
    if is_title or not 0 < len(numbers := numbers_in(line)) <= 4:
        return is_title
    # A row of digits with blank floor is numbers too, but only of the digit that is wall.
    is_size = len(numbers) == 2 and all(3 <= number < 100 for number in numbers)
    above = next((other for other in reversed(lines[:at]) if other.strip()), "")
    is_strange = len(set(re.findall(r"\d", line))) > 1 or not set(line.split()[0]) <= set(above)
    return (is_size or is_strange) and len(line) < max(length for length, _ in shapes)


def _are_apart(upper: list[TextRow], gap: list[str], lower: list[TextRow]) -> bool:
    """Whether a gap separates two mazes. It could also be a typo, or a corridor whose spaces were stripped."""
    above, below = ([row.text.strip(_BLANKS) for row in block] for block in (upper, lower))
    starts, exits = ([any(mark in line for line in block) for block in (above, below)] for mark in "SE")
    if all(starts):
        return True
    if (starts == exits[::-1] and any(starts)) or not above[0]:
        return False
    wall = Counter(above[0].replace(" ", "").replace(",", "")).most_common(1)[0][0]
    if wall not in "".join(below[:9]):
        return False
    is_ragged = len({len(line.replace(",", " ").split()) for line in above}) > 1
    # Where the floor is blank, the gap could be a corridor, or rows with few walls.
    is_blank = is_ragged or not any(floor in line for line in above + below for floor in FLOORS)
    if any(line.strip(wall + "SE" + _BLANKS) if is_blank else line for line in gap):
        return True
    # Two separate mazes have similar first rows, and the last row of each resembles its first.
    top, bottom, next_top, next_bottom = (line.count(wall) for line in (above[0], above[-1], below[0], below[-1]))
    are_walled = min(bottom / top, next_top / max(next_bottom, 1)) > 0.75
    if is_blank:
        are_walled = are_walled and _is_enclosed(upper) and _is_enclosed(lower)
        return are_walled and (abs(top - next_bottom) > 1 or (top, bottom) == (next_top, next_bottom))
    return are_walled or len(above) == len(below)


def _is_enclosed(rows: list[TextRow]) -> bool:
    """Whether wall runs along the top, the bottom and the left, but for doors."""
    lines = [row.text[:LOOKED_AT].rstrip() for row in rows]
    indents = [len(line) - len(line.lstrip(_BLANKS)) for line in lines]
    left = min(indents)
    width = max(map(len, lines)) - left
    are_solid = min(_covered(lines[0]), _covered(lines[-1])) >= _SOLID * width
    return are_solid and indents.count(left) >= len(lines) - 2


def _covered(line: str) -> int:
    """How many columns a row's symbols stand for, at their usual spacing."""
    places = [column for column, char in enumerate(line) if char not in _BLANKS]
    return len(places) * mode([after - before for before, after in pairwise(places)] or [0])
