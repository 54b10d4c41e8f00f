"""What a built-in walker remembers between decisions, and the kernels that every kind of walker uses."""

from typing import Final

from game.kernels.kernel import Buffer, kernel
from game.kernels.structs import IntStruct, int_fields
from game.maze.grid import EAST, NORTH, SOUTH, WEST, Shape
from game.maze.walkers.moves import STEPS

INSIDE: Final = -1


@int_fields
class WalkerState(IntStruct):
    kind: int
    """The walker's row in `WALKER_KINDS`."""
    cell: int
    heading: int
    first_hand: int
    """The hand that a wall follower began with. It is 0 for every other kind."""
    hand: int
    """The hand that is on a wall: 1 for the right, -1 for the left, or 0 for neither."""
    home: int
    home_heading: int
    home_hand: int
    home_on_mirror: int
    """The walker has come back when its state matches all four `home` fields again."""
    swaps: int
    on_mirror: int
    """How many times the walker has swapped hands, and whether it is on a mirror and about to swap."""
    wound: int
    home_wound: int
    """The sum of the Pledge walker's turns since it met the wall: now, and when it was at `home`."""
    key: int
    decisions: int
    """The key of the random walker's stream of numbers, and how many it has drawn."""


@kernel
def budget(shape: Shape) -> int:
    """The decisions allowed to a walker that might never stop. A wall follower needs at most four a tile."""
    tiles = shape.rows * shape.cols
    return 4 * tiles + min(16 * tiles, 1_000_000)


@kernel
def first_heading(shape: Shape, start: int) -> int:
    """The starting heading: inward from the border, or else east. A wall follower may then turn to find its wall."""
    return max(inward_heading(shape, start), EAST)


@kernel
def inward_heading(shape: Shape, cell: int) -> int:
    row, col = cell // shape.stride, cell % shape.stride
    if col == 1:
        return EAST
    if row == 1:
        return SOUTH
    if col == shape.cols:
        return WEST
    return NORTH if row == shape.rows else INSIDE


@kernel
def end_log(log: Buffer, count: int, ending: int) -> int:
    log[count] = ending
    return count


@kernel
def steps_in(log: Buffer, count: int) -> int:
    steps = 0
    for decision in range(count):
        steps += STEPS[log[decision]]
    return steps
