"""Reading the maze within four corners: counting its cells or tiles, and looking at each."""

from itertools import product
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.formats.guessing.maze_likeness import are_loops, beside, has_whole_border, largest_floor_share
from game.formats.options import Corners, ReadOptions
from game.formats.picture.colours import Pixels, Shades
from game.formats.picture.corners import INKED, rectangles_round_maze, snapped
from game.formats.picture.straightening import project, side_lengths, straightened
from game.formats.picture.wall_lines import Places, ink_of_sides
from game.formats.source import Frame, check_size
from game.formats.symbol_grid import Mask

InkProfile = NDArray[np.float64]
"""The mean of each row of pixels, or of each column."""

_NEAR: Final = 0.025
_FAR: Final = 0.08
_MARGIN: Final = 4
_MOST_PIXELS: Final = 6000
_MOST_COUNTED: Final = 500
_FEWEST_TILES: Final = 7
_FEWEST_PIXELS: Final = 3
_THICKEST_LINE: Final = 0.42
"""As a share of a cell. From a half, a line is as wide as a passage, and so is a tile."""
_THINNEST_TILE: Final = 0.6
"""An outer wall that is any thinner, as a share of a tile, is a line."""
_OFF_CENTRE: Final = 0.32
_DOUBT: Final = 25
_MOST_DOUBTFUL: Final = 0.01
_MOST_MARKED_CELLS: Final = 0.05
_MOST_LONE_POSTS: Final = 0.03
_LEAST_FIT: Final = 0.5
_VIVID: Final = 90


class Framed(NamedTuple):
    frame: Frame
    walls: Mask
    is_clear: bool
    """Whether nearly every tile is plainly wall or plainly floor, and they make a walled maze."""

    @property
    def is_walled(self) -> bool:
        return min(self.walls.shape) >= _FEWEST_TILES and has_whole_border(self.walls)


def read_framed(ink: Shades, options: ReadOptions) -> Framed | None:
    """The corners and the counts that `options` leaves out are found. None if there are no corners to find."""
    counts = options.cells or options.tiles
    rectangles = [options.corners] if options.corners else rectangles_round_maze(ink)
    # A side may not move so far that it lands on the next wall.
    most = min(np.divide(side_lengths(options.corners), counts[::-1])) / 2.1 if options.corners and counts else np.inf
    unclear = []
    # The sides in a photograph, and corners that were dragged in haste, lie further from the walls.
    for reach, corners in product((_NEAR, _FAR), rectangles):
        if (framed := _read_within(ink, snapped(ink, corners, reach, most), options)).is_clear:
            return framed
        unclear.append(framed)
    return max(unclear, key=lambda framed: framed.is_walled, default=None)


def _read_within(ink: Shades, corners: Corners, options: ReadOptions) -> Framed:
    width, height = (int(np.clip(round(side), 8, _MOST_PIXELS)) + 2 * _MARGIN for side in side_lengths(corners))
    page = np.asarray(straightened(Image.fromarray(ink), corners, (width, height), _MARGIN))
    profiles = page.mean(axis=1), page.mean(axis=0)
    thickness = min(_outer_thickness(profile[::way]) for profile in profiles for way in (1, -1))
    (rows, down), (cols, across) = (_count_cells(profile, thickness) for profile in profiles)
    in_cells = Frame(corners, *(options.cells or (rows, cols)), thin=True)
    if options.cells:
        return _read_cells(page, in_cells, thickness)
    lined = None
    if not options.tiles and thickness < _THICKEST_LINE * width / cols:
        lined = _read_cells(page, in_cells, thickness)
        if lined.is_clear and min(down, across) > _LEAST_FIT and _has_empty_cells(page, rows, cols):
            return lined
    (rows, down), (cols, across) = _count_tiles(page), _count_tiles(page.T)
    if lined and thickness < _THINNEST_TILE * width / cols:
        return lined._replace(is_clear=False)
    tiled = _read_tiles(page, Frame(corners, *(options.tiles or (rows, cols)), thin=False))
    return tiled._replace(is_clear=tiled.is_clear and min(down, across) > _LEAST_FIT)


def _outer_thickness(profile: InkProfile) -> int:
    is_inked = profile[_MARGIN - 1 :] > 0.7 * profile[: 3 * _MARGIN].max()
    first = int(is_inked.argmax())
    return max(int(is_inked[first:].argmin()), 1)


def _best_count(weights: InkProfile, places: InkProfile, most: int) -> tuple[int, float]:
    """Into how many equal parts the weights cut the span from 0 to 1, and how well they fit, up to 1."""
    counts = np.arange(2, max(min(most, _MOST_COUNTED), 2) + 1)
    fits = np.cos(2 * np.pi * counts[:, None] * places) @ weights / max(weights.sum(), 1)
    # Twice as many parts fit as well, so the fewest that come close are right.
    best = int((fits >= min(0.75 * fits.max(), fits.max())).argmax())
    return int(counts[best]), float(fits[best])


