"""Walkers that keep a hand on a wall: the right-hand rule, its mirror image, and Pledge's."""

from typing import Final

from game.kernels.kernel import Buffer, Cells, kernel
from game.maze.grid import EAST, Shape
from game.maze.tiles import EXIT, SOLID, SWAPS_HANDS
from game.maze.walkers.moves import (
    CAME_BACK,
    CORNER,
    ESCAPED,
    FORWARD,
    GO_BACK,
    GO_ON,
    HALF_CORNER,
    LEFT_HAND,
    RIGHT_HAND,
    SEEK,
    SWAP_HANDS,
    TURN_AWAY,
    TURN_ROUND,
    WALKING,
)
from game.maze.walkers.state import INSIDE, WalkerState, end_log, inward_heading

_EXITS: Final = bytes(tile == EXIT for tile in range(len(SOLID)))
STOPS: Final = bytes(tile == EXIT or swaps for tile, swaps in enumerate(SWAPS_HANDS))
_SWAPS_BEFORE_REHOMING: Final = 8


@kernel
def notice_change(walker: WalkerState, cells: Cells, shape: Shape) -> None:
    """Tell a walker that the map has changed. Only a full lap from here can now show that its wall leads nowhere."""
    if walker.hand and not walker.on_mirror and not SOLID[cells[under_hand(walker, shape)]]:
        walker.hand = walker.wound = 0
        if walker.first_hand:
            _feel_for_wall(walker, cells, shape)
    if walker.hand:
        _call_it_home(walker)


@kernel
def _call_it_home(walker: WalkerState) -> None:
    walker.home, walker.home_heading = walker.cell, walker.heading
    walker.home_hand, walker.home_on_mirror, walker.home_wound = walker.hand, walker.on_mirror, walker.wound


@kernel
def under_hand(walker: WalkerState, shape: Shape) -> int:
    """The cell that the walker's hand touches, or 0 if it has no hand on a wall."""
    return walker.cell + shape.offsets[(walker.heading + walker.hand) & 3] if walker.hand else 0


@kernel
def follow(cells: Cells, offsets: Buffer, cell: int, heading: int, hand: int, stops: bytes) -> tuple[int, int, int]:
    """The wall follower's rule.

    Returns the decision, the new cell and the turn. Tiles in `stops` cut a corner short.
    """
    ahead = cell + offsets[heading]
    if SOLID[cells[ahead]]:
        return TURN_AWAY, cell, -hand
    beside = ahead + offsets[(heading + hand) & 3]
    if SOLID[cells[beside]]:
        return FORWARD, ahead, 0
    if stops[cells[ahead]]:
        return HALF_CORNER, ahead, 0
    return CORNER, beside, hand


@kernel
def hand_of(walker: WalkerState) -> int:
    """The hand that a wall follower is using now, whether or not that hand is on a wall."""
    return -walker.first_hand if walker.swaps & 1 else walker.first_hand


@kernel
def put_hand_on_wall(walker: WalkerState, cells: Cells, shape: Shape, seed: int, memory: Buffer) -> None:
    """Prepare a wall follower. On the border it takes the outer wall, and elsewhere any wall beside it."""
    cell, heading, hand = walker.cell, walker.heading, hand_of(walker)
    if inward_heading(shape, cell) == INSIDE:
        _feel_for_wall(walker, cells, shape)
        return
    walker.hand = walker.home_hand = hand
    if not SOLID[cells[under_hand(walker, shape)]]:
        walker.heading = walker.home_heading = (heading + hand) & 3
    elif SOLID[cells[cell + shape.offsets[(heading - hand) & 3]]]:
        walker.home_heading = heading ^ 2  # A walker that starts in a doorway has come back once it faces out.


@kernel
def _feel_for_wall(walker: WalkerState, cells: Cells, shape: Shape) -> None:
    """Turn the walker so that its hand is on a neighbouring wall. With no such wall, it faces east."""
    hand, walker.heading = hand_of(walker), EAST
    for heading in range(4):
        if SOLID[cells[walker.cell + shape.offsets[(heading + hand) & 3]]]:
            walker.hand, walker.heading = hand, heading
            _call_it_home(walker)
            return


@kernel
def follow_wall(walker: WalkerState, cells: Cells, shape: Shape, memory: Buffer, log: Buffer, most: int) -> int:
    count, ending = 0, WALKING
    while count < most and ending == WALKING:
        if walker.on_mirror:
            count, ending = _swap_hands(walker, cells, shape, log, count)
        elif walker.hand:
            count, ending = _keep_hand_on_wall(walker, cells, shape, log, count, most)
        else:
            count, ending = _seek_wall(walker, cells, shape, log, count)
    return end_log(log, count, ending)


