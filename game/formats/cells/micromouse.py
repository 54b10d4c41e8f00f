"""Micromouse mazes: `.maz` bytes, `.num` lines, and the doors that the sport takes for granted."""

import re
from math import isqrt
from typing import Final

import numpy as np

from game.formats.cells.wall_lists import (
    EAST_BIT,
    NORTH_BIT,
    SOUTH_BIT,
    WEST_BIT,
    Walls,
    count_disputes,
    lenient_tiles,
    listed_walls,
    six_columns,
    wall_tiles,
)
from game.formats.guessing.doors import is_closed
from game.formats.source import Draft, LevelError, Reading
from game.formats.symbol_grid import Codes
from game.language import tr
from game.maze.tiles import EXIT, WALL

_SIDES: Final = (16, 32)
_SHORTEST_SIDE: Final = 3
_NUM_LINE: Final = r"[ \t]*+\d{1,4}+[ \t]++\d{1,4}+(?:[ \t]++[01]){4}[ \t]*+"


def read_maz(data: bytes, reading: Reading) -> Draft | None:
    """Read a file with a byte for each cell, column by column from the bottom left. The upper four bits are ignored."""
    side = isqrt(len(data))
    if side not in _SIDES or side * side != len(data):
        return None
    walls = np.frombuffer(data, np.uint8).reshape(side, side).T[::-1] & np.uint8(15)
    outer = [walls[0] & NORTH_BIT, walls[-1] & SOUTH_BIT, walls[:, 0] & WEST_BIT, walls[:, -1] & EAST_BIT]
    agreed = count_disputes(walls) < side
    return _draft(walls, reading) if max(data) < 16 or (agreed and np.count_nonzero(outer) > 3 * side) else None


def read_num(text: str, start: int, reading: Reading) -> Draft | None:
    """Read a file with a line `X Y N E S W` for each cell. None if it is only a grid of tiles six columns wide."""
    if not re.compile(rf"\s*+{_NUM_LINE}\n{_NUM_LINE}(?:\n|$)").match(text, start):
        return None
    if (table := six_columns(text, start, "")) is None:
        return None
    across, up, *sides = table
    try:
        walls = listed_walls(up, across, dict(zip("NESW", sides, strict=True)))[::-1]
    except LevelError:
        if _counts_cells(table):
            raise
        return None
    if not _counts_cells(table) and (count_disputes(walls) or not is_closed(wall_tiles(walls))):
        return None
    return _draft(walls, reading)


def _counts_cells(table: Codes) -> bool:
    """Whether the first two columns hold numbers so high that they must be coordinates, and not tiles."""
    return all(np.count_nonzero(axis > 1) >= _SHORTEST_SIDE for axis in table[:2])


def _draft(walls: Walls, reading: Reading) -> Draft:
    draft = Draft(lenient_tiles(walls, reading))
    _mark_doors(draft, reading)
    return draft


def mark_if_micromouse(draft: Draft, posts: str, reading: Reading) -> None:
    """Mark a closed drawing as a micromouse maze. One of a contest's size may also get a contest's start and goal."""
    tiles, middle = draft.tiles, len(draft.tiles) // 2
    draft.micromouse = is_closed(tiles)
    is_contest_size = tiles.shape[0] == tiles.shape[1] and middle in _SIDES
    if draft.micromouse and is_contest_size and draft.start in (None, (len(tiles) - 2, 1)):
        has_room = np.count_nonzero(tiles[middle - 1 : middle + 2, middle - 1 : middle + 2] == WALL) == 1
        if posts == "o" or has_room:
            _mark_doors(draft, reading)


def _mark_doors(draft: Draft, reading: Reading) -> None:
    draft.micromouse = True
    rows, cols = draft.tiles.shape
    if not (draft.tiles == EXIT).any():
        down, across = ([side // 2] if side // 2 % 2 else [side // 2 - 1, side // 2 + 1] for side in (rows, cols))
        draft.tiles[np.ix_(down, across)] = EXIT
        reading.note(tr("Took the centre cells as the goal, as in a micromouse contest."))
    if not draft.start:
        draft.start = rows - 2, 1
        reading.note(tr("Took the bottom left cell as the start, as in a micromouse contest."))
