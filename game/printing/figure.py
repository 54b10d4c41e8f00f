"""A maze and a route as plain shapes, measured in tiles from the top left."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import cos, sin, tau
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.maze.grid import DELTAS, MAX_SIDE, Maze, Position
from game.maze.tiles import EXIT, TILE_KINDS, WALL

Points = NDArray[np.float64]
"""An array with a row of x and y for each point."""

PAPER: Final = "#ffffff"
_SIGNS: Final = {tile: kind.sign for tile, kind in enumerate(TILE_KINDS) if kind.sign}
FILLS: Final = {tile: sign.color for tile, sign in reversed(_SIGNS.items()) if not sign.outline}
"""The colours of the tiles that are filled whole. Wall comes last, so that it is drawn over any seam."""
ROUTE: Final = "#2a6fd6"
_START: Final = "#f07d20"
_STOP: Final = "#d42a3c"
COLORS: Final = (*dict.fromkeys((PAPER, ROUTE, _START, _STOP, *(sign.color for sign in _SIGNS.values()))),)
DOOR_AND_WALL_COLORS: Final = _START, _SIGNS[EXIT].color, _SIGNS[WALL].color
LAYOUT_KEY: Final = "mazerace-layout"

MARGIN: Final = 0.75
_THIN: Final = 0.25
_LANE: Final = 0.19
_RIGHT_OF: Final = np.array([(-down, across) for down, across in DELTAS])


_DISC: Final = 0.36 * np.array([(sin(tau * step / 32), -cos(tau * step / 32)) for step in range(32)])
_CROSS: Final = 0.14 * np.array(
    [(0, -1), (2, -3), (3, -2), (1, 0), (3, 2), (2, 3), (0, 1), (-2, 3), (-3, 2), (-1, 0), (-3, -2), (-2, -3)]
)


class Polygon(NamedTuple):
    outline: Points
    color: str


class Layout(NamedTuple):
    """Where a figure's tiles lie. A saved picture is labelled with this, so that it can be read back."""

    rows: int
    cols: int
    has_thin_walls: bool

    @property
    def label(self) -> str:
        return f"{self.rows}x{self.cols}" + " thin" * self.has_thin_walls

    @classmethod
    def from_label(cls, label: str) -> "Layout | None":
        found = re.fullmatch(r"([1-9][0-9]{0,3})x([1-9][0-9]{0,3})( thin)?", label)
        is_sound = found and max(int(found[1]), int(found[2])) <= MAX_SIDE
        return cls(int(found[1]), int(found[2]), bool(found[3])) if found and is_sound else None

    @property
    def edges(self) -> tuple[Points, Points]:
        """The x of every column's edges, and the y of every row's."""
        pattern = (_THIN, 2 - _THIN) if self.has_thin_walls else (1.0,)
        xs, ys = (np.cumsum([MARGIN, *np.resize(pattern, count - 1), pattern[0]]) for count in (self.cols, self.rows))
        return xs, ys

    @property
    def size(self) -> tuple[float, float]:
        xs, ys = self.edges
        return float(xs[-1] + MARGIN), float(ys[-1] + MARGIN)


@dataclass(frozen=True)
class Figure:
    maze: Maze
    route: bytes | None = None
    title: str = ""
    keeps_left: bool = False

    @cached_property
    def has_thin_walls(self) -> bool:
        """Whether the maze is a lattice of rooms, which is drawn with thin walls, as in a puzzle book."""
        walls = self.maze.tiles == WALL
        rooms, posts = walls[1:-1:2, 1:-1:2], walls[::2, ::2]
        return min(walls.shape) >= 5 and not rooms.any() and bool(self.maze.micromouse or posts.all())

    @cached_property
    def edges(self) -> tuple[Points, Points]:
        return self.layout.edges

    @property
    def size(self) -> tuple[float, float]:
        return self.layout.size

    @property
    def layout(self) -> Layout:
        return Layout(self.maze.rows, self.maze.cols, self.has_thin_walls)

    @property
    def _zoom(self) -> float:
        return 1.4 if self.has_thin_walls else 1.0

    @property
    def line_width(self) -> float:
        return self._zoom * (0.14 if self._lane else 0.24)

    def boxes(self, tile: int) -> list[list[float]]:
        """Left, top, width and height of each run of `tile` along a row."""
        (xs, ys), changes = self.edges, np.diff(self.maze.tiles == tile, prepend=False, append=False)
        rows, cols = np.nonzero(changes)
        top, left = ys[rows[::2]], xs[cols[::2]]
        boxes: list[list[float]] = np.column_stack([left, top, xs[cols[1::2]] - left, ys[rows[::2] + 1] - top]).tolist()
        return boxes

    def symbols(self) -> Iterator[Polygon]:
        for tile, (color, points) in _SIGNS.items():
            if points and tile in self.maze.cells:
                outline = np.array([point.split(",") for point in points.split()], float) / 10
                yield from (self._symbol(outline, position, color) for position in self.maze.find(tile))
        yield self._symbol(_DISC, self.maze.start, _START)
        if self.route is not None and self.maze.cells[self._cells[-1]] != EXIT:
            yield self._symbol(_CROSS, self.maze.position(int(self._cells[-1])), _STOP)

    def walker_at(self, steps: int) -> Polygon:
        return self._symbol(0.85 * _DISC, self.maze.position(int(self._cells[steps])), ROUTE)

    def line(self, first: int = 0, last: int | None = None) -> Points:
        """The route's line between two steps.

        A route that retraces itself keeps to one side, so that both ways show.
        """
        headings = np.frombuffer(self.route or b"", np.uint8)
        last = len(headings) if last is None else last
        if last <= first:
            return np.empty((0, 2))
        bends = first + 1 + np.flatnonzero(np.diff(headings[first:last]))
        steps = np.concatenate([[first], bends, [last]])
        before, after = headings[np.maximum(steps - 1, 0)], headings[np.minimum(steps, len(headings) - 1)]
        square = ((before ^ after) & 1)[:, None]
        sides = _RIGHT_OF[before] + square * _RIGHT_OF[after], _RIGHT_OF[after] + square * _RIGHT_OF[before]
        rows, cols = np.divmod(self._cells[steps], self.maze.stride)
        centres = self._centres(rows - 1, cols - 1)
        points: Points = np.stack([centres + self._lane * side for side in sides], axis=1).reshape(-1, 2)
        return points[np.diff(points, axis=0, prepend=np.inf).any(axis=1)]

    @cached_property
    def _cells(self) -> NDArray[np.int32]:
        return self.maze.cells_along(self.route or b"")

    @cached_property
    def _lane(self) -> float:
        return self._zoom * (-_LANE if self.keeps_left else _LANE) if np.bincount(self._cells).max() > 1 else 0.0

    def _centres(self, rows: NDArray[np.int32], cols: NDArray[np.int32]) -> Points:
        xs, ys = self.edges
        return np.column_stack([xs[cols] + xs[cols + 1], ys[rows] + ys[rows + 1]]) / 2

    def _symbol(self, outline: Points, position: Position, color: str) -> Polygon:
        rows, cols = np.array([position], np.int32).T
        return Polygon(self._zoom * outline + self._centres(rows, cols), color)
