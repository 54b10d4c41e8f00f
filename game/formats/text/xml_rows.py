"""XML that is no Tiled map, with an element for each row of a grid: `<row>0 1 0</row>`."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Final

from game.formats.rows_of_text import LOOKED_AT, MAX_LINES, TextRow

_OPENING_TAG: Final = re.compile(r"<(\w{1,40}+)[^<>]{0,200}+>")
_OF_ANOTHER_KIND: Final = re.compile(r"<(?:layer|tileset|svg)\b")
_PROSE: Final = r"([a-z])(?!\1)[a-z]{3}"
_FEWEST_ROWS: Final = 3
_MOST_AROUND: Final = 100_000


def find_xml_rows(text: str) -> tuple[list[TextRow], str] | None:
    """The rows; and the other elements, written `name=text`. None unless the longest series could be a grid."""
    if _OF_ANOTHER_KIND.search(text, 0, _MOST_AROUND):
        return None
    series = ([row for _, row in run] for _, run in groupby(_texts(text), itemgetter(0)))
    rows = max(series, key=len, default=[])
    if len(rows) < _FEWEST_ROWS or any("\n" in row.text for row in rows):
        return None
    if any(re.search(_PROSE, row.text[:LOOKED_AT]) for row in rows[:_FEWEST_ROWS]):
        return None
    around = text[: rows[0].at][-_MOST_AROUND:] + text[rows[-1].end :][:_MOST_AROUND]
    return rows, re.sub(r"</\w++>|<", " ", around).replace(">", "=")


def _texts(xml: str) -> Iterator[tuple[str, TextRow]]:
    """The name and the text of each element that holds only text. A regular expression would be slow on long rows."""
    end = 0
    for _ in range(MAX_LINES):
        if not (tag := _OPENING_TAG.search(xml, end)) or (end := xml.find("<", tag.end())) < 0:
            return
        if end - tag.end() >= _FEWEST_ROWS and xml.startswith(f"</{tag[1]}>", end):
            yield tag[1], TextRow(tag.end(), xml[tag.end() : end])
