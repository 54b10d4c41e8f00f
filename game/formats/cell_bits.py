"""Grids with a bit, or a letter, for each side of a cell. Programs differ on which is which, so the grid must show."""

from functools import partial
from itertools import permutations
from string import hexdigits
from typing import Final

import numpy as np

from game.formats.cell_walls import SIDE_BITS, Walls, count_disputes, lenient_tiles
from game.formats.source import Draft, Reading, check_size
from game.formats.symbol_grid import Codes, SymbolGrid
from game.language import tr

_NUMBERS: Final = {str(number): number for number in range(16)} | {digit: int(digit, 16) for digit in hexdigits}
_ALL_SIDES: Final = np.uint8(15)
_FEWEST_SYMBOLS: Final = 6  # Fewer could agree by chance.
_CELLS_TO_A_SLIP: Final = 20
_MOST_SHUT: Final = 0.15
_LEAST_BORDER: Final = 0.6
_TRIED: Final = 32


def read_cell_bits(grid: SymbolGrid, reading: Reading) -> Draft | None:
    """None unless some order of the bits has neighbours agree on the side between them, within a border."""
    options = reading.options
    if options.wall or options.floor or options.meanings or not (spelling := _spelling(grid)):
        return None
    bits, names = spelling
    numbers = np.zeros(grid.codes.shape, np.uint8)
    for code, number in bits.items():
        numbers += grid.where([code]).view(np.uint8) * np.uint8(number)
    corner = partial(_sides, numbers[:_TRIED, :_TRIED])
    order = min(permutations(SIDE_BITS.values()), key=lambda order: count_disputes(corner(order)))
    sides = _sides(numbers, order)
    if count_disputes(sides) > sides.size // _CELLS_TO_A_SLIP:
        return None
    if _is_enclosed(sides):
        walls = sides
        note = tr("Took the grid to list each cell's walls: north {north}, east {east}, south {south}, west {west}.")
    # A tile set may number its walls by their neighbours too, but then each tile of floor is a cell that is shut.
    elif _is_enclosed(walls := sides ^ _ALL_SIDES) and np.mean(sides == 0) < _MOST_SHUT:
        note = tr("Took the grid to list each cell's open sides: north {north}, east {east}, south {south}, west {west}.")
    else:
        return None
    check_size(2 * len(walls) + 1, 2 * walls.shape[1] + 1)
    reading.note(note.format(**dict(zip(("north", "east", "south", "west"), map(names.get, order), strict=True))))
    return Draft(lenient_tiles(walls, reading))


def _spelling(grid: SymbolGrid) -> tuple[dict[int, int], dict[int, str]] | None:
    """The bits of each symbol, and the name of each bit. The symbols are 0 to 15, or else such as `NE` and `NSW`."""
    names = {code: symbol.name.strip() for code, symbol in grid.symbols.items()}
    if len(names) < _FEWEST_SYMBOLS or min(grid.codes.shape) < 3:
        return None
    if set(names.values()) <= set(_NUMBERS):
        return {code: _NUMBERS[name] for code, name in names.items()}, {bit: str(bit) for bit in SIDE_BITS.values()}
    if len(letters := sorted(set("".join(names.values())))) != len(SIDE_BITS):
        return None
    named = dict(zip(SIDE_BITS.values(), letters, strict=True))
    return {code: sum(bit for bit in named if named[bit] in name) for code, name in names.items()}, named


def _sides(numbers: Codes, order: tuple[int, ...]) -> Walls:
    """With the game's own bits, given the file's for north, east, south and west."""
    pairs = list(zip(order, SIDE_BITS.values(), strict=True))
    return np.array([sum(ours for theirs, ours in pairs if n & theirs) for n in range(16)], np.uint8)[numbers]


def _is_enclosed(walls: Walls) -> bool:
    edges = walls[0], walls[:, -1], walls[-1], walls[:, 0]
    return all(np.mean(edge & bit > 0) > _LEAST_BORDER for edge, bit in zip(edges, SIDE_BITS.values(), strict=True))
