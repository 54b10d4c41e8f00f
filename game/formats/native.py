"""The native format's symbols, which are never guessed at."""

from collections.abc import Collection
from typing import Final

from game.formats.symbol_grid import START
from game.maze.tiles import FLOOR, FORMAT_1_SYMBOLS, SYMBOLS, WALL

NATIVE: Final = {symbol: tile for tile, symbol in FORMAT_1_SYMBOLS.items()} | {"S": START, " ": FLOOR}
NATIVE_2: Final = NATIVE | {symbol: tile for tile, symbol in SYMBOLS.items()}
"""Its further symbols mean other things in other people's files, so they count only under `format: 2`."""
NATIVE_SYMBOLS: Final = "".join(NATIVE)


def looks_native(symbols: Collection[str]) -> bool:
    """Whether a grid with no `format` line is native all the same."""
    return SYMBOLS[WALL] in symbols and all(symbol in NATIVE for symbol in symbols)
