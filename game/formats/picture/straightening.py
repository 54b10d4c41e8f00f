"""Straightening the part of a picture that lies within four corners."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from game.formats.options import Corners
from game.formats.source import Frame

CornerPoints = NDArray[np.float64]
"""A row of x and y for each."""

_UNIT_SQUARE: Final = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_UNDERLAY_TILE_PIXELS: Final = 24
_UNDERLAY_PIXELS: Final = 2400


def is_convex(corners: ArrayLike) -> bool:
    """Whether the corners go clockwise round an area, with no dent or crossing."""
    sides = np.diff(np.asarray(corners, float), axis=0, append=np.asarray(corners)[:1])
    following = np.roll(sides, -1, axis=0)
    return bool((sides[:, 0] * following[:, 1] > sides[:, 1] * following[:, 0]).all())


def _projection(sources: CornerPoints, corners: Corners) -> CornerPoints:
    """The 3×3 matrix that takes four points to the four corners, as a camera would."""
    equations = []
    for (u, v), (x, y) in zip(sources, corners, strict=True):
        equations += [[u, v, 1, 0, 0, 0, -u * x, -v * x], [0, 0, 0, u, v, 1, -u * y, -v * y]]
    return np.append(np.linalg.solve(equations, np.ravel(corners)), 1).reshape(3, 3)


def project(corners: Corners, across: ArrayLike, down: ArrayLike) -> tuple[CornerPoints, CornerPoints]:
    """The x and y in the picture of places that are given as shares of the maze's width and height."""
    x, y, depth = (
        a * np.asarray(across) + b * np.asarray(down) + c for a, b, c in _projection(_UNIT_SQUARE, corners).tolist()
    )
    return x / depth, y / depth


def straightened(image: Image.Image, corners: Corners, size: tuple[int, int], margin: float = 0) -> Image.Image:
    """The maze as an upright rectangle, with `margin` pixels of its surroundings on each side, in `size` pixels."""
    matrix = _projection(_UNIT_SQUARE * (np.array(size) - 2 * margin) + margin, corners)
    return image.transform(size, Image.Transform.PERSPECTIVE, matrix.ravel()[:8].tolist(), Image.Resampling.BILINEAR)


def side_lengths(corners: Corners) -> tuple[float, float]:
    """The maze's width and height, in the picture's pixels."""
    top, right, bottom, left = np.hypot(*np.diff(corners, axis=0, append=corners[:1]).T).tolist()
    return max(top, bottom), max(left, right)


def tile_by_tile(image: Image.Image, frame: Frame) -> Image.Image:
    """The maze stretched so that each of its tiles is a square of the same whole number of pixels."""
    rows, cols = frame.shape
    pixels = int(np.clip(_UNDERLAY_PIXELS // max(rows, cols), 1, _UNDERLAY_TILE_PIXELS))
    # A thin wall runs through the middle of its tile.
    return straightened(image, frame.corners, (cols * pixels, rows * pixels), pixels / 2 * frame.thin)
