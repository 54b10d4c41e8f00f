"""The native format's symbols, which are never guessed at."""

from collections.abc import Collection
from typing import Final

from game.formats.symbol_grid import START
from game.maze.tiles import FLOOR, SYMBOLS, WALL

NATIVE: Final = {symbol: tile for tile, symbol in SYMBOLS.items()} | {"S": START, " ": FLOOR}
NATIVE_SYMBOLS: Final = "".join(NATIVE)


def looks_native(symbols: Collection[str]) -> bool:
    """Whether a grid with no `format` line is native all the same."""
    return SYMBOLS[WALL] in symbols and all(symbol in NATIVE for symbol in symbols)
