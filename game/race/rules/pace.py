"""How fast the robots go. All the robots in a race share one speed, which is fixed before any block is set."""

from math import ceil
from typing import Final, NamedTuple

from game.kernels.kernel import kernel
from game.race.rules.clock import TICKS_PER_SECOND, TILE_TICKS

TOP_SPEED: Final = 2
"""As a multiple of a player's speed.

The eye loses anything faster, so a robot paced by par gets a head start instead.
"""
CIRCLING_SPEED: Final = 6.0
"""Tiles a second, for a robot that will never get out."""
SLOWEST: Final = 0.1
FASTEST: Final = 60
"""The limits of a speed that is given in tiles a second."""

_SPEED_PRECISION: Final = 1000


class Pace(NamedTuple):
    """A robot covers `distance` (see `step_ticks`) in `ticks`. Whole numbers keep its arrivals exact."""

    distance: int
    ticks: int
    head_start: int
    deadline: int
    """When the race is lost, if no block is set."""

    @property
    def tiles_a_second(self) -> float:
        return self.distance / self.ticks * TICKS_PER_SECOND / TILE_TICKS

    def time_for(self, length: int) -> int:
        return ticks_to_cover(self, length)


@kernel
def ticks_to_cover(pace: Pace, length: int) -> int:
    return max(1, -((pace.head_start - length) * pace.ticks // pace.distance))


@kernel
def time_allowed(par: int, multiple: float) -> int:
    return ceil(multiple * par)


@kernel
def finishing_at(deadline: int, length: int) -> Pace:
    """The pace at which a route of `length` ends exactly at `deadline`."""
    head_start = max(0, length - TOP_SPEED * deadline)
    return Pace(length - head_start, deadline, head_start, deadline)


def at_speed(tiles_a_second: float, length: int) -> Pace:
    distance, ticks = round(tiles_a_second * _SPEED_PRECISION) * TILE_TICKS, TICKS_PER_SECOND * _SPEED_PRECISION
    pace = Pace(distance, ticks, 0, 0)
    return pace._replace(deadline=pace.time_for(length))
