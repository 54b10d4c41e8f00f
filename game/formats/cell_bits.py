"""Grids of the numbers 0 to 15, with a bit for each side of a cell. Programs differ on which, so the grid must show."""

from itertools import permutations
from typing import Final

import numpy as np

from game.formats.cell_walls import SIDE_BITS, Walls, disputes, wall_tiles
from game.formats.source import Draft, Reading, check_size
from game.formats.symbol_grid import Codes, SymbolGrid
from game.language import tr

_NUMBERS: Final = {str(number): number for number in range(16)}
_FEWEST_SYMBOLS: Final = 6  # Fewer could agree by chance.
_MOST_SHUT: Final = 0.15
_TRIED: Final = 32


def read_cell_bits(grid: SymbolGrid, reading: Reading) -> Draft | None:
    """None unless some order of the bits has all neighbours agree on the side between them, within a border."""
    names = {code: symbol.name for code, symbol in grid.symbols.items()}
    told = reading.options.wall or reading.options.floor or reading.options.meanings
    if told or len(names) < _FEWEST_SYMBOLS or min(grid.codes.shape) < 3 or not set(names.values()) <= set(_NUMBERS):
        return None
    numbers = np.zeros(grid.codes.shape, np.uint8)
    for code, name in names.items():
        numbers += grid.where([code]).view(np.uint8) * np.uint8(_NUMBERS[name])
    for order in permutations(SIDE_BITS.values()):
        if _agree(_sides(numbers[:_TRIED, :_TRIED], order)) and _agree(sides := _sides(numbers, order)):
            break
    else:
        return None
    for walls, note in (
        (sides, tr("Took each number as a cell's walls: north {north}, east {east}, south {south}, west {west}.")),
        (
            sides ^ np.uint8(15),
            tr("Took each number as a cell's open sides: north {north}, east {east}, south {south}, west {west}."),
        ),
    ):
        if _is_enclosed(walls):
            check_size(2 * len(walls) + 1, 2 * walls.shape[1] + 1)
            reading.note(note.format(**dict(zip(("north", "east", "south", "west"), order, strict=True))))
            return Draft(wall_tiles(walls))
    return None


def _sides(numbers: Codes, order: tuple[int, ...]) -> Walls:
    """With the game's own bits, given the file's for north, east, south and west."""
    pairs = list(zip(order, SIDE_BITS.values(), strict=True))
    return np.array([sum(ours for theirs, ours in pairs if n & theirs) for n in range(16)], np.uint8)[numbers]


def _agree(sides: Walls) -> bool:
    return not any(disputed.any() for disputed in disputes(sides))


def _is_enclosed(walls: Walls) -> bool:
    """A tile set may number its walls by their neighbours too, but then each floor tile is a cell that is shut."""
    if np.mean(walls == 15) > _MOST_SHUT:
        return False
    edges = walls[0], walls[:, -1], walls[-1], walls[:, 0]
    return all(np.mean(edge & bit > 0) > 0.6 for edge, bit in zip(edges, SIDE_BITS.values(), strict=True))
