"""What a walker can do in one decision, and the log in which it writes that down.

A log has a byte for each decision, `move << 2 | heading before`, and then one for how the walk ended.
"""

from typing import Final, NamedTuple

from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.maze.kernel import kernel

RIGHT_HAND: Final = 1
LEFT_HAND: Final = -1

ESCAPED: Final = 0
CAME_BACK: Final = 1
GAVE_UP: Final = 2


class Move(NamedTuple):
    name: str
    steps_before: int
    turn: int
    steps_after: int


MOVES: Final = (
    # A turn and then a step. The first four are numbered by their right turns.
    Move("forward", 0, 0, 1),
    Move("right", 0, 1, 1),
    Move("back", 0, -2, 1),
    Move("left", 0, -1, 1),
    # A wall follower's moves; each for the right hand is followed by its mirror image.
    Move("left", 0, -1, 0),
    Move("right", 0, 1, 0),
    Move("forward", 1, 0, 0),
    Move("forward", 1, 0, 0),
    Move("corner", 1, 1, 1),
    Move("corner", 1, -1, 1),
    Move("corner", 1, 0, 0),
    Move("corner", 1, 0, 0),
    # With no hand on a wall.
    Move("seek", 1, 0, 0),
)
TURN_AWAY: Final = 4
FORWARD: Final = 6
CORNER: Final = 8
HALF_CORNER: Final = 10
SEEK: Final = 12


@kernel
def offset(heading: int, stride: int) -> int:
    """What a step adds to a cell. `heading` may be any turn sum."""
    length = stride if heading & 1 else 1
    return -length if heading & 2 else length


@kernel
def inward(start: int, rows: int, stride: int) -> int:
    """The heading that faces into the maze from a cell on its border, or -1 from any other."""
    row = start // stride
    col = start - row * stride
    if col == 1:
        return EAST
    if row == 1:
        return SOUTH
    if col == stride - 2:
        return WEST
    return NORTH if row == rows else -1


@kernel
def budget(rows: int, stride: int) -> int:
    """The decisions allowed to a walker that might never stop. A wall follower needs fewer than four a tile."""
    tiles = rows * (stride - 2)
    return 4 * tiles + min(16 * tiles, 1_000_000)
