"""Finding the tiles in a picture from where its edges fall."""

from collections.abc import Callable
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from game.formats.picture.colours import DARK_PAPER, Shades
from game.formats.picture.wall_lines import Places, drawn_walls, fit_lines, with_cropped_lines
from game.formats.symbol_grid import Mask
from game.language import tr

_ON_LATTICE: Final = 0.4
"""The least share of the edges that must lie between tiles, beyond what chance puts there. Specks make the rest."""
_MOST_SPECKS: Final = 0.06
_FEW_SHADES: Final = 12  # A blurred picture has more shades than this.
_LARGEST_TILE: Final = 1000
_PIXELS_TO_TRY: Final = 300_000_000


class Lattice(NamedTuple):
    dark: Mask
    """For each tile."""
    centres: list[Places] | None
    """The pixel rows and columns of the tiles. None if each pixel is one."""
    note: str = ""
    drawn: bool = False
    """Whether `dark` marks the lines of a drawing, which are its walls whatever their colour."""


def find_lattice(shades: Shades, dark: Mask, darkest: int, lightest: int) -> Lattice | None:
    """None if the picture has no rows and columns."""
    edges = _edges(dark), _edges(dark.T)
    on_dark_paper = np.count_nonzero(dark) > DARK_PAPER * dark.size
    is_fine = np.count_nonzero(edges[0]) >= len(dark) / 2 and edges[0].mean() >= dark.shape[1] / 10

    def ink() -> Shades:
        """How far each pixel is from the paper. Lines cover less of a drawing than its cells do."""
        held = shades.clip(np.uint8(darkest), np.uint8(lightest))
        return np.asarray(held - np.uint8(darkest) if on_dark_paper else np.uint8(lightest) - held)

    if on_dark_paper and (found := _between_lines(~dark, (_edges(~dark), _edges(~dark.T)), ink)) and found.drawn:
        return found
    if found := _between_lines(dark, edges, ink) or _in_squares(dark, edges):
        return found
    some = shades.ravel()[:: shades.size // 50_021 | 1]
    is_crisp = len(np.unique(some)) <= _FEW_SHADES or (
        np.mean(np.minimum(some - np.int16(darkest), np.int16(lightest) - some) > (lightest - darkest) / 8) < 0.05
    )
    if is_fine and is_crisp and edges[0].mean() >= dark.shape[1] / 3:
        return Lattice(dark, None)
    if found := _stretched(dark, edges):
        return found
    if is_crisp and has_single_pixels(dark):
        return Lattice(dark, None)
    if (lines := fit_lines(inked := ink())) and (found := _drawing(inked, lines)):
        return found
    return Lattice(dark, None) if is_crisp and is_fine else None


def has_single_pixels(dark: Mask) -> bool:
    """Whether both walls and passages are often one pixel wide, or the picture is too small for more."""
    single = (dark[1:-1] != dark[2:]) & (dark[1:-1] != dark[:-2])
    light = np.count_nonzero(single & ~dark[1:-1])
    often = 10 * np.count_nonzero(single) > np.count_nonzero(dark[1:] != dark[:-1])
    return bool(min(dark.shape) < 12 or (often and 10 * light > np.count_nonzero(single)))


Found = Lattice | None


def _edges(dark: Mask) -> Places:
    """For each boundary between rows of pixels, the outer two included, how many pixels change across it."""
    changes = (dark[1:] != dark[:-1]).view(np.uint8).sum(axis=1, dtype=np.uint32)
    return np.concatenate([[np.count_nonzero(dark[0])], changes, [np.count_nonzero(dark[-1])]]).astype(np.intp)


def _in_squares(dark: Mask, edges: tuple[Places, Places]) -> Found:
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
            centres = [top + size // 2 + size * np.arange(rows), left + size // 2 + size * np.arange(cols)]
            exact = tr("Read the picture at {size} pixels a tile.", size=size)
            return Lattice(
                tiles,
                centres,
                tr("Read the picture at {size} pixels a tile, ignoring specks.", size=size) if specks else exact,
            )
    return None


def _widest_spacing(weights: Places) -> int:
    """The largest tile size worth trying. A wider lattice has too few lines to hold most of the edges."""
    heaviest = np.sort(weights)[::-1].cumsum()
    return len(weights) // max(int(np.searchsorted(heaviest, _ON_LATTICE * heaviest[-1])), 1)


def _strong(weights: Places) -> Places:
    return np.flatnonzero(weights > weights.max() // 16)


def _between_lines(dark: Mask, edges: tuple[Places, Places], ink: Callable[[], Shades]) -> Found:
    """Wide cells between thin lines, which are either the walls or a grid ruled over the tiles."""
    gaps = sorted({gap for weights in edges for gap in np.diff(_strong(weights)).tolist()})
    if len(gaps) < 2:
        return None
    thin, wide = max(pairwise(gaps), key=lambda pair: pair[1] / pair[0])
    if wide < max(4, 1.4 * thin) or wide == 2 * thin or not (lattice := _lines(edges, thin)):
        return None
    cells = _halfway(lattice)
    tiles = _mostly_dark(dark, cells)
    drawing = None if 0.02 < tiles.mean() < 0.9 else _drawing(ink(), lattice, thin // 2)
    if drawing and not (drawing.dark[1:-1:2, 2:-1:2].all() and drawing.dark[2:-1:2, 1:-1:2].all()):
        return drawing  # With every side drawn, the lines are only a grid.
    return (
        Lattice(tiles, cells, tr("Read the picture as one tile to each square of its grid."))
        if wide >= 5 * thin
        else None
    )


def _drawing(ink: Shades, lines: list[Places], reach: int | None = None) -> Found:
    lines, cropped = with_cropped_lines(ink, lines)
    if (walls := drawn_walls(ink, lines, reach)) is None:
        return None
    for side in cropped:
        walls[side] = True
    centres = [
        np.sort(np.concatenate([each, middles])).clip(0, side - 1)
        for each, middles, side in zip(lines, _halfway(lines), ink.shape, strict=True)
    ]
    note = tr("Read the picture as cells between thin walls, with a tile for each cell, wall and post.")
    if cropped:
        note += " " + tr("Closed the border where it was cut off.")
    return Lattice(walls, centres, note, drawn=True)


def _stretched(dark: Mask, edges: tuple[Places, Places]) -> Found:
    """Tiles of about one size, as in a picture that has been resized."""
    if not (lattice := _lines(edges, 0)):
        return None
    centres, size = _halfway(lattice), round(float(np.diff(lattice[1]).mean()), 1)
    return Lattice(
        _mostly_dark(dark, centres), centres, tr("Read the picture at about {size} pixels a tile.", size=size)
    )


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
    """Whether most of the nine pixels around each centre are dark, so that one speck does not matter."""
    rows, cols = centres
    votes = [dark[np.ix_(rows + down, cols + across)] for down in (-1, 0, 1) for across in (-1, 0, 1)]
    return np.asarray(np.sum(votes, axis=0, dtype=np.uint8) > 4)


def _halfway(lattice: list[Places]) -> list[Places]:
    return [(lines[:-1] + lines[1:]) // 2 for lines in lattice]
