"""Mazes with a hex digit for each cell, whose bits are its four walls."""

import re
from itertools import takewhile
from typing import Final

import numpy as np

from game.formats.cells.wall_lists import (
    EAST_BIT,
    NORTH_BIT,
    SOUTH_BIT,
    WEST_BIT,
    Walls,
    count_disputes,
    tiles_from_cells,
)
from game.formats.rows_of_text import TextRow
from game.formats.source import Draft, LevelError, Reading, check_size, note_ignored
from game.formats.text.captions import numbers_in
from game.language import tr
from game.maze.grid import MAX_SIDE, Position
from game.maze.tiles import EXIT

_HEX_DIGITS: Final = "0123456789abcdefABCDEF"


def read_hex(rows: list[TextRow], reading: Reading) -> Draft | None:
    """None unless the digits close the maze's border, which a grid of tiles written in digits does not do."""
    top = next((index for index, row in enumerate(rows[:5]) if _is_hex(row) and not _is_size(rows, index)), None)
    if top is None:
        return None
    grid = list(takewhile(_is_hex, rows[top:]))
    lines = [row.text.strip() for row in grid]
    below = [row for row in rows[top + len(grid) :] if row.text.strip()]
    places = list(takewhile(lambda row: len(numbers_in(row.text)) == 2, below[:2]))
    sides = {
        NORTH_BIT: lines[0],
        SOUTH_BIT: lines[-1],
        WEST_BIT: [s[0] for s in lines],
        EAST_BIT: [s[-1] for s in lines],
    }
    closed = [bool(int(digit, 16) & bit) for bit, side in sides.items() for digit in side[:MAX_SIDE]]
    if 3 * sum(closed) < 2 * len(closed) or not (
        places or len({digit for side in sides.values() for digit in side}) > 2
    ):
        return None
    check_size(2 * len(lines) + 1, 2 * len(lines[0]) + 1)
    for row, line in zip(grid, lines, strict=True):
        if len(line) != len(lines[0]):
            cause = tr("this row has {count} cells, where the first has {usual}", count=len(line), usual=len(lines[0]))
            raise LevelError(cause, tr("Make every row the same length."), row.end)
    values = bytes.maketrans(_HEX_DIGITS.encode(), bytes(int(digit, 16) for digit in _HEX_DIGITS))
    walls = np.frombuffer("".join(lines).encode().translate(values), np.uint8).reshape(len(lines), -1)
    if not places and count_disputes(walls) > walls.size // 20 + (len(lines) > 2):
        return None  # Tiles, in symbols that happen to be hex digits.
    if below and below[0].at == grid[-1].at + len(grid[-1].text) + 1 and not places:
        at = below[0].at + len(below[0].text) - len(below[0].text.lstrip(_HEX_DIGITS + " "))
        raise LevelError(tr("this is not a hex digit"), tr("Give each cell one of 0-9 and A-F."), at)
    draft = Draft(tiles_from_cells(walls, lambda row, col: grid[row].end - len(lines[0]) + col))
    doors = [_tile_at(place, walls) for place in places]
    draft.start = doors[0] if doors else None
    for door in doors[1:]:
        draft.tiles[door] = EXIT
    extra = [row.text.strip() for row in rows[:top] + below[len(places) :]]
    note_ignored([line for line in extra if line.strip("NESW")], reading)
    return draft


def _is_hex(row: TextRow) -> bool:
    return bool(re.fullmatch(r"\s*+[0-9A-Fa-f]++\s*+", row.text))


def _is_size(rows: list[TextRow], index: int) -> bool:
    line, *following = (row.text.strip() for row in rows[index : index + 2])
    return line.isdecimal() and any(
        len(line) != len(after) and len(line) <= 4 and len(after) > 4 for after in following
    )


def _tile_at(place: TextRow, walls: Walls) -> Position:
    x, y = numbers_in(place.text)
    if y >= len(walls) or x >= walls.shape[1]:
        remedy = tr(
            "Give x from 0 to {last_x}, then y from 0 to {last_y}.", last_x=walls.shape[1] - 1, last_y=len(walls) - 1
        )
        raise LevelError(tr("cell {x},{y} is outside the maze", x=x, y=y), remedy, place.at)
    return 2 * y + 1, 2 * x + 1
