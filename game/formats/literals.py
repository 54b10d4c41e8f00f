"""The rows of an array written in C, Java, Python or JSON."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final

from game.formats.source import LevelError, too_large
from game.formats.text import MAX_LINES, Row, split_rows
from game.language import tr
from game.maze.grid import MAX_SIDE

# Each is searched for only if its cheap sign is there. The first group is not part of the comment.
_COMMENTS: Final = (
    ("/", r"/()(?:/.*|\*(?s:.*?)(?:\*/|\Z))"),
    ("#", r"(\n[ \t]*+)#[ \t]*+[\[(\"'].*"),
    (" #", r"([\])\"'],[ \t]++)#.*"),
    ("\t#", r"([\])\"'],[ \t]++)#.*"),
)
_INNERMOST_LIST: Final = r"[\[{(]([^\[\]{}()]*+)[\]})]"
_STRING: Final = r"\"([^\"\n]*+)\"|'([^'\n]*+)'"
_SIDE_LIST: Final = r"(?i)\b(?:[hv]|(?:[hv]_?|hori|vert|north|east|south|west|right|down)\w*)\W*+$"
_BETWEEN_ROWS: Final = r"(?:\.toCharArray\(\)|\\n)?[\s,+)]*+(?:new\s*+\w++\s*+\[\]\s*+|list\()?"


def find_arrays(text: str, start: int) -> list[list[Row]]:
    """The rows of each array after `start` that could be a maze; none if the text is not mainly arrays."""
    if not any(text.find(opener, start) >= 0 for opener in "[{(\"'"):
        return []
    code = text[:start] + _without_comments(text[start:])
    for pattern in (_INNERMOST_LIST, _STRING):
        others = sorted(_runs(code, start, pattern), key=_length)
        rows = others.pop() if others else []
        if pattern == _INNERMOST_LIST and len(rows) == 1 and not re.search(r"[\"'][^\"',\n]{2,}+[\"']", rows[0].text):
            rows = split_rows(code, rows[0].at, rows[0].end)  # A flat array, broken into rows by its lines.
        if len(rows) > 1 and _is_most_of(code, start, rows, others):
            arrays = sorted([rows, *(other for other in others if _is_grid(other, pattern))])
            if len(arrays) > 1 and all(re.search(_SIDE_LIST, code[: array[0].at][-80:]) for array in arrays):
                remedy = tr("Save it as a grid, with a symbol for each wall and floor tile.")
                raise LevelError(tr("the arrays list each cell's sides, in a layout that is not known"), remedy)
            if pattern == _STRING:
                return [[Row(at, row.removesuffix("\\n")) for at, row in array] for array in arrays]
            return [[Row(at, row.replace("\n", " ")) for at, row in array] for array in arrays]
    return []


def _is_grid(rows: list[Row], pattern: str) -> bool:
    """A list of places or of moves has only two numbers to a row."""
    widths = {len(row.text) if pattern == _STRING else len(row.text.replace(",", " ").split()) for row in rows}
    return len(rows) > 2 and len(widths) == 1 and min(widths) > 2


def _without_comments(text: str) -> str:
    """Blank the comments, so that every index stays."""
    text = "\n" + text
    for sign, pattern in _COMMENTS:
        if sign in text:
            text = re.sub(pattern, lambda found: found[1].ljust(len(found[0])), text, count=MAX_LINES)
    return text[1:]


def _runs(code: str, start: int, pattern: str) -> Iterator[list[Row]]:
    """Each series of lists or strings that follow one another as an array's items do."""
    run: list[Row] = []
    end = start
    for found in islice(re.compile(pattern).finditer(code, start), MAX_LINES):
        inside = found.lastindex or 0
        if len(found[inside]) < 2 or (pattern == _STRING and re.fullmatch(r"-?\d\.\d+|(?i:true|false)", found[inside])):
            continue  # One tile, not a row.
        if run and not re.compile(_BETWEEN_ROWS).fullmatch(code, end, found.start()):
            yield run
            run = []
        run.append(Row(found.start(inside), found[inside]))
        end = found.end()
        if len(run) > MAX_SIDE:
            raise too_large(tr("the array has more than {max_side} rows", max_side=MAX_SIDE))
    if run:
        yield run


def _length(rows: list[Row]) -> int:
    return sum(len(row.text) for row in rows)


def _is_most_of(code: str, start: int, rows: list[Row], others: list[list[Row]]) -> bool:
    """A few brackets beside a grid of another kind, as in `(0, 0)`, are not the maze."""
    if len(rows) >= 3 and _length(rows) >= 6 * len(rows):
        return True
    outside = code[start : rows[0].at] + code[rows[-1].end :]
    return outside.count("\n") <= 2 * len(others) + 4 and not re.search(r"(?m)^[0-9A-Fa-f#]++\s*$", outside)
