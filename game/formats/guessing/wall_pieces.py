"""Grids in which a tile set numbers a piece of wall for each way that it can turn: all but the floor is wall."""

from collections import Counter
from typing import Final

import numpy as np

from game.formats.guessing.door_symbols import door_legends, is_usual_door
from game.formats.guessing.maze_likeness import Likeness, beside, rim
from game.formats.symbol_grid import Legend, SymbolGrid
from game.maze.tiles import FLOOR, WALL

_FEWEST_PIECES: Final = 7  # Floor, level and upright walls, and four corners.
_MOST_MARKS: Final = 4
_NEARLY_ALL: Final = 0.9
_MOST_LONE: Final = 0.01


def pieces_legend(grid: SymbolGrid, told: Legend) -> Legend | None:
    """None unless the grid is of many numbers, of which several line its border. The floor is the commonest."""
    free = {code: symbol for code, symbol in grid.symbols.items() if code not in told}
    numbers = {code: symbol.name for code, symbol in free.items() if symbol.name.lstrip("-").isdecimal()}
    marks = {code: symbol for code, symbol in free.items() if code not in numbers}
    if len(numbers) < _FEWEST_PIECES or sum(mark.tiles for mark in marks.values()) > _MOST_MARKS:
        return None
    is_floor_told = FLOOR in told.values()
    floors = [] if is_floor_told else list(numbers)[:1]
    # Tiled's CSV export has -1 for no tile, and then 0 is a tile like any other.
    if [numbers[code] for code in floors] != ["-1"]:
        floors += [code for code, name in numbers.items() if name == "0"]
    border = Counter(rim(grid.codes).tolist())
    # A lone 2 or 3 could be a piece of wall, so it is a door only once the user has named the floor.
    doors = {code: symbol for code, symbol in (free if is_floor_told else marks).items() if is_usual_door(symbol)}
    legend = {code: FLOOR if code in (*floors, *marks) else WALL for code in free} | told
    legend |= door_legends(doors, set(border), told)[0]
    return legend if sum(border[code] > _MOST_MARKS for code in legend if legend[code] == WALL) > 1 else None


def leaves_no_doubt(grid: SymbolGrid, walls: list[int], looks: Likeness) -> bool:
    """Whether all the pieces are surely wall. A lone one could be an item, and one that fills an area a floor."""
    has_others = len(walls) + 1 < len(grid.symbols) or any(map(is_usual_door, grid.symbols.values()))
    if has_others or min(looks.closed, looks.connected) <= _NEARLY_ALL:
        return False
    codes, is_wall = grid.codes, grid.where(walls)
    corner = codes[1:, 1:]
    fills = is_wall[1:, 1:] & (corner == codes[1:, :-1]) & (corner == codes[:-1, 1:]) & (corner == codes[:-1, :-1])
    lone = np.count_nonzero(is_wall > beside(is_wall))
    return not fills.any() and bool(lone <= _MOST_LONE * np.count_nonzero(is_wall))
