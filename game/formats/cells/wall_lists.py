"""From each cell's four walls to tiles, and the `cell,E,W,N,S` table that lists them."""

import re
from collections.abc import Callable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.formats.guessing.doors import is_closed
from game.formats.rows_of_text import whole_numbers
from game.formats.source import Draft, LevelError, Reading, check_size, note_ignored
from game.formats.symbol_grid import Codes, Mask
from game.language import tr
from game.maze.grid import Tiles
from game.maze.tiles import EXIT, WALL

NORTH_BIT, EAST_BIT, SOUTH_BIT, WEST_BIT = 1, 2, 4, 8
SIDE_BITS: Final = {"N": NORTH_BIT, "E": EAST_BIT, "S": SOUTH_BIT, "W": WEST_BIT}
_TABLE_HEAD: Final = r"(?im)^\s*+\"?\s*+cell\W{1,9}([EWNS])\W{1,3}([EWNS])\W{1,3}([EWNS])\W{1,3}([EWNS])\W??\n"
_PUNCTUATION: Final = ',"();'
_LONGEST_PREAMBLE: Final = 2000

Walls = NDArray[np.uint8]


def read_cell_table(text: str, start: int, reading: Reading) -> Draft | None:
    """Lines such as `"(1, 1)",0,1,0,1`: a cell's row and column from 1, then 1 for each side that is open."""
    if not (head := re.compile(_TABLE_HEAD).search(text, start, start + _LONGEST_PREAMBLE)):
        return None
    reading.names_its_format = True
    note_ignored([title for line in text[start : head.start()].split("\n") if (title := line.strip(" \t,;"))], reading)
    if (table := six_columns(text, head.end(), _PUNCTUATION)) is None:
        raise _bad_line(text, head.end())
    if not table.size:
        return None
    down, across = (axis - axis.min() for axis in table[:2])
    walls = listed_walls(down, across, dict(zip(map(str.upper, head.groups()), 1 - table[2:], strict=True)))
    rows, cols = walls.shape
    draft = Draft(tiles_from_cells(walls, lambda row, col: None))
    if is_closed(draft.tiles) and walls.size > 1:
        draft.start, draft.tiles[1, 1] = (2 * rows - 1, 2 * cols - 1), EXIT
        reading.note(tr("Took the bottom right cell as the start and the top left as the exit, as pyamaze does."))
    return draft


def six_columns(text: str, start: int, between: str) -> Codes | None:
    """The columns of a table whose lines give a cell's place and then a 0 or 1 for each side. None for any other."""
    try:
        table = whole_numbers(text[start:], between).reshape(-1, 6).T
    except ValueError:
        return None
    return table if table[2:].max(initial=0) <= 1 else None


def listed_walls(down: Codes, across: Codes, sides: dict[str, Codes]) -> Walls:
    """`sides` has, for each of N, E, S and W, a 1 for each cell that has that wall."""
    rows, cols = int(down.max()) + 1, int(across.max()) + 1
    check_size(2 * rows + 1, 2 * cols + 1)
    unlisted = 255
    walls = np.full((rows, cols), unlisted, np.uint8)
    walls.ravel()[down.astype(np.uint32) * cols + across] = sum(side * SIDE_BITS[name] for name, side in sides.items())
    if len(down) != walls.size or unlisted in walls:
        raise not_listed_once(rows, cols)
    return walls


def not_listed_once(rows: int, cols: int) -> LevelError:
    cause = tr("the table does not list each of its {rows}x{cols} cells once", rows=rows, cols=cols)
    return LevelError(cause, tr("Give each cell one line."))


def _bad_line(text: str, start: int) -> LevelError:
    gap = f"[{_PUNCTUATION} \t]"
    bad = re.compile(rf"(?am)^(?!{gap}*+(?:(?:\d{{1,9}}+{gap}++){{2}}(?:[01](?:{gap}++|$)){{4}})?$)").search(
        text, start
    )
    remedy = tr('Write it as "(1, 1)",0,1,0,1.')
    return LevelError(tr("this is not a cell and its four sides"), remedy, bad.start() if bad else start)


def disputes(walls: Walls) -> tuple[Mask, Mask]:
    """The cells that disagree with the one east of them about the wall between, and with the one south."""
    north, east, south, west = _sides(walls)
    return east[:, :-1] != west[:, 1:], south[:-1] != north[1:]


def count_disputes(walls: Walls) -> int:
    return sum(int(np.count_nonzero(disputed)) for disputed in disputes(walls))


def _sides(walls: Walls) -> list[Mask]:
    return [walls & bit > 0 for bit in (NORTH_BIT, EAST_BIT, SOUTH_BIT, WEST_BIT)]


def tiles_from_cells(walls: Walls, locate: Callable[[int, int], int | None]) -> Tiles:
    causes = (
        tr("the cell at row {row}, column {col} and the one east of it disagree about the wall between them"),
        tr("the cell at row {row}, column {col} and the one south of it disagree about the wall between them"),
    )
    for cause, disputed in zip(causes, disputes(walls), strict=True):
        if disputed.any():
            row, col = divmod(int(disputed.argmax()), disputed.shape[1])
            remedy = tr("Give the wall to both cells or to neither.")
            raise LevelError(cause.format(row=row, col=col), remedy, locate(row, col))
    return wall_tiles(walls)


def lenient_tiles(walls: Walls, reading: Reading) -> Tiles:
    if count := count_disputes(walls):
        reading.note(tr("Kept the walls that only one of their two cells lists: {count}.", count=count))
    return wall_tiles(walls)


def wall_tiles(walls: Walls) -> Tiles:
    """A tile for each cell, side and post. A side is wall if either of its cells says so."""
    north, east, south, west = _sides(walls)
    tiles = np.zeros((2 * len(walls) + 1, 2 * walls.shape[1] + 1), np.uint8)
    tiles[::2, ::2] = WALL
    north[1:] |= south[:-1]
    west[:, 1:] |= east[:, :-1]
    tiles[:-1:2, 1::2], tiles[1::2, :-1:2] = north, west
    tiles[-1, 1::2], tiles[1::2, -1] = south[-1], east[:, -1]
    return tiles
