"""The time around a race: the look and the countdown before it, and the flourish after."""

from typing import Final

from game.race.rules.clock import to_seconds, to_ticks

COUNT_FROM: Final = 3
_LONGEST_BEAT: Final = to_ticks(0.5)
_SHORTEST_BEAT: Final = to_ticks(0.3)


class Timeline:
    def __init__(self, look_seconds: float) -> None:
        self.look = to_ticks(look_seconds)
        self.clock = -self.look
        """Ticks since the signal. Unlike the race's clock, this one runs before the start and after the finish."""
        self.age = 0
        """Ticks since the maze was first shown, including any time spent waiting."""
        self.waiting = False
        """Whether the clock is stopped until the player acts."""

    @property
    def seconds(self) -> float:
        """The time since the maze was first shown, which drives animations."""
        return to_seconds(self.age)

    @property
    def count(self) -> int:
        """The countdown's number: more than `COUNT_FROM` before it begins, and 0 from the signal on."""
        return COUNT_FROM + 1 if self.waiting else max(0, -(self.clock // self._beat))

    @property
    def look_left(self) -> float:
        """The share of the look that is left: 1 when the maze appears, and 0 two beats before the signal."""
        settled = min(2 * self._beat, self.look // 2)
        return max(0.0, (-self.clock - settled) / max(1, self.look - settled))

    def skip_look(self) -> None:
        self.clock = max(self.clock, -self._beat)

    @property
    def _beat(self) -> int:
        return max(_SHORTEST_BEAT, min(_LONGEST_BEAT, self.look // COUNT_FROM))
