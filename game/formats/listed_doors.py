"""Doors that a file gives as numbers beside its grid: after a name such as `start`, or on a line of their own."""

import re
from typing import Final, NamedTuple

from game.formats.source import Draft, Reading, quoted
from game.language import tr
from game.maze.grid import Position
from game.maze.tiles import EXIT, FLOOR, WALL

START_WORDS: Final = "start|spawn|entrance|entry|begin|source|origin"
EXIT_WORDS: Final = "exit|goal|finish|end|target|destination"

_AXIS: Final = r"(?:[\"']?(x|y|r|c|row|col|column)[\"']?\s*+[:=]\s*+)?"
_COORDINATE: Final = _AXIS + r"\"?(\d{1,9}+)(?:\.0++)?\"?"
_AFTER_NAME: Final = (
    rf"(?:[ _-]?(?:pos|position|point|cell))?[\"']?\s*+[:=]?[\s(\[{{]*+{_COORDINATE}[\s,]++{_COORDINATE}"
)
_LOOKED_AT: Final = 100_000


class Listed(NamedTuple):
    text: str
    first: int
    second: int
    x_first: bool | None = None
    """None where the file does not say."""


def named_doors(text: str) -> tuple[Listed | None, Listed | None]:
    """The start and the exit, from text such as `start = (0, 1)`, `"end": {"x": 7, "y": 1}` or `endX=7, endY=1`."""

    def find(words: str) -> Listed | None:
        named = rf"(?<![a-z])(?:{words})"
        apart = rf"{named}[ _-]?{_COORDINATE}[\s,;\"']++(?:\w++ )?{named}[ _-]?{_COORDINATE}"
        searches = (re.search(pattern, text[:_LOOKED_AT], re.IGNORECASE) for pattern in (named + _AFTER_NAME, apart))
        if not (found := next(filter(None, searches), None)):
            return None
        x_first = found[1][0].lower() in "xc" if found[1] else None
        return Listed(" ".join(found[0].split()), int(found[2]), int(found[4]), x_first)

    return find(START_WORDS), find(EXIT_WORDS)


def use_listed_doors(
    draft: Draft, start: Listed | None, way_out: Listed | None, reading: Reading, *, in_cells: bool = False
) -> bool:
    """Place those that the grid does not mark, by the first way of counting that puts them on open tiles."""
    start = None if draft.start else start
    way_out = None if way_out and (draft.tiles == EXIT).any() else way_out
    if not (start or way_out):
        return False
    rows, cols = draft.tiles.shape

    def place(door: Listed, x_first: bool, base: int) -> Position:
        row, col = door.first - base, door.second - base
        if x_first if door.x_first is None else door.x_first:
            row, col = col, row
        return (2 * row + 1, 2 * col + 1) if in_cells else (row, col)

    for x_first, base in ((False, 0), (True, 0), (False, 1), (True, 1)):
        places = {door: place(door, x_first, base) for door in (start, way_out) if door}
        fits = all(
            0 <= row < rows and 0 <= col < cols and draft.tiles[row, col] != WALL for row, col in places.values()
        )
        if not fits or len({*places.values(), draft.start}) <= len(places) or (start and start == way_out):
            continue
        if start:
            draft.start = row, col = places[start]
            draft.tiles[row, col] = FLOOR
            reading.note(
                tr("Took {text} as the start, at row {row}, column {col}.", text=quoted(start.text), row=row, col=col)
            )
        if way_out:
            row, col = places[way_out]
            draft.tiles[row, col] = EXIT
            reading.note(
                tr("Took {text} as the exit, at row {row}, column {col}.", text=quoted(way_out.text), row=row, col=col)
            )
        return True
    return False
