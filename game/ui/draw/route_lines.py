"""A route as a line along the floor."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Rect, Surface

from game.ui.art.palette import INK, Color
from game.ui.layout import Point


def draw_line(canvas: Surface, origin: Point, points: Sequence[Point], color: Color, width: int = 2) -> None:
    """Draw an outlined line through `points`. Every segment must be horizontal or vertical."""
    joint = Rect(origin[0] - width // 2, origin[1] - width // 2, width, width)
    strokes = [joint.move(start).union(joint.move(end)) for start, end in pairwise(points)]
    for stroke in strokes:
        canvas.fill(INK, stroke.inflate(2, 2).clip(canvas.get_clip()))
    for stroke in strokes:
        canvas.fill(color, stroke.clip(canvas.get_clip()))
