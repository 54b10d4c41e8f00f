"""When, in the rest of a race, a lift would have which effect."""

from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, kernel
from game.race.race import Race
from game.race.rules.advance import advance
from game.race.rules.clock import NEVER
from game.race.rules.lifting import if_lifted, newest_is_in_reach
from game.race.rules.robot_moves import reconsider
from game.race.rules.state import Arena

_MOST_WINDOWS: Final = 400


class LiftWindow(NamedTuple):
    tick: int
    length: int
    """For how many ticks a lift has the same effect."""
    deadline: int
    marooned: int
    """How many robots it would maroon."""


def lift_windows(race: Race) -> list[LiftWindow]:
    """For the newest block, leaving out the times when a robot's hand is on it. This runs the race to its end."""
    moments = np.zeros((_MOST_WINDOWS, 3), np.int64)
    count = race.course.engine(_scan)(race.arena, moments.reshape(-1).data)
    rows, ends = moments[:count].tolist(), [*moments[1:count, 0].tolist(), race.tick]
    return [
        LiftWindow(tick, end - tick, *effect) for (tick, *effect), end in zip(rows, ends, strict=False) if effect[0]
    ]


@kernel
def _scan(arena: Arena, moments: Buffer) -> int:
    race, count, last, edition, was_in_reach = arena.races[0], 0, (-1, -1), -1, False
    while not race.ending and count < _MOST_WINDOWS:
        # Away from the block a robot walks the same whether it stands or not, so the last forecast holds.
        in_reach = newest_is_in_reach(arena, 0, 0)
        deadline, marooned = if_lifted(arena, 0, 0) if in_reach or was_in_reach or edition != race.edition else last
        edition, was_in_reach = race.edition, in_reach
        if deadline != last[0] or marooned != last[1]:
            moments[3 * count], moments[3 * count + 1], moments[3 * count + 2] = race.tick, deadline, marooned
            count, last = count + 1, (deadline, marooned)
        advance(arena, 0, NEVER)
        if race.walls_moved:  # An earlier lift was waiting for a hand to let go.
            reconsider(arena, 0)
    return count
