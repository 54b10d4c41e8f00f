"""Micromouse mazes: `.maz` bytes, `.num` lines, and the doors that the sport takes for granted."""

import io
import re
from math import isqrt
from typing import Final

import numpy as np

from game.formats.cell_walls import EAST_BIT, NORTH_BIT, SOUTH_BIT, WEST_BIT, Walls, disputes, wall_tiles
from game.formats.doors import is_closed
from game.formats.source import Draft, LevelError, Reading, check_size
from game.language import tr
from game.maze.tiles import EXIT, WALL

_SIDES: Final = (16, 32)
_NUM_LINE: Final = r"[ \t]*+\d{1,4}+[ \t]++\d{1,4}+(?:[ \t]++[01]){4}[ \t]*+"


def read_maz(data: bytes, reading: Reading) -> Draft | None:
    """A byte a cell, by columns from the bottom left. Some programs keep flags in the upper four bits."""
    side = isqrt(len(data))
    if side not in _SIDES or side * side != len(data):
        return None
    walls = np.frombuffer(data, np.uint8).reshape(side, side).T[::-1] & np.uint8(15)
    outer = [walls[0] & NORTH_BIT, walls[-1] & SOUTH_BIT, walls[:, 0] & WEST_BIT, walls[:, -1] & EAST_BIT]
    agreed = sum(np.count_nonzero(disputed) for disputed in disputes(walls)) < side
    return _draft(walls, reading) if max(data) < 16 or (agreed and np.count_nonzero(outer) > 3 * side) else None


def read_num(text: str, start: int, reading: Reading) -> Draft | None:
    """A line `X Y N E S W` for each cell. A grid of six columns does not count its cells off in the first two."""
    if not re.compile(rf"\s*+(?:{_NUM_LINE}\n){{4}}").match(text, start):
        return None
    try:
        table = np.loadtxt(io.StringIO(text[start:]), np.int32, comments=None)
    except ValueError:
        return None
    if table.min() < 0 or table[:, 2:].max() > 1 or table[:, :2].max(axis=0).min() < 2:
        return None
    cols, rows = (table[:, :2].max(axis=0) + 1).tolist()
    check_size(2 * rows + 1, 2 * cols + 1)
    if len(table) != rows * cols or len(np.unique(table[:, 0] * rows + table[:, 1])) != len(table):
        raise LevelError(
            tr("the file does not list each of its {rows}x{cols} cells once", rows=rows, cols=cols),
            tr("Give each cell one line."),
        )
    walls = np.zeros((rows, cols), np.uint8)
    walls[rows - 1 - table[:, 1], table[:, 0]] = table[:, 2:] @ [NORTH_BIT, EAST_BIT, SOUTH_BIT, WEST_BIT]
    return _draft(walls, reading)


def _draft(walls: Walls, reading: Reading) -> Draft:
    if count := sum(np.count_nonzero(disputed) for disputed in disputes(walls)):
        reading.note(tr("Kept the walls that only one of their two cells lists: {count}.", count=count))
    draft = Draft(wall_tiles(walls))
    _mark_doors(draft, reading)
    return draft


def mark_if_micromouse(draft: Draft, posts: str, reading: Reading) -> None:
    """A closed drawing is one if its posts are `o`; or if it is a contest's size, with one room at its centre."""
    tiles, middle = draft.tiles, len(draft.tiles) // 2
    if not is_closed(tiles):
        return
    draft.micromouse = posts == "o"
    if tiles.shape[0] == tiles.shape[1] and middle in _SIDES and draft.start in (None, (len(tiles) - 2, 1)):
        has_room = np.count_nonzero(tiles[middle - 1 : middle + 2, middle - 1 : middle + 2] == WALL) == 1
        if draft.micromouse or has_room:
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
