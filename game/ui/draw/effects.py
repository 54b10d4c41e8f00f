"""Dust, sparks, floating words and shake. They have their own random stream, and no say in the rules."""

from dataclasses import dataclass
from math import cos, sin, tau
from random import Random

from pygame import Rect, Surface

from game.ui.art.font import render
from game.ui.art.palette import GOLD, INK, TEXT, Color
from game.ui.art.sprites import frame_count, prop
from game.ui.draw.route_lines import draw_line
from game.ui.layout import Point
from game.ui.widgets.text import place

_PUFF_FRAMES_A_SECOND = 18
_TILES_A_SECOND = 60
_WORD_SECONDS = 0.7
_WORD_RISE = 22
_GRAVITY = 220
_SHAKE_DECAY = 16  # Pixels a second.


@dataclass
class _Spark:
    point: Point
    velocity: tuple[float, float]
    color: Color
    born: float
    dies: float


class Effects:
    def __init__(self, reduced_motion: bool) -> None:
        self._calm = reduced_motion
        self._chance = Random(0)
        self._now = self._shake = 0.0
        self._puffs: list[tuple[str, Point, float]] = []
        self._words: list[tuple[str, Color, Point, float, int]] = []
        self._sparks: list[_Spark] = []
        self.trace([])

    def puff(self, name: str, point: Point) -> None:
        self._puffs.append((name, point, self._now))

    def trace(self, way: list[Point]) -> None:
        """Draw a way out, one tile after another."""
        self._way, self._way_born = way, self._now

    def say(self, words: str, point: Point, color: Color = GOLD, scale: int = 1) -> None:
        self._words.append((words, color, point, self._now, scale))

    def spray(
        self, point: Point, count: int, speed: float, seconds: float, colors: tuple[Color, ...] = (GOLD, TEXT)
    ) -> None:
        chance = self._chance
        for _ in range(0 if self._calm else count):
            angle, force = chance.uniform(0, tau), speed * chance.uniform(0.3, 1)
            velocity = force * cos(angle), force * sin(angle) - speed / 2
            dies = self._now + seconds * chance.uniform(0.5, 1)
            self._sparks.append(_Spark(point, velocity, chance.choice(colors), self._now, dies))

    def shake(self, pixels: float) -> None:
        if not self._calm:
            self._shake = max(self._shake, pixels)

    def shaken(self, point: Point) -> Point:
        reach = int(self._shake)
        if not reach:
            return point
        return point[0] + self._chance.randint(-reach, reach), point[1] + self._chance.randint(-reach, reach)

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._shake = max(0.0, self._shake - _SHAKE_DECAY * seconds)
        self._puffs = [puff for puff in self._puffs if self._frame(puff[2]) < frame_count(puff[0])]
        self._words = [word for word in self._words if self._now - word[3] < _WORD_SECONDS]
        self._sparks = [spark for spark in self._sparks if spark.dies > self._now]

    def draw_markers(self, canvas: Surface, origin: Point) -> None:
        """Draw the traced way out, which lies under the racers."""
        draw_line(canvas, origin, self._way[: int((self._now - self._way_born) * _TILES_A_SECOND)], TEXT)

    def draw_particles(self, canvas: Surface, origin: Point) -> None:
        left, top = origin
        for name, (x, y), born in self._puffs:
            place(canvas, prop(name, self._frame(born)), (left + x, top + y))
        for spark in self._sparks:
            age, size = self._now - spark.born, 2 if spark.dies - self._now > 0.1 else 1
            x = left + spark.point[0] + int(spark.velocity[0] * age)
            y = top + spark.point[1] + int(spark.velocity[1] * age + _GRAVITY * age * age / 2)
            canvas.fill(spark.color, (x, y, size, size))

    def draw_words(self, canvas: Surface, origin: Point, view: Rect) -> None:
        """They are kept within the sides of `view`."""
        left, top = origin
        for words, color, (x, y), born, scale in self._words:
            risen = int(_WORD_RISE * ((self._now - born) / _WORD_SECONDS) ** 0.5)
            picture = render(words, color, scale, outline=INK)
            middle = picture.get_rect(centerx=left + x).clamp(view).centerx
            place(canvas, picture, (middle, top + y - risen), "midbottom")

    def _frame(self, born: float) -> int:
        return int((self._now - born) * _PUFF_FRAMES_A_SECOND)
