"""A grid of symbols whose meanings are still open: characters, colours or a Tiled map's tiles."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import Position, Tiles
from game.maze.tiles import EXIT, FLOOR, SYMBOLS, TILE_KINDS

# Two meanings beside the kinds of tile.
START: Final = -1
BOTH_DOORS: Final = -2
"""The meaning of a symbol that appears twice: once for the start, and once for the exit."""

MEANINGS: Final = {TILE_KINDS[tile].name: tile for tile in SYMBOLS} | {"start": START, "doors": BOTH_DOORS}
MEANING_NAMES: Final = {meaning: name for name, meaning in MEANINGS.items()}

Codes = NDArray[np.unsignedinteger[Any]]
Mask = NDArray[np.bool_]
Legend = dict[int, int]
"""A meaning for each symbol's code."""

PIECE: Final = 2**17
"""Characters or tiles that NumPy takes at a time: few enough to stay in the cache, and to need no fresh memory."""
_FEW: Final = 16


class Prior(NamedTuple):
    """What a symbol usually means, before the grid is looked at. The numbers are points of `wall_or_floor.py`."""

    wall: float = 0
    """Below zero for a usual floor."""
    start: float = 0
    exit: float = 0
    tile: int = FLOOR
    """What it is when it is neither wall nor door."""
    item: bool = False
    """Whether people scatter it about as a thing to find."""
    mark: bool = True
    """Whether it could be a door if it appears once. A stray grey pixel could not."""
    trail: bool = False
    """Whether people draw a route with it."""
    senses: tuple[int, ...] = ()
    """Its usual meaning, then others that need no question. Empty unless all the grid's symbols are well known."""


class Symbol(NamedTuple):
    name: str
    tiles: int
    """How many it covers."""
    prior: Prior


@dataclass
class SymbolGrid:
    codes: Codes
    symbols: dict[int, Symbol]
    """By code, commonest first. A code that is left out is floor."""
    pictured: bool = False
    """A picture's symbols are colours, and it may well have a margin."""

    def where(self, codes: list[int]) -> Mask:
        return among(self.codes, codes)

    def places(self, codes: list[int], most: int) -> list[Position]:
        """Where any of `codes` first stand, in reading order."""
        found: list[Position] = []
        flat = self.codes.ravel()
        for piece in _pieces(flat.size if codes else 0):
            indices = among(flat[piece], codes).nonzero()[0][: most - len(found)]
            found += [divmod(piece.start + index, self.codes.shape[1]) for index in indices.tolist()]
            if len(found) == most:
                break
        return found

    def paint(self, legend: Legend) -> Tiles:
        """The tiles, with floor for the start, and an exit for each of both doors."""
        flat, tiles = self.codes.ravel(), np.zeros(self.codes.size, np.uint8)
        for meaning in set(legend.values()) - {FLOOR, START}:
            codes = [code for code in legend if legend[code] == meaning]
            tile = np.uint8(EXIT if meaning == BOTH_DOORS else meaning)
            for piece in _pieces(flat.size):
                tiles[piece] += among(flat[piece], codes).view(np.uint8) * tile
        return tiles.reshape(self.codes.shape)


def _pieces(size: int) -> list[slice]:
    return [slice(start, start + PIECE) for start in range(0, size, PIECE)]


def among(codes: Codes, wanted: list[int]) -> Mask:
    if not 0 < len(wanted) <= _FEW:
        return np.isin(codes, wanted)
    found: Mask = codes == wanted[0]
    for code in wanted[1:]:
        found |= codes == code
    return found


def count_codes(codes: Codes) -> Counter[int]:
    """How often each code appears. The common codes are counted by comparison, which is far faster than sorting."""
    flat = codes.ravel()
    common = [code for code, _ in Counter(flat[:: len(flat) // 499 | 1].tolist()).most_common(6)]
    counts = Counter(dict.fromkeys(common, 0))
    rare = []
    for piece in (flat[span] for span in _pieces(flat.size)):
        found = {code: int(np.count_nonzero(piece == code)) for code in common}
        counts.update(found)
        if sum(found.values()) < len(piece):
            rare.append(piece[~among(piece, common)])
    if rare:
        values, tally = np.unique(np.concatenate(rare), return_counts=True)
        counts.update(dict(zip(values.tolist(), tally.tolist(), strict=True)))
    return counts
