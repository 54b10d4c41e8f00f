"""The native format's symbols, which are never guessed at."""

from collections.abc import Collection
from typing import Final

from game.formats.symbol_grid import START
from game.maze.tiles import FLOOR, SYMBOLS, TILE_KINDS, WALL

NEWEST_LEVEL_FORMAT: Final = max(kind.format for kind in TILE_KINDS)


def native_legend(version: int) -> dict[str, int]:
    """The later symbols mean other things in other people's files, so they count only under a `format` line."""
    tiles = {symbol: tile for tile, symbol in SYMBOLS.items() if TILE_KINDS[tile].format <= version}
    return tiles | {"S": START, " ": FLOOR}


NATIVE_SYMBOLS: Final = "".join(native_legend(1))


def looks_native(symbols: Collection[str]) -> bool:
    """Whether a grid with no `format` line is native all the same."""
    return SYMBOLS[WALL] in symbols and set(symbols) <= set(NATIVE_SYMBOLS)