def _count_cells(profile: InkProfile, thickness: int) -> tuple[int, float]:
    length = len(profile) - 2 * _MARGIN
    pixels = np.arange(thickness + 2, length - thickness - 2)
    if not len(pixels):
        return 2, 0
    inner = profile[pixels + _MARGIN]
    places = (pixels + 0.5 - thickness / 2) / (length - thickness)
    return _best_count((inner - np.median(inner) * 0.9).clip(0), places, length // _FEWEST_PIXELS)


def _count_tiles(page: Shades) -> tuple[int, float]:
    length = len(page) - 2 * _MARGIN
    edges = (np.diff(page > 127, axis=0)[_MARGIN + 1 : -_MARGIN - 1]).sum(axis=1, dtype=float)
    return _best_count(edges, np.arange(2, length - 1) / length, length // _FEWEST_PIXELS)


def _middles(page: Shades, rows: int, cols: int, shifts: tuple[float, float] = (0, 0)) -> Shades:
    """The ink in the middle of each of `rows` by `cols` equal parts, or a share of a part down and across."""
    places = [
        (_MARGIN + (np.arange(count) + 0.5 + shift) * (side - 2 * _MARGIN) / count).astype(np.intp)
        for count, side, shift in zip((rows, cols), page.shape, shifts, strict=True)
    ]
    return page[np.ix_(*places)]


def _has_empty_cells(page: Shades, rows: int, cols: int) -> bool:
    return bool(np.count_nonzero(_middles(page, rows, cols) > INKED) <= 2 + _MOST_MARKED_CELLS * rows * cols)


def _read_cells(page: Shades, frame: Frame, thickness: int) -> Framed:
    check_size(*frame.shape)
    inset = _MARGIN + thickness / 2
    rows, cols = (
        np.linspace(inset, side - inset, count + 1).astype(np.intp)
        for count, side in zip((frame.rows, frame.cols), page.shape, strict=True)
    )
    reach = max(int(min(len(page) / frame.rows, page.shape[1] / frame.cols) / 5), 1)
    inks = np.zeros(frame.shape)
    inks[::2, ::2] = 255
    inks[::2, 1::2], inks[1::2, ::2] = ink_of_sides(page, rows, cols, reach), ink_of_sides(page.T, cols, rows, reach).T
    for end in (0, -1):
        inks[end, 1::2] = _ink_to_a_post(page, rows[end], cols, reach)
        inks[1::2, end] = _ink_to_a_post(page.T, cols[end], rows, reach)
    framed = _judged(frame, inks, INKED, least_joined=0.6)
    height, width = np.diff(rows).mean(), np.diff(cols).mean()
    is_square = 0.6 * width < height < 1.67 * width
    # Posts that no wall touches show that too many cells were counted. Closed loops are the outlines of solid walls.
    is_miscounted = np.mean(~beside(framed.walls)[::2, ::2]) > _MOST_LONE_POSTS
    return framed._replace(
        is_clear=bool(framed.is_clear and is_square and not (is_miscounted or are_loops(framed.walls)))
    )


def _ink_to_a_post(page: Shades, row: int, cols: Places, reach: int) -> Shades:
    """The ink of each side of one line, from its middle to a post. An arrow or a dot in a doorway reaches neither."""
    line = page[max(row - reach, 0) : row + reach + 1].max(axis=0)
    along = cols[:-1, None] + np.diff(cols)[:, None] * np.linspace(0.1, 0.9, 18)
    halves = line[np.rint(along).astype(np.intp)].reshape(len(along), 2, -1)
    return np.asarray(halves.min(axis=2).max(axis=1))


def _read_tiles(page: Shades, frame: Frame) -> Framed:
    check_size(*frame.shape)
    # A door's mark covers the middle of its tile, but not the corners.
    spots = [(0.0, 0.0), *product((-_OFF_CENTRE, _OFF_CENTRE), (-_OFF_CENTRE, _OFF_CENTRE))]
    inks = np.sort([_middles(page, frame.rows, frame.cols, shifts) for shifts in spots], axis=0)[len(spots) // 2]
    return _judged(frame, inks.astype(float), 127, least_joined=0.15)


def _judged(frame: Frame, inks: NDArray[np.float64], threshold: int, least_joined: float) -> Framed:
    """`least_joined` is the share of the floor that must be in one piece. A ruled table has less."""
    walls = inks > threshold
    is_plain = np.mean(np.abs(inks - threshold) < _DOUBT) <= _MOST_DOUBTFUL
    is_maze = min(walls.shape) >= _FEWEST_TILES and has_whole_border(walls) and walls[1:-1, 1:-1].mean() > 0.05
    return Framed(frame, walls, bool(is_plain and is_maze and largest_floor_share(walls) > least_joined))


def tile_colours(pixels: Pixels, framed: Framed, *, light_ink: bool) -> Pixels:
    """Black and white for wall and floor, whatever the lighting. A vivid mark keeps its colour, as it may be a door."""
    frame, walls = framed.frame, framed.walls
    down, across = (
        np.linspace(0, 1, count) if frame.thin else (np.arange(count) + 0.5) / count for count in walls.shape
    )
    x, y = project(frame.corners, across[None], down[:, None])
    height, width = pixels.keys.shape
    keys = pixels.keys[y.astype(np.intp).clip(0, height - 1), x.astype(np.intp).clip(0, width - 1)].astype(np.uint16)
    tints = (pixels.colours - pixels.colours.mean(axis=1, keepdims=True)).astype(np.int16)[keys]
    is_vivid = np.ones(walls.shape, bool)
    for part in (walls, ~walls):
        if part.any():
            is_vivid &= np.ptp(tints - np.median(tints[part], axis=0), axis=2) > _VIVID
    if frame.thin:
        is_vivid[::2, ::2] = False
    black = len(pixels.colours)
    keys[~is_vivid] = (black + (walls == light_ink))[~is_vivid]
    return Pixels(keys, np.vstack([pixels.colours, [(0, 0, 0), (255, 255, 255)]]).astype(np.int32))
