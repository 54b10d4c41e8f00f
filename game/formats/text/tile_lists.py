"""A table with a line for each tile or cell: its row, its column and its number."""

import re
from typing import Final

import numpy as np

from game.formats.cells.wall_lists import not_listed_once
from game.formats.rows_of_text import LOOKED_AT, TextRow
from game.formats.source import Draft, Reading, note_ignored
from game.formats.text.number_grid import read_numbers
from game.language import tr

_CELL: Final = re.compile(r"""[^\s,;"']++""")
_COLUMNS: Final = 3
_MOST_CAPTIONS: Final = 8
_SHORTEST_SIDE: Final = 3
_NEARLY_ALL: Final = 0.95
_LARGEST: Final = 10**9


def read_tile_list(rows: list[TextRow], reading: Reading) -> Draft | None:
    """None unless two of its three columns name the places of a grid."""
    captions: list[str] = []
    listed: list[list[int]] = []
    for row in rows:
        if numbers := _three_numbers(cells := _CELL.findall(row.text[:LOOKED_AT])):
            listed.append(numbers)
        elif cells:
            captions.append(row.text.strip())
        if len(captions) > _MOST_CAPTIONS:
            return None
    if not listed:
        return None
    order = next(filter(None, map(_named_order, captions)), [0, 1, 2])
    down, across, tiles = np.array(listed).T[order]
    height, width = int(np.ptp(down)) + 1, int(np.ptp(across)) + 1
    places = (down - down.min()) * width + across - across.min()
    named = len(np.unique(places))
    if min(height, width) < _SHORTEST_SIDE or named < _NEARLY_ALL * max(height * width, len(places)):
        return None
    if not height * width == named == len(places):
        raise not_listed_once(height, width)
    note_ignored([line for line in captions if not _named_order(line)], reading)
    note = tr(
        "Took each line as one place, whose row is number {down} of the line and whose column is number {across}."
    )
    reading.note(note.format(down=order[0] + 1, across=order[1] + 1))
    return read_numbers(tiles[places.argsort()].reshape(height, width), reading)


def _three_numbers(cells: list[str]) -> list[int] | None:
    try:
        numbers = [*map(float, cells)] if len(cells) == _COLUMNS else []
    except ValueError:
        return None
    return [*map(int, numbers)] if all(each.is_integer() and abs(each) < _LARGEST for each in numbers) else None


def _named_order(heading: str) -> list[int] | None:
    """Which columns hold the row, the column and the number."""
    names = _CELL.findall(heading[:LOOKED_AT].casefold())
    places = [at for axis in (("y", "row"), ("x", "col", "column")) for at, name in enumerate(names) if name in axis]
    rest = [at for at in range(len(names)) if at not in places]
    return places + rest if len(places) == 2 and len(rest) == 1 else None
