"""Finding the tiles in a picture from where its edges fall."""

from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.formats.source import Reading

Mask = NDArray[np.bool_]
Shades = NDArray[np.uint8]
Places = NDArray[np.intp]

_ON_LATTICE: Final = 0.7
"""The least share of the edges that must lie between tiles. Specks make the rest."""
_MOST_SPECKS: Final = 0.06
_LARGEST_TILE: Final = 1000


def find_tiles(dark: Mask, shades: Shades, reading: Reading) -> tuple[Mask, Shades]:
    """Each tile's darkness, and the shade at its centre, without the light margin."""
    edges = _edges(dark), _edges(dark.T)
    found = (
        _between_lines(dark, edges, reading) or _in_squares(dark, edges, reading) or _stretched(dark, edges, reading)
    )
    if found:
        dark, centres = found
        shades = shades[np.ix_(*centres)]
    rows, cols = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    if not len(rows):
        return dark, shades
    inside = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    if dark[inside].shape != dark.shape:
        reading.ignore("the margin around the walls.")
    return dark[inside], shades[inside]


Found = tuple[Mask, list[Places]] | None
"""The tiles, and the pixel rows and columns of their centres."""


def _edges(dark: Mask) -> Places:
    """For each boundary between rows of pixels, the outer two included, how many pixels change across it."""
    changes = (dark[1:] != dark[:-1]).view(np.uint8).sum(axis=1, dtype=np.uint32)
    return np.concatenate([[np.count_nonzero(dark[0])], changes, [np.count_nonzero(dark[-1])]]).astype(np.intp)


def _in_squares(dark: Mask, edges: tuple[Places, Places], reading: Reading) -> Found:
    """Tiles of a whole number of pixels: the largest size that explains the picture, but for specks."""
    for size in range(min(_LARGEST_TILE, *map(_widest_spacing, edges), min(dark.shape) // 2), 1, -1):
        phases = [np.bincount(np.arange(len(weights)) % size, weights) for weights in edges]
        if any(phase.max() < _ON_LATTICE * phase.sum() for phase in phases):
            continue
        top, left = (int(phase.argmax()) for phase in phases)
        rows, cols = (len(dark) - top) // size, (dark.shape[1] - left) // size
        bands = dark[top : top + rows * size, left : left + cols * size].reshape(rows, size, -1)
        counts = bands.sum(axis=1, dtype=np.int32).reshape(rows, cols, size).sum(axis=2, dtype=np.int32)
        tiles = 2 * counts > size * size
        total = int(np.count_nonzero(dark))
        missed = np.where(tiles, size * size - counts, counts)
        specks = int(missed.sum()) + total - int(counts.sum())
        # A speck never covers much of a tile, as a wall that is out of step with the lattice would.
        if specks <= _MOST_SPECKS * min(total, dark.size - total) and np.mean(3 * missed > size * size) < 0.002:
            reading.note(f"Read the picture at {size} pixels a tile{', ignoring specks' if specks else ''}.")
            return tiles, [top + size // 2 + size * np.arange(rows), left + size // 2 + size * np.arange(cols)]
    return None


def _widest_spacing(weights: Places) -> int:
    """A lattice any wider has too few lines to hold most of the edges."""
    heaviest = np.sort(weights)[::-1].cumsum()
    return len(weights) // max(int(np.searchsorted(heaviest, _ON_LATTICE * heaviest[-1])), 1)


def _strong(weights: Places) -> Places:
    return np.flatnonzero(weights > weights.max() // 16)


def _between_lines(dark: Mask, edges: tuple[Places, Places], reading: Reading) -> Found:
    """Wide cells between thin lines, which are either the walls or a grid ruled over the tiles."""
    places = [_strong(weights) for weights in edges]
    gaps = sorted({gap for axis in places for gap in np.diff(axis).tolist()})
    if len(gaps) < 2:
        return None
    thin, wide = max(pairwise(gaps), key=lambda pair: pair[1] / pair[0])
    if wide < max(4, 1.4 * thin) or wide == 2 * thin:
        return None
    rows, cols = (_lines(axis, thin) for axis in places)
    if rows is None or cols is None:
        return None
    cells = [(lines[:-1] + lines[1:]) // 2 for lines in (rows, cols)]
    tiles = dark[np.ix_(*cells)]
    if tiles.mean() > 0.02:
        if wide < 5 * thin:
            return None
        reading.note("Read the picture as one tile to each square of its grid.")
        return tiles, cells
    centres = [
        np.sort(np.concatenate([lines, middles])).clip(0, side - 1)
        for lines, middles, side in zip((rows, cols), cells, dark.shape, strict=True)
    ]
    tiles = dark[np.ix_(*centres)]
    tiles[::2, ::2], tiles[1::2, 1::2] = True, False
    reading.note("Read the picture as cells between thin walls, with a tile for each cell, wall and post.")
    return tiles, centres


def _stretched(dark: Mask, edges: tuple[Places, Places], reading: Reading) -> Found:
    """Tiles of about one size, as in a picture that has been resized."""
    rows, cols = (_lines(_strong(weights), 0) for weights in edges)
    if rows is None or cols is None:
        return None
    centres = [(lines[:-1] + lines[1:]) // 2 for lines in (rows, cols)]
    reading.note(f"Read the picture at about {np.diff(cols).mean():.1f} pixels a tile.")
    return dark[np.ix_(*centres)], centres


def _lines(places: Places, thickness: int) -> Places | None:
    """Evenly spaced lines through the edges at `places`, or None. Edges within `thickness` belong to one line."""
    if len(places) < 3:
        return None
    breaks = np.flatnonzero(np.diff(places) > thickness)
    firsts, lasts = places[np.r_[0, breaks + 1]], places[np.r_[breaks, -1]]
    middles = (firsts + lasts) // 2
    gaps = np.diff(middles)
    if len(gaps) < 2 or gaps.min() < 4 or (lasts - firsts).max() > thickness + 1:
        return None
    pitch = gaps[gaps < 1.5 * gaps.min()].mean()
    steps = np.rint(gaps / pitch)
    if np.abs(gaps - steps * pitch).max() > 1 + thickness / 2 or np.mean(steps == 1) < 0.5:
        return None
    numbers = np.r_[0, steps.cumsum()]
    return np.interp(np.arange(numbers[-1] + 1), numbers, middles).astype(np.intp)
