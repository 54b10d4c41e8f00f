"""Finding the tiles in a picture from where its edges fall."""

from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.formats.source import Reading

Mask = NDArray[np.bool_]
Shades = NDArray[np.uint8]
Places = NDArray[np.intp]

_ON_LATTICE: Final = 0.4
"""The least share of the edges that must lie between tiles, beyond what chance puts there. Specks make the rest."""
_MOST_SPECKS: Final = 0.06
_LARGEST_TILE: Final = 1000
_PIXELS_TO_TRY: Final = 300_000_000


def find_tiles(dark: Mask, shades: Shades, reading: Reading) -> tuple[Mask, Shades]:
    """Each tile's darkness, and the shade at its centre, without the light margin."""
    edges = _edges(dark), _edges(dark.T)
    found = (
        _between_lines(dark, edges, reading) or _in_squares(dark, edges, reading) or _stretched(dark, edges, reading)
    )
    if found:
        dark, centres = found
        shades = shades[np.ix_(*centres)]
    elif np.count_nonzero(edges[0]) < len(dark) / 2 or edges[0].mean() < dark.shape[1] / 10:
        reading.note("Found no grid in the picture, so each pixel is a tile.")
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
    tries = _PIXELS_TO_TRY // dark.size
    for size in range(min(_LARGEST_TILE, *map(_widest_spacing, edges), min(dark.shape) // 2), 1, -1):
        phases = [np.bincount(np.arange(len(weights)) % size, weights) for weights in edges]
        if any(phase.max() < (_ON_LATTICE + (1 - _ON_LATTICE) / size) * phase.sum() for phase in phases):
            continue
        if (tries := tries - 1) < 0:
            break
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
    gaps = sorted({gap for weights in edges for gap in np.diff(_strong(weights)).tolist()})
    if len(gaps) < 2:
        return None
    thin, wide = max(pairwise(gaps), key=lambda pair: pair[1] / pair[0])
    if wide < max(4, 1.4 * thin) or wide == 2 * thin or not (lattice := _lines(edges, thin)):
        return None
    cells = _halfway(lattice)
    tiles = _mostly_dark(dark, cells)
    if tiles.mean() > 0.02:
        if wide < 5 * thin:
            return None
        reading.note("Read the picture as one tile to each square of its grid.")
        return tiles, cells
    centres = [
        np.sort(np.concatenate([lines, middles])).clip(0, side - 1)
        for lines, middles, side in zip(lattice, cells, dark.shape, strict=True)
    ]
    tiles = dark[np.ix_(*centres)]
    if not tiles[1:-1, 1:-1].any():
        return None  # An empty room.
    tiles[::2, ::2], tiles[1::2, 1::2] = True, False
    reading.note("Read the picture as cells between thin walls, with a tile for each cell, wall and post.")
    return tiles, centres


def _stretched(dark: Mask, edges: tuple[Places, Places], reading: Reading) -> Found:
    """Tiles of about one size, as in a picture that has been resized."""
    if not (lattice := _lines(edges, 0)):
        return None
    centres = _halfway(lattice)
    reading.note(f"Read the picture at about {np.diff(lattice[1]).mean():.1f} pixels a tile.")
    return _mostly_dark(dark, centres), centres


def _lines(edges: tuple[Places, Places], thickness: int) -> list[Places] | None:
    """Evenly spaced lines through the edges, down and across, or None. Edges within `thickness` are of one line."""
    found = []
    for places in map(_strong, edges):
        breaks = np.flatnonzero(np.diff(places) > thickness)
        if not len(breaks):
            return None
        firsts, lasts = places[np.r_[0, breaks + 1]], places[np.r_[breaks, -1]]
        if (lasts - firsts).max() > thickness + 1:
            return None
        found.append((firsts + lasts) // 2)
    gaps = np.concatenate([np.diff(middles) for middles in found])
    pitch = gaps[gaps < 1.5 * gaps.min()].mean()
    steps = np.rint(gaps / pitch)
    if len(gaps) < 4 or gaps.min() < 4 or np.abs(gaps - steps * pitch).max() > 1 + thickness / 2:
        return None
    if np.mean(steps == 1) < 0.5:
        return None
    numbers = [np.r_[0, np.rint(np.diff(middles) / pitch).cumsum()] for middles in found]
    if any(known[-1] < 2 for known in numbers):
        return None
    return [
        np.interp(np.arange(known[-1] + 1), known, middles).astype(np.intp)
        for known, middles in zip(numbers, found, strict=True)
    ]


def _mostly_dark(dark: Mask, centres: list[Places]) -> Mask:
    """A vote of the nine pixels around each centre, which one speck cannot sway."""
    rows, cols = centres
    votes = [dark[np.ix_(rows + down, cols + across)] for down in (-1, 0, 1) for across in (-1, 0, 1)]
    return np.asarray(np.sum(votes, axis=0, dtype=np.uint8) > 4)


def _halfway(lattice: list[Places]) -> list[Places]:
    return [(lines[:-1] + lines[1:]) // 2 for lines in lattice]
