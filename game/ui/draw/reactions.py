"""What floats over a race: a robot's puzzlement and dizziness, the blocks' rattle, and the cue to lift."""

from collections.abc import Sequence
from typing import Final

from pygame import Surface

from game.race.live_race import LiveRace
from game.ui.art.palette import GOLD
from game.ui.art.sprites import prop
from game.ui.draw.board import center_of
from game.ui.draw.racers import BLOCKS, RacerSprite
from game.ui.layout import Point
from game.ui.widgets.text import place, write

_PUZZLED_SECONDS: Final = 0.55


class Reactions:
    def __init__(self, race: LiveRace) -> None:
        self._race = race
        self._puzzled_at: dict[int, float] = {}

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
        for who, figure in enumerate(robots):
            x, y = figure.moved(*origin).point
            if (mood := self.mood(who, seconds)) == "dizzy":
                place(canvas, prop("dizzy", int(seconds * 14)), (x, y - 18))
                write(
                    canvas,
                    f"{self._race.robots[who].turn_sum:+}",
                    (x, y - 24),
                    GOLD,
                    anchor="midbottom",
                    scale=2,
                    outlined=True,
                )
            elif mood:
                place(canvas, prop("puzzled", min(3, int((seconds - self._puzzled_at[who]) * 24))), (x, y - 24))
        for figure in cued:
            x, y = figure.moved(*origin).point
            place(canvas, prop("lift-cue", int(seconds * 12)), (x, y - 24))
