"""The rows of an array written in C, Java, Python or JSON."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import islice, pairwise
from typing import Final

from game.formats.guessing.usual_symbols import WELL_KNOWN
from game.formats.rows_of_text import MAX_LINE_LENGTH, MAX_LINES, TextRow, code_points, split_rows
from game.formats.source import LevelError, too_large
from game.formats.symbol_grid import PIECE
from game.language import tr
from game.maze.grid import MAX_SIDE

# The pattern's one group captures the comment.
_SLASH_COMMENT: Final = r"(/(?:/.*|\*(?s:.*?)(?:\*/|\Z)))"
_HASH_LINE: Final = r"\n[ \t]*+(#[ \t]*+[\[(\"'].*)"
_HASH_AFTER_ROW: Final = r",(?<=[\])\"'],)[ \t]++(#.*)"
_CELL: Final = r"""(?:"[^"\n]*+"|'[^'\n]*+'|[\w.#-]++)"""
_TABLE_LINE: Final = rf"[,;\t]*+{_CELL}(?:[,;\t ]++{_CELL}){{2,}}+ *+"
_FIRST_LINES: Final = 12
_ONE_STRING: Final = r""" *+(["'])([^"'\n]{2,}+)\1 *+"""
_LEFT_OUT: Final = r"[\w\]]\.?,?\s++(\.\.\.),?\s++[-\w\[]"
_WIDEST_CORNER: Final = 1000
_WIDEST_GAP: Final = 200
_LONGEST_PREAMBLE: Final = 1_000_000
_MOST_MARKS: Final = 4 * MAX_LINES
_SIDE_LIST: Final = r"(?i)\b(?:[hv]|(?:[hv]_?|hori|vert|north|east|south|west|right|down)\w*)\W*+$"
_BETWEEN_ROWS: Final = r"(?:\.toCharArray\(\)|\\n)?[\s,+)]*+(?:new\s*+\w++\s*+\[\]\s*+|list\()?"


def find_arrays(text: str, start: int) -> list[list[TextRow]]:
    """The rows of each array after `start` that could be a maze; none if the text is not mainly arrays."""
    if not any(text.find(opener, start, start + _LONGEST_PREAMBLE) >= 0 for opener in "[{(\"'"):
        return []
    code = text[:start] + _without_comments(text[start:])
    for quoted in (False, True):
        if quoted and _is_quoted_table(code, start):
            break
        others = sorted(_runs(code, start, quoted), key=_length)
        rows = others.pop() if others else []
        if not quoted and len(rows) == 1 and not _holds_strings(code[rows[0].at : rows[0].end]):
            rows = split_rows(code, rows[0].at, rows[0].end)  # A flat array, broken into rows by its lines.
        if len(rows) > 1 and _is_most_of(code, start, rows, others):
            arrays = sorted([rows, *(other for other in others if _is_grid(code, other))])
            if len(arrays) > 1 and all(re.search(_SIDE_LIST, code[: array[0].at][-80:]) for array in arrays):
                remedy = tr("Save it as a grid, with a symbol for each wall and floor tile.")
                raise LevelError(tr("the arrays list each cell's sides, in a layout that is not known"), remedy)
            if quoted:
                return [[TextRow(at, row.removesuffix("\\n")) for at, row in array] for array in arrays]
            _check_whole(code, arrays[0])
            return arrays
    return []


def _is_quoted_table(code: str, start: int) -> bool:
    """Whether strings are the cells of a CSV file. Several to a line, an array's would have a comma after them."""
    lines = code[start : start + 3 * MAX_LINE_LENGTH].split("\n", _FIRST_LINES)[:_FIRST_LINES]
    if not any(opener in line for line in lines for opener in "[{(="):
        lines = [line.strip(" ,;") for line in lines]
    are_cells = (('"' in line or "'" in line) and re.fullmatch(_TABLE_LINE, line) for line in lines if line)
    return any(map(all, pairwise(are_cells)))


def _check_whole(code: str, rows: list[TextRow]) -> None:
    """NumPy prints only the corners of an array of more than a thousand."""
    if dots := re.compile(_LEFT_OUT).search(code, rows[0].at, rows[0].at + _WIDEST_CORNER):
        raise LevelError(
            tr("the array was printed with part of it left out"),
            tr("In NumPy, write all of it with savetxt."),
            dots.start(1),
        )


def _holds_strings(text: str) -> bool:
    return ('"' in text or "'" in text) and bool(re.search(r"[\"'][^\"',\n]{2,}+[\"']", text))


