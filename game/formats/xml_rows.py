"""XML that is no Tiled map, with an element for each row of a grid: `<row>0 1 0</row>`."""

import re
from itertools import groupby, islice
from typing import Final

from game.formats.text import LOOKED_AT, MAX_LINES, Row

_ELEMENT: Final = re.compile(r"<(\w{1,40}+)[^<>]{0,200}+>([^<]{3,}+)</\1>")
_OF_ANOTHER_KIND: Final = re.compile(r"<(?:layer|tileset|svg)\b")
_PROSE: Final = r"([a-z])(?!\1)[a-z]{3}"
_FEWEST_ROWS: Final = 3
_MOST_AROUND: Final = 100_000


def find_xml_rows(text: str) -> tuple[list[Row], str] | None:
    """The rows; and the other elements, written `name=text`. None unless the longest series could be a grid."""
    if _OF_ANOTHER_KIND.search(text, 0, _MOST_AROUND):
        return None
    elements = islice(_ELEMENT.finditer(text), MAX_LINES)
    series = ([Row(each.start(2), each[2]) for each in run] for _, run in groupby(elements, lambda each: each[1]))
    rows = max(series, key=len, default=[])
    if len(rows) < _FEWEST_ROWS or any("\n" in row.text for row in rows):
        return None
    if any(re.search(_PROSE, row.text[:LOOKED_AT]) for row in rows[:_FEWEST_ROWS]):
        return None
    around = text[: rows[0].at][-_MOST_AROUND:] + text[rows[-1].end :][:_MOST_AROUND]
    return rows, re.sub(r"</\w++>|<", " ", around).replace(">", "=")
