"""What a walker can do in one decision, and the log in which it writes that down.

A log has an *entry* for each decision, `move << 2 | heading before`, and then one byte for how the walk ended.
"""

from typing import Final, NamedTuple

ESCAPED: Final = 0
CAME_BACK: Final = 1
GAVE_UP: Final = 2
WALKING: Final = 3
"""The log is full, and the walk goes on."""

AROUND: Final = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Move(NamedTuple):
    name: str
    steps_before: int
    turn: int
    steps_after: int
    senses: tuple[tuple[int, int], ...] = AROUND
    """The tiles looked at, as steps ahead and steps to the right."""

    def route(self, heading: int) -> list[int]:
        return [heading] * self.steps_before + [(heading + self.turn) & 3] * self.steps_after


def _following(hand: int) -> tuple[Move, ...]:
    senses = (1, 0), (1, hand)
    return (
        Move("left" if hand > 0 else "right", 0, -hand, 0, senses),
        Move("forward", 1, 0, 0, senses),
        Move("corner", 1, hand, 1, senses),
        Move("corner", 1, 0, 0, senses),
    )


MOVES: Final = (
    Move("forward", 0, 0, 1),
    Move("right", 0, 1, 1),
    Move("back", 0, -2, 1),
    Move("left", 0, -1, 1),
    *_following(1),
    *_following(-1),
    *(Move("seek", 1, turn, 0, ((1, 0),)) for turn in range(4)),
    Move("mirror", 0, 0, 0, ((0, 1), (0, -1))),
    Move("mirror", 0, -2, 0, ((0, 1), (0, -1))),
    Move("mirror", 0, -2, 1, ((0, 1), (0, -1))),
)

# The index in `MOVES` at which each group of moves begins.
TURN_AND_STEP: Final = 0
"""Add the number of right turns made before the step."""
RIGHT_HAND: Final = 4
LEFT_HAND: Final = 8
"""Add `TURN_AWAY`, `FORWARD`, `CORNER` or `HALF_CORNER` to either hand's index."""
SEEK: Final = 12
"""A step with no hand on a wall. Add the number of right turns made after the step."""
SWAP_HANDS: Final = 16
"""Swapping hands on a mirror. Add `GO_ON`, `TURN_ROUND` or `GO_BACK`."""

GO_ON: Final = 0
TURN_ROUND: Final = 1
GO_BACK: Final = 2
"""For a mirror halfway round a corner, with no wall on either side: the walker steps back to the tile before."""

TURN_AWAY: Final = 0
FORWARD: Final = 1
CORNER: Final = 2
HALF_CORNER: Final = 3
"""A corner cut short by an exit or a mirror."""

ENTRIES: Final = tuple((move, heading) for move in MOVES for heading in range(4))
STEPS: Final = bytes(move.steps_before + move.steps_after for move, _ in ENTRIES)
"""The steps taken, by entry."""
TURNS: Final = bytes(move.turn + 2 for move, _ in ENTRIES)
"""The right turns made, by entry, plus two."""
FIRST_STEP: Final = bytes([*move.route(heading), heading][0] for move, heading in ENTRIES)
"""The heading of the first step, by entry. Any second step is in the heading that the walker ends with."""
