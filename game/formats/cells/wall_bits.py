"""Grids with a bit, or a letter, for each side of a cell. Programs differ on which is which, so the grid must show."""

from functools import partial
from itertools import permutations
from string import hexdigits
from typing import Final

import numpy as np

from game.formats.cells.wall_lists import (
    EAST_BIT,
    NORTH_BIT,
    SIDE_BITS,
    SOUTH_BIT,
    WEST_BIT,
    Walls,
    count_disputes,
    lenient_tiles,
    wall_tiles,
)
from game.formats.guessing.maze_likeness import is_one_floor
from game.formats.source import Draft, Reading, check_size
from game.formats.symbol_grid import Codes, SymbolGrid
from game.language import tr

_NUMBERS: Final = {str(number): number for number in range(16)} | {digit: int(digit, 16) for digit in hexdigits}
_ONE_BIT: Final = frozenset("1248")
_ALL_SIDES: Final = np.uint8(15)
_FEWEST_SYMBOLS: Final = 6  # Fewer could agree by chance.
_CELLS_TO_A_SLIP: Final = 20
_MOST_SHUT: Final = 0.15
_LEAST_BORDER: Final = 0.6
_TRIED: Final = 32
_WALLS_NOTE: Final = tr(
    "Took the grid to list each cell's walls: north {north}, east {east}, south {south}, west {west}."
)
_OPEN_NOTE: Final = tr(
    "Took the grid to list each cell's open sides: north {north}, east {east}, south {south}, west {west}."
)

_Layout = tuple[tuple[int, ...], Walls, str]
"""The file's bits for north, east, south and west; the walls that they give; and the note that says so."""


def read_cell_bits(grid: SymbolGrid, reading: Reading) -> Draft | None:
    """None unless some order of the bits makes a maze of the cells."""
    options = reading.options
    if options.wall or options.floor or options.meanings or not (spelling := _spelling(grid)):
        return None
    bits, names = spelling
    numbers = np.zeros(grid.codes.shape, np.uint8)
    for code, number in bits.items():
        numbers += grid.where([code]).view(np.uint8) * np.uint8(number)
    if [*names.values()] == [*SIDE_BITS]:
        layout = _by_compass(numbers)
    else:
        layout = _on_both_sides(numbers) if len(bits) >= _FEWEST_SYMBOLS else None
    if not (layout := layout or _on_one_side(numbers)):
        return None
    order, walls, note = layout
    reading.guessed_walls = True
    check_size(2 * len(walls) + 1, 2 * walls.shape[1] + 1)
    reading.note(note.format(**dict(zip(("north", "east", "south", "west"), map(names.get, order), strict=True))))
    return Draft(lenient_tiles(walls, reading))


def _by_compass(sides: Walls) -> _Layout | None:
    """Read letters such as NE as sides. They are walls if they cover most of the border, and otherwise openings."""
    if count_disputes(sides) > sides.size // _CELLS_TO_A_SLIP:
        return None
    order = tuple(SIDE_BITS.values())
    are_walls = np.concatenate([edge & bit > 0 for edge, bit in zip(_edges(sides), order, strict=True)]).mean() > 0.5
    return (order, sides, _WALLS_NOTE) if are_walls else (order, sides ^ _ALL_SIDES, _OPEN_NOTE)


def _on_both_sides(numbers: Codes) -> _Layout | None:
    """The order of the bits in which neighbouring cells agree on the side between them, and the border is closed."""
    corner = partial(_sides, numbers[:_TRIED, :_TRIED])
    order = min(permutations(SIDE_BITS.values()), key=lambda order: count_disputes(corner(order)))
    sides = _sides(numbers, order)
    if count_disputes(sides) > sides.size // _CELLS_TO_A_SLIP:
        return None
    if _is_enclosed(sides):
        return order, sides, _WALLS_NOTE
    # A tile set may number its walls by their neighbours too, but then each tile of floor is a cell that is shut.
    if _is_enclosed(walls := sides ^ _ALL_SIDES) and np.mean(sides == 0) < _MOST_SHUT:
        return order, walls, _OPEN_NOTE
    return None


def _on_one_side(numbers: Codes) -> _Layout | None:
    """For a grid that lists each opening by only one of its cells: the order of bits that joins all cells inside it."""
    edges = [np.bitwise_or.reduce(edge) for edge in _edges(numbers)]
    for order in permutations(SIDE_BITS.values()):
        if any(bit & listed for bit, listed in zip(order, edges, strict=True)):
            continue
        ways = _sides(numbers, order)
        ways[1:] |= (ways[:-1] & SOUTH_BIT > 0) * np.uint8(NORTH_BIT)
        ways[:-1] |= (ways[1:] & NORTH_BIT > 0) * np.uint8(SOUTH_BIT)
        ways[:, 1:] |= (ways[:, :-1] & EAST_BIT > 0) * np.uint8(WEST_BIT)
        ways[:, :-1] |= (ways[:, 1:] & WEST_BIT > 0) * np.uint8(EAST_BIT)
        if ways.all() and is_one_floor(wall_tiles(walls := (ways ^ _ALL_SIDES).astype(np.uint8)).view(bool)):
            return order, walls, _OPEN_NOTE
    return None


def _spelling(grid: SymbolGrid) -> tuple[dict[int, int], dict[int, str]] | None:
    """The bits of each symbol, and the name of each bit. The symbols are 0 to 15, or else such as `NE` and `NSW`."""
    names = {code: symbol.name.strip() for code, symbol in grid.symbols.items()}
    is_varied = len(names) >= _FEWEST_SYMBOLS and min(grid.codes.shape) > 2
    if set(names.values()) <= set(_NUMBERS):
        if not is_varied and (len(_ONE_BIT.intersection(names.values())) < 3 or min(grid.codes.shape) < 3):
            return None
        return {code: _NUMBERS[name] for code, name in names.items()}, {bit: str(bit) for bit in SIDE_BITS.values()}
    letters = sorted(set("".join(names.values())))
    if set(letters) <= set(SIDE_BITS) and any(len(name) > 1 for name in names.values()):
        letters = list(SIDE_BITS)
    elif not is_varied or len(letters) != len(SIDE_BITS):
        return None
    named = dict(zip(SIDE_BITS.values(), letters, strict=True))
    return {code: sum(bit for bit in named if named[bit] in name) for code, name in names.items()}, named


def _sides(numbers: Codes, order: tuple[int, ...]) -> Walls:
    """With the game's own bits, given the file's for north, east, south and west."""
    pairs = list(zip(order, SIDE_BITS.values(), strict=True))
    return np.array([sum(ours for theirs, ours in pairs if n & theirs) for n in range(16)], np.uint8)[numbers]


def _is_enclosed(walls: Walls) -> bool:
    sides = zip(_edges(walls), SIDE_BITS.values(), strict=True)
    return all(np.mean(edge & bit > 0) > _LEAST_BORDER for edge, bit in sides)


def _edges(cells: Codes) -> list[Codes]:
    """North, east, south and west."""
    return [cells[0], cells[:, -1], cells[-1], cells[:, 0]]
