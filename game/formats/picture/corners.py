"""Finding the corners of a maze on a page that may be tilted, unevenly lit, or have a title."""

from typing import Final, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from game.formats.guessing.maze_likeness import pieces
from game.formats.options import Corners
from game.formats.picture.colours import Shades
from game.formats.picture.straightening import CornerPoints, is_convex, side_lengths
from game.formats.symbol_grid import Mask

INKED: Final = 90
"""The level, of 255, from which a pixel counts as ink. A thin line that is blurred does not reach half."""

_LIGHT_BLOCKS: Final = 16
_SEARCH_PIXELS: Final = 1200
_POOLED: Final = 3
_MOST_POINTS: Final = 20_000
_MOST_TILT_DEGREES: Final = 12
_WALL_SHARE: Final = 0.55
_SAME_SPAN: Final = 0.25
_WIDEST_PASSAGE: Final = 0.3
_SNAP_STEPS: Final = 41
_SNAP_SAMPLES: Final = 150
_LEAST_STEP: Final = 100


def ink_of(shades: Shades) -> Shades:
    """How much darker each pixel is than the paper near it, from 0 to 255. This takes out shadows."""
    image = Image.fromarray(shades)
    side = 8 * _LIGHT_BLOCKS
    spots = np.asarray(image.resize((side, side), Image.Resampling.NEAREST))
    blocks = spots.reshape(_LIGHT_BLOCKS, 8, _LIGHT_BLOCKS, 8).max(axis=(1, 3))
    # A block that is far darker than the rest is solid wall, not paper in shadow.
    lights = Image.fromarray(np.maximum(blocks, blocks.max() // 2)).filter(ImageFilter.MaxFilter(3))
    paper = np.asarray(lights.resize(image.size, Image.Resampling.BILINEAR))
    return _stretched(255 - (np.minimum(shades, paper) * np.uint16(255) // np.maximum(paper, 1)).astype(np.uint8))


def _stretched(ink: Shades) -> Shades:
    """With the grain of the paper at 0 and full ink at 255."""
    some = ink.ravel()[:: ink.size // 100_003 | 1]
    grain = float(np.percentile(some, 20))
    full = float(np.percentile(some[some >= (grain + int(some.max())) / 2], 70))
    table = np.interp(np.arange(256), [grain, max(full, grain + 1)], [0, 255]).astype(np.uint8)
    return np.asarray(Image.fromarray(ink).point(table.tolist()))


def rectangles_round_maze(ink: Shades) -> list[Corners]:
    """Tilted rectangles that may fit the maze: round all of the largest drawing, and round its long lines only."""
    shrink = max(ink.shape) // _SEARCH_PIXELS + 1
    small = _stretched(np.asarray(Image.fromarray(ink).reduce(shrink))) if shrink > 1 else ink
    drawings = (np.argwhere(drawing)[:, ::-1] for drawing in _largest_drawings(small > INKED))
    return [corners for points in drawings if len(points) for corners in _rectangles_round(points, shrink)]


def _rectangles_round(points: NDArray[np.intp], shrink: int) -> list[Corners]:
    # Whole numbers would line up best at no tilt at all, so each point is put anywhere within its pixel.
    random = np.random.default_rng(0)
    scattered = points + random.random(points.shape)
    some = scattered[random.integers(len(points), size=_MOST_POINTS)]
    tilt = 0.0
    for reach, step in ((_MOST_TILT_DEGREES, 0.25), (0.25, 0.025)):
        tilt = max(tilt + np.arange(-reach, reach + step, step), key=lambda angle: _sharpness(some @ _turn(angle)))
    xs, ys = (scattered @ _turn(tilt)).T
    found: list[Corners] = []
    for (left, right), (top, bottom) in (map(_extent, (xs, ys)), map(_outer_walls, (xs, ys))):
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) @ _turn(tilt).T * shrink
        if is_convex(rounded(corners)) and not (found and np.abs(corners - found[0]).max() < 2 * shrink):
            found.append(rounded(corners))
    return found


def rounded(points: CornerPoints) -> Corners:
    return cast(Corners, tuple((round(x), round(y)) for x, y in points.tolist()))


def _largest_drawings(inked: Mask) -> list[Mask]:
    """The piece with the longest outline, and those that overlap it, since doors cut a maze's walls into pieces.

    A straight passage from door to door cuts the maze in two. So if a piece of the same width or height lies close by,
    the two together come first.
    """
    rows, cols = (-(-side // _POOLED) for side in inked.shape)
    padded = np.pad(inked, ((0, rows * _POOLED - len(inked)), (0, cols * _POOLED - inked.shape[1])))
    numbers = pieces(np.asarray(padded.reshape(rows, _POOLED, cols, _POOLED).any(axis=(1, 3))))
    labels = numbers.repeat(_POOLED, 0).repeat(_POOLED, 1)[: len(inked), : inked.shape[1]] * inked
    outlines = np.bincount(labels[1:, 1:][~(inked[:-1, 1:] & inked[1:, :-1])], minlength=numbers.max() + 1)
    outlines[0] = 0
    places = np.argwhere(numbers)
    firsts, lasts = np.full((len(outlines), 2), rows + cols), np.full((len(outlines), 2), -1)
    np.minimum.at(firsts, numbers[numbers > 0], places)
    np.maximum.at(lasts, numbers[numbers > 0], places)
    chosen = np.arange(len(outlines)) == outlines.argmax()
    for _ in range(3):
        first, last = firsts[chosen].min(axis=0), lasts[chosen].max(axis=0)
        surrounds = (firsts < first).all(axis=1) & (lasts > last).all(axis=1)  # A border round the page, or a desk.
        chosen |= (firsts <= last).all(axis=1) & (lasts >= first).all(axis=1) & ~surrounds
    first, last = firsts[chosen].min(axis=0), lasts[chosen].max(axis=0)
    slack = _SAME_SPAN * (last - first) + 1
    are_aligned = (np.abs(firsts - first) <= slack) & (np.abs((lasts - firsts) - (last - first)) <= slack)
    gaps = np.maximum(firsts - last, first - lasts)
    are_halves = (are_aligned & (gaps[:, ::-1] < _WIDEST_PASSAGE * (last - first))).any(axis=1) & ~chosen
    return [each[labels] & inked for each in [chosen | are_halves] * bool(are_halves.any()) + [chosen]]


def _turn(degrees: float) -> CornerPoints:
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.array([(cosine, -sine), (sine, cosine)])


def _counts(places: CornerPoints) -> NDArray[np.intp]:
    return np.bincount((places - places.min()).astype(np.intp))


def _sharpness(points: CornerPoints) -> int:
    """This is greatest when the points fall into few rows and columns."""
    return sum(int(np.square(_counts(places)).sum()) for places in points.T)


def _extent(places: CornerPoints) -> tuple[float, float]:
    first, last = np.percentile(places, [0.1, 99.9]).tolist()
    return first, last


def _outer_walls(places: CornerPoints) -> tuple[float, float]:
    """The first and the last long line. An arrow or a label beside a door is too short to count."""
    counts = np.convolve(_counts(places), [1, 1, 1])[1:-1]
    long = np.flatnonzero(counts > _WALL_SHARE * counts.max())
    return places.min() + long[0], places.min() + long[-1] + 1


def snapped(ink: Shades, corners: Corners, share: float, most_pixels: float = np.inf) -> Corners:
    """With each side moved onto the outer edge of a wall, where there is one within `share` of the maze's size."""
    reach = min(max(share * max(side_lengths(corners)), 2), most_pixels)
    points = np.array(corners, float)
    sides = [_snapped_side(ink, points[side], points[(side + 1) % 4], reach) for side in range(4)]
    # In homogeneous coordinates, a cross product gives the line through two points, and where two lines meet.
    lines = np.array([np.cross([*first, 1], [*last, 1]) for first, last in sides])
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    if not meetings[:, 2].all():
        return corners
    moved = rounded(meetings[:, :2] / meetings[:, 2:])
    return moved if is_convex(moved) and np.abs(moved - points).max() <= 2 * reach + 1 else corners


def _snapped_side(
    ink: Shades, first: CornerPoints, last: CornerPoints, reach: float
) -> tuple[CornerPoints, CornerPoints]:
    across, down = (last - first) / np.hypot(*(last - first))
    inward = np.array([-down, across])
    along = np.linspace(0.02, 0.98, _SNAP_SAMPLES)
    for span in (reach, min(reach / 8 + 1, reach)):  # A coarse search, and then a fine one.
        depths = np.arange(-np.ceil(span) - 3, np.ceil(span) + 3.1, 0.5)
        strip = _sampled(ink, first + along[:, None, None] * (last - first) + depths[:, None] * inward)
        # The rise in ink from just outside each depth to just inside it.
        rises = np.maximum(strip[:, 5:-3], strip[:, 7:-1]) - np.maximum(strip[:, 1:-7], strip[:, 3:-5])
        offsets = np.linspace(-span, span, _SNAP_STEPS)
        ends = np.stack(np.meshgrid(offsets, offsets), axis=-1).reshape(-1, 2)
        at = np.rint(2 * (ends @ np.array([1 - along, along]) - depths[4])).astype(np.intp)
        steps = rises[np.arange(_SNAP_SAMPLES), at].mean(axis=1)
        if steps.max() < _LEAST_STEP:
            break
        is_best = (steps >= 0.97 * steps.max()) & (np.abs(ends - ends[steps.argmax()]).max(axis=1) < 3)
        shifts = ends[is_best].mean(axis=0)
        first, last = first + shifts[0] * inward, last + shifts[1] * inward
    return first, last


def _sampled(ink: Shades, points: CornerPoints) -> NDArray[np.int16]:
    """Beyond the picture there is no ink."""
    x, y = np.moveaxis(np.floor(points).astype(np.intp), -1, 0)
    is_inside = (x >= 0) & (x < ink.shape[1]) & (y >= 0) & (y < len(ink))
    return np.asarray(ink[y * is_inside, x * is_inside] * is_inside, np.int16)