@kernel
def _keep_hand_on_wall(
    walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, count: int, most: int
) -> tuple[int, int]:
    cell, heading, hand, offsets = walker.cell, walker.heading, walker.hand, shape.offsets
    home = walker.home if hand == walker.home_hand and not walker.home_on_mirror else 0
    home_heading = walker.home_heading
    moves, ending = RIGHT_HAND if hand > 0 else LEFT_HAND, WALKING
    while count < most:
        decision, cell, turn = follow(cells, offsets, cell, heading, hand, STOPS)
        log[count] = (moves + decision) << 2 | heading
        count += 1
        heading = (heading + turn) & 3
        if STOPS[cells[cell]] and decision != TURN_AWAY:
            walker.on_mirror = SWAPS_HANDS[cells[cell]]
            ending = WALKING if walker.on_mirror else ESCAPED
            break
        if cell == home and heading == home_heading:
            ending = CAME_BACK
            break
    walker.cell, walker.heading = cell, heading
    return count, ending


@kernel
def _seek_wall(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, count: int) -> tuple[int, int]:
    """Step east in search of a wall. Mirrors are ignored, since the walker has no hand on a wall to swap."""
    walker.cell += shape.offsets[EAST]
    if cells[walker.cell] != EXIT:
        _feel_for_wall(walker, cells, shape)
    log[count] = (SEEK + walker.heading) << 2 | EAST
    return count + 1, ESCAPED if cells[walker.cell] == EXIT else WALKING


@kernel
def _swap_hands(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, count: int) -> tuple[int, int]:
    """Swap hands on a mirror. The walker goes on along the wall on its other side, or turns back if there is none."""
    heading, had_wall = walker.heading, SOLID[cells[under_hand(walker, shape)]]
    walker.hand, walker.swaps, walker.on_mirror = -walker.hand, walker.swaps + 1, 0
    outcome = GO_ON
    if not SOLID[cells[under_hand(walker, shape)]]:
        walker.heading, outcome = heading ^ 2, TURN_ROUND
        if not had_wall and not SOLID[cells[walker.cell - shape.offsets[heading]]]:
            walker.cell, outcome = walker.cell - shape.offsets[heading], GO_BACK
            walker.on_mirror = SWAPS_HANDS[cells[walker.cell]]
    log[count] = (SWAP_HANDS + outcome) << 2 | heading
    at_home = walker.cell == walker.home and walker.heading == walker.home_heading
    if at_home and walker.hand == walker.home_hand and walker.on_mirror == walker.home_on_mirror:
        return count + 1, CAME_BACK
    # A mirror can lead into a loop that never passes `home`. Moving `home` at ever longer intervals detects any loop.
    overdue = walker.swaps >= _SWAPS_BEFORE_REHOMING and not walker.swaps & (walker.swaps - 1)
    if overdue or (walker.home_on_mirror and not walker.on_mirror):
        _call_it_home(walker)
    return count + 1, WALKING


@kernel
def pledge(walker: WalkerState, cells: Cells, shape: Shape, memory: Buffer, log: Buffer, most: int) -> int:
    """Go straight on. At a wall, follow it with the right hand until the turns made since then cancel out."""
    cell, heading, wound, count, ending = walker.cell, walker.heading, walker.wound, 0, WALKING
    home, home_heading, home_wound = walker.home, walker.home_heading, walker.home_wound
    while count < most and ending == WALKING:
        if not wound and not SOLID[cells[cell + shape.offsets[heading]]]:
            log[count] = SEEK << 2 | heading
            cell += shape.offsets[heading]
        else:
            decision, cell, turn = follow(cells, shape.offsets, cell, heading, 1, _EXITS)
            log[count] = (RIGHT_HAND + decision) << 2 | heading
            heading = (heading + turn) & 3
            wound += turn
            if wound == turn:
                home, home_heading, home_wound = cell, heading, wound
            elif cell == home and heading == home_heading and abs(wound) >= abs(home_wound):
                ending = CAME_BACK  # The walker has made a whole lap, and its turns are no nearer to cancelling out.
        count += 1
        if cells[cell] == EXIT:
            ending = ESCAPED
    walker.cell, walker.heading, walker.wound, walker.hand = cell, heading, wound, wound != 0
    walker.home, walker.home_heading, walker.home_wound = home, home_heading, home_wound
    return end_log(log, count, ending)
