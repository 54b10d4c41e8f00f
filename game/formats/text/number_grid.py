"""A grid of numbers, from a table or from a NumPy file."""

import numpy as np
from numpy.typing import NDArray

from game.formats.cells.wall_bits import read_cell_bits
from game.formats.guessing.meanings import choose_legend, draw_up
from game.formats.guessing.usual_symbols import prior_of
from game.formats.source import Draft, Reading
from game.formats.symbol_grid import Symbol, SymbolGrid, count_codes
from game.formats.text.tokens import MAX_WORDS, many_values


def read_numbers(numbers: NDArray[np.generic], reading: Reading) -> Draft:
    codes = numbers.view(f"u{numbers.itemsize}")
    if len(counts := count_codes(codes)) > MAX_WORDS:
        raise many_values()
    names = {code: _name(codes.dtype.type(code).view(numbers.dtype).item()) for code, _ in counts.most_common()}
    company = set(names.values())
    grid = SymbolGrid(
        codes, {code: Symbol(name, counts[code], prior_of(name, company)) for code, name in names.items()}
    )
    return read_cell_bits(grid, reading) or draw_up(grid, choose_legend(grid, reading).legend, reading)


def _name(number: float) -> str:
    return str(int(number) if float(number).is_integer() else number)
