"""The drawing kit: pictures are RGBA arrays, and shapes are boolean masks."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from game.ui.art.palette import INK

Picture = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Paint = tuple[int, ...]
"""Red, green, blue and, if it is not opaque, alpha."""
Inks = Mapping[str, Paint]
Ramp = Sequence[Paint]
"""Shades of one material, darkest first."""
Strips = dict[str, list[Picture]]

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def ramp(codes: str) -> list[Paint]:
    return [tuple(bytes.fromhex(code)) for code in codes.split()]


def inks(letters: str, shades: Ramp) -> dict[str, Paint]:
    return dict(zip(letters, shades, strict=True))


def mix(first: Paint, second: Paint, share: float) -> Paint:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


def blank(width: int, height: int, paint: Paint = (0, 0, 0, 0)) -> Picture:
    return np.full((height, width, 4), (*paint, 255)[:4], np.uint8)


def fill(picture: Picture, mask: Mask, paint: Paint) -> Picture:
    picture[mask] = (*paint, 255)[:4]
    return picture


def flat(mask: Mask, paint: Paint) -> Picture:
    return fill(blank(mask.shape[1], mask.shape[0]), mask, paint)


def solid(picture: Picture) -> Mask:
    return picture[..., 3] > 0


def draw(pixel_map: str, palette: Inks) -> Picture:
    """A picture from rows of letters, split by any white space. A dot is clear."""
    rows = pixel_map.split()
    picture = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                picture[y, x] = (*palette[letter], 255)[:4]
    return picture


def draw_frames(pixel_maps: str, palette: Inks) -> list[Picture]:
    """Pictures whose maps stand side by side, with spaces between."""
    rows = [line.split() for line in pixel_maps.strip().splitlines()]
    return [draw(" ".join(column), palette) for column in zip(*rows, strict=True)]


def mirror(picture: Picture) -> Picture:
    return picture[:, ::-1].copy()


def stamp(canvas: Picture, picture: Picture, x: int, y: int) -> Picture:
    """Lay `picture` over `canvas`, with its top left at x, y."""
    image = Image.fromarray(canvas)
    image.alpha_composite(Image.fromarray(picture), (x, y))
    canvas[:] = np.asarray(image)
    return canvas


def stamp_centred(canvas: Picture, picture: Picture, x: int, y: int) -> Picture:
    return stamp(canvas, picture, x - picture.shape[1] // 2, y - picture.shape[0] // 2)


def shift(mask: Mask, right: int, down: int) -> Mask:
    height, width = mask.shape
    rim = max(abs(right), abs(down))
    return np.pad(mask, rim)[rim - down : rim - down + height, rim - right : rim - right + width]


def grow(mask: Mask, steps: int = 1) -> Mask:
    for _ in range(steps):
        mask = mask | np.any([shift(mask, *side) for side in SIDES], axis=0)
    return mask


def shrink(mask: Mask, steps: int = 1) -> Mask:
    return ~grow(~mask, steps)


def edge(mask: Mask, right: int, down: int) -> Mask:
    """The part of a shape from which that step leads outside it."""
    return mask & ~shift(mask, -right, -down)


def outlined(picture: Picture, paint: Paint = INK) -> Picture:
    """One pixel larger on every side."""
    padded = np.pad(picture, ((1, 1), (1, 1), (0, 0)))
    return fill(padded, grow(solid(padded)) & ~solid(padded), paint)


def faded(picture: Picture, opacity: float) -> Picture:
    return (picture * (1, 1, 1, opacity)).astype(np.uint8)


def enlarged(picture: Picture, scale: int) -> Picture:
    return picture.repeat(scale, 0).repeat(scale, 1)


def dither(width: int, height: int) -> NDArray[np.float64]:
    """Ordered thresholds between 0 and 1."""
    return np.tile(_BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width]


class Stencil:
    """Cuts hard-edged shapes for a canvas of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.y, self.x = np.mgrid[:height, :width]

    def box(self, x: int, y: int, width: int, height: int, radius: float = 0) -> Mask:
        across = np.maximum(abs(self.x + 0.5 - x - width / 2) - width / 2 + radius, 0)
        down = np.maximum(abs(self.y + 0.5 - y - height / 2) - height / 2 + radius, 0)
        inside: Mask = across**2 + down**2 <= radius**2
        return inside

    def oval(self, x: float, y: float, half_width: float, half_height: float) -> Mask:
        inside: Mask = ((self.x + 0.5 - x) / half_width) ** 2 + ((self.y + 0.5 - y) / half_height) ** 2 <= 1
        return inside

    def polygon(self, *points: tuple[float, float]) -> Mask:
        """Filled here by the even-odd rule, because Pillow's own fill changes from release to release."""
        corners = [(round(x), round(y)) for x, y in (*points, points[0])]
        inside: Mask = np.zeros(self.x.shape, bool)
        for (x0, y0), (x1, y1) in pairwise(corners):
            rows = slice(max(min(y0, y1), 0), max(y0, y1, 0))
            inside[rows] ^= ((self.x[rows] - x0) * (y1 - y0) < (self.y[rows] - y0) * (x1 - x0)) == (y1 > y0)
        return inside | self.line(*corners)

    def line(self, *points: tuple[float, float]) -> Mask:
        """Drawn whole and then cropped, because Pillow's own clipping changes from release to release."""
        ends = np.array(points).astype(int)
        corner = np.minimum(ends.min(axis=0), 0)
        image = Image.new("1", tuple((np.maximum(ends.max(axis=0) + 1, self.size) - corner).tolist()))
        ImageDraw.Draw(image).line((ends - corner).ravel().tolist(), fill=1)
        (left, top), (width, height) = -corner, self.size
        return np.asarray(image, np.uint8)[top : top + height, left : left + width] > 0


def shaded(mask: Mask, shades: Ramp, depth: int = 2) -> Picture:
    """A rounded form in four shades, lit from the top left."""
    darkest, dark, body, light = shades
    picture = flat(mask, body)
    fill(picture, edge(mask, 0, -1) | edge(mask, -1, -1), light)
    fill(picture, edge(mask, depth, depth) & (edge(mask, 0, depth + 1) | edge(mask, depth + 1, 0)), dark)
    return fill(picture, edge(mask, 0, 1) & edge(mask, 1, 1), darkest)
