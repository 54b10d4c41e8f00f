"""A table with a line for each tile or cell: its row, its column and its number."""

import re
from typing import Final

import numpy as np

from game.formats.captions import note_ignored
from game.formats.numpy_files import read_numbers
from game.formats.source import Draft, Reading
from game.formats.text import Row
from game.language import tr

_GAP: Final = r"(?:[ \t]*+[,;][ \t]*+|[ \t]++)"
_LINE: Final = re.compile(rf"\s*+(\d{{1,4}}+){_GAP}(\d{{1,4}}+){_GAP}(-?\d{{1,9}}+)[\s,;]*+")
_SHORTEST_SIDE: Final = 3


def read_tile_list(rows: list[Row], reading: Reading) -> Draft | None:
    """None unless the first two columns name each place of a grid once. One line may stand above as a heading."""
    heading = [row.text for row in rows[:1] if not _LINE.fullmatch(row.text)]
    listed = []
    for row in rows[len(heading) :]:
        if not (line := _LINE.fullmatch(row.text)):
            return None
        listed.append([*map(int, line.groups())])
    if not listed:
        return None
    *axes, numbers = np.array(listed).T
    is_x_first = any(re.match(r"(?i)\W*+(x|col)", text) for text in heading)
    down, across = (axis - axis.min() for axis in (axes[::-1] if is_x_first else axes))
    height, width = int(down.max()) + 1, int(across.max()) + 1
    places = down * width + across
    if min(height, width) < _SHORTEST_SIDE or not height * width == len(places) == len(np.unique(places)):
        return None
    note_ignored(heading, reading)
    reading.note(
        tr("Took each line as a column, a row and what is there.")
        if is_x_first
        else tr("Took each line as a row, a column and what is there.")
    )
    return read_numbers(numbers[places.argsort()].reshape(height, width), reading)
