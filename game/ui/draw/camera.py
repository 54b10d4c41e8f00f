"""Which part of a maze is in view."""

from math import dist, exp

from pygame import Rect

from game.ui.layout import Point

_MARGIN = 20  # Pixels seen beyond the maze, so that no one runs along the very edge of the screen.
_STIFFNESS = 9.0
_FURTHEST_GLIDE = 900  # The camera jumps, rather than glides, to a point more than this many pixels away.


class Camera:
    """Centres a maze that fits its view, and follows a point across one that does not."""

    def __init__(self, view: Rect, maze_area: Rect, point: Point) -> None:
        self.view, self._size = view, maze_area.size
        self._x, self._y = self._origin_for(point)

    @property
    def origin(self) -> Point:
        """Where on the canvas the maze's top left is."""
        return round(self._x), round(self._y)

    @property
    def sees_all(self) -> bool:
        return self._size[0] <= self.view.width and self._size[1] <= self.view.height

    def follow(self, point: Point, seconds: float) -> None:
        x, y = self._origin_for(point)
        share = 1.0 if dist((x, y), (self._x, self._y)) > _FURTHEST_GLIDE else 1 - exp(-_STIFFNESS * seconds)
        self._x += (x - self._x) * share
        self._y += (y - self._y) * share

    def _origin_for(self, point: Point) -> tuple[float, float]:
        view = self.view
        return view.x + _offset(point[0], self._size[0], view.width), view.y + _offset(
            point[1], self._size[1], view.height
        )


def _offset(point: int, length: int, room: int) -> int:
    return (room - length) // 2 if length <= room else max(room - length - _MARGIN, min(room // 2 - point, _MARGIN))