def _are_strings(code: str, rows: list[TextRow]) -> bool:
    return code[rows[0].at - 1] in "\"'"


def _is_grid(code: str, rows: list[TextRow]) -> bool:
    """Whether the rows are a grid, and not a list of places or moves, which has only two numbers to a row."""
    quoted = _are_strings(code, rows)
    widths = {len(row.text) if quoted else len(row.text.replace(",", " ").split()) for row in rows}
    return len(rows) > 2 and len(widths) == 1 and min(widths) > 2


def _without_comments(text: str) -> str:
    """Replace the comments with spaces, so that every other character keeps its index."""
    text = _blanked(text, _SLASH_COMMENT, "/")
    if _has_loose_hash(text):
        text = _blanked(_blanked("\n" + text, _HASH_LINE, "#"), _HASH_AFTER_ROW, "#")[1:]
    return text


def _blanked(text: str, pattern: str, sign: str) -> str:
    """Replace each match with spaces. To be quick on long rows, each search begins just before the next `sign`."""
    parts: list[str] = []
    end, search = 0, re.compile(pattern).search
    for _ in range(MAX_LINES):
        if (at := text.find(sign, end)) < 0 or not (found := search(text, max(end, at - _WIDEST_GAP))):
            break
        parts += text[end : found.start(1)], " " * len(found[1])
        end = found.end()
    return "".join([*parts, text[end:]])


def _has_loose_hash(text: str) -> bool:
    """Whether a # follows a blank, which no wall does in an array of characters."""
    if "#" not in text:
        return False
    pieces = (code_points(text[at : at + PIECE + 1]) for at in range(0, len(text), PIECE))
    return text[0] == "#" or any(((codes[1:] == ord("#")) & (codes[:-1] <= ord(" "))).any() for codes in pieces)


def _marks(code: str, start: int, marks: str) -> Iterator[int]:
    """The index of each of `marks`, in order. A regular expression would be ten times slower on long rows."""

    def places(mark: str) -> Iterator[int]:
        at = start - 1
        while (at := code.find(mark, at + 1)) >= 0:
            yield at

    return islice(merge(*map(places, marks)), _MOST_MARKS)


def _innermost_lists(code: str, start: int) -> Iterator[tuple[int, int]]:
    pairs = pairwise(_marks(code, start, "[{()}]"))
    return ((opener, closer) for opener, closer in pairs if code[opener] in "[{(" and code[closer] in ")}]")


def _strings(code: str, start: int) -> Iterator[tuple[int, int]]:
    end = -1
    for opener in _marks(code, start, "\"'"):
        if opener > end and (closer := code.find(code[opener], opener + 1)) > 0 and code.find("\n", opener, closer) < 0:
            yield opener, (end := closer)


def _runs(code: str, start: int, quoted: bool) -> Iterator[list[TextRow]]:
    """Each series of lists or strings that follow one another as an array's items do."""
    run: list[TextRow] = []
    end = start
    between, one_string = re.compile(_BETWEEN_ROWS), re.compile(_ONE_STRING)
    for opener, closer in islice((_strings if quoted else _innermost_lists)(code, start), MAX_LINES):
        inside = code[opener + 1 : closer]
        if len(inside) < 2 or (quoted and re.fullmatch(r"-?\d\.\d+|(?i:true|false)", inside)):
            continue  # One tile, not a row.
        if run and not between.fullmatch(code, end, opener):
            yield run
            run = []
        if not quoted and (only := one_string.fullmatch(inside)):  # As in {"#.#"}.
            run.append(TextRow(opener + 1 + only.start(2), only[2]))
        else:
            run.append(TextRow(opener + 1, inside.replace("\n", " ")))
        end = closer + 1
        if len(run) > MAX_SIDE:
            raise too_large(tr("the array has more than {max_side} rows", max_side=MAX_SIDE))
    if run:
        yield run


def _length(rows: list[TextRow]) -> int:
    return sum(len(row.text) for row in rows)


def _is_most_of(code: str, start: int, rows: list[TextRow], others: list[list[TextRow]]) -> bool:
    """Whether the array makes up most of the text. A few brackets beside another grid, as in `(0, 0)`, do not."""
    if len(rows) >= 3 and _length(rows) >= 6 * len(rows):
        return True
    if _are_strings(code, rows) and _is_grid(code, rows) and set("".join(row.text for row in rows)) <= WELL_KNOWN:
        return True
    outside = code[start : rows[0].at] + code[rows[-1].end :]
    return outside.count("\n") <= 2 * len(others) + 4 and not re.search(r"(?m)^[0-9A-Fa-f#]++\s*$", outside)
