"""What floats over a race: a robot's puzzlement and dizziness, the blocks' rattle, and the cue to lift."""

from collections.abc import Sequence
from typing import Final

from pygame import Rect, Surface

from game.race.live_race import LiveRace
from game.race.rules.clock import TICKS_PER_SECOND
from game.ui.art.palette import BAD, GOLD, INK
from game.ui.art.sprites import prop
from game.ui.draw.board import center_of
from game.ui.draw.racers import BLOCKS, RacerSprite
from game.ui.layout import Point
from game.ui.widgets.hints import keycap
from game.ui.widgets.text import place

_PUZZLED_SECONDS: Final = 0.55


class Reactions:
    def __init__(self, race: LiveRace) -> None:
        self._race = race
        self._puzzled_at: dict[int, float] = {}
        self._marooned_at: dict[int, int] = {}
        self.lift_key = ""
        """The name of the key that lifts, which is shown with the cue."""

    def puzzle(self, who: int, seconds: float) -> None:
        self._puzzled_at[who] = seconds

    def mood(self, who: int, seconds: float) -> str | None:
        if self._race.robots[who].marooned:
            return "dizzy"
        return "puzzled" if who in self._puzzled_at and seconds < self._puzzled_at[who] + _PUZZLED_SECONDS else None

    def draw_blocks(self, canvas: Surface, origin: Point, seconds: float) -> None:
        for who, name in enumerate(BLOCKS[: len(self._race.players)]):
            for block in self._race.blocks_of(who):
                x, y = center_of(self._race.course.maze.position(block.cell))
                rattle = (int(seconds * 30) % 2 * 2 - 1) * block.lifting
                place(canvas, prop(name), (origin[0] + x + rattle, origin[1] + y - 2 * block.lifting))

    def draw_over(
        self, canvas: Surface, origin: Point, seconds: float, robots: Sequence[RacerSprite], cued: Sequence[RacerSprite]
    ) -> None:
        """`cued` are the players who should lift now."""
        for who, sprite in enumerate(robots):
            x, y = sprite.moved(*origin).point
            if (mood := self.mood(who, seconds)) == "dizzy":
                place(canvas, prop("dizzy", int(seconds * 14)), (x, y - 18))
                self._draw_rescue_timer(canvas, who, (x, y - 28))
            elif mood:
                place(canvas, prop("puzzled", min(3, int((seconds - self._puzzled_at[who]) * 24))), (x, y - 24))
        for sprite in cued:
            x, y = sprite.moved(*origin).point
            cue = place(canvas, prop("lift-cue", int(seconds * 12)), (x, y - 24))
            if self.lift_key:
                place(canvas, keycap(self.lift_key), (x, cue.top), "midbottom")

    def _draw_rescue_timer(self, canvas: Surface, who: int, middle: Point) -> None:
        """A marooned robot still wins when its time runs out, so a bar over its head shows what is left."""
        due, now = self._race.robots[who].due, self._race.tick
        left = max(0, due - now) / max(1, due - self._marooned_at.setdefault(who, now))
        bar = Rect(0, 0, 30, 7)
        bar.center = middle
        canvas.fill(INK, bar)
        canvas.fill(BAD if due - now < TICKS_PER_SECOND else GOLD, (bar.x + 1, bar.y + 1, round(28 * min(1, left)), 5))
        place(canvas, prop("clock"), bar.midleft, "midright")
