"""The built-in walkers' rules. A walker goes on from its own state and the map as it now is.

A whole walk takes one call, and a robot in a race asks for one decision at a time. Either way the decisions go into a
log (see `moves`), and their number is returned.
"""

from typing import Final

from game.maze.chance import draw, one_of, walker_key
from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.maze.kernel import Buffer, Cells, Shape, fill, kernel
from game.maze.moves import (
    CAME_BACK,
    CORNER,
    ESCAPED,
    FORWARD,
    GAVE_UP,
    GO_BACK,
    GO_ON,
    HALF_CORNER,
    LEFT_HAND,
    RIGHT_HAND,
    SEEK,
    STEPS,
    SWAP_HANDS,
    TURN_AND_STEP,
    TURN_AWAY,
    TURN_ROUND,
    WALKING,
)
from game.maze.records import Record, record
from game.maze.tiles import EXIT, MIRROR, SOLID

RULES: Final = ("right-hand", "left-hand", "pledge", "tremaux", "random")
RIGHT_HAND_RULE, LEFT_HAND_RULE, PLEDGE, TREMAUX, RANDOM = range(len(RULES))

_INSIDE: Final = -1
_CHALKED: Final = 4
_EXITS: Final = bytes(tile == EXIT for tile in range(len(SOLID)))
STOPS: Final = bytes(tile in (EXIT, MIRROR) for tile in range(len(SOLID)))
_SWAPS_BEFORE_REHOMING: Final = 8


@record
class WalkerState(Record):
    rule: int
    cell: int
    heading: int
    hand: int
    """1 for the right and -1 for the left, while it has one on a wall."""
    home: int
    home_heading: int
    home_hand: int
    home_on_mirror: int
    """To be here again, facing this way, is to have come back."""
    swaps: int
    on_mirror: int
    """How many times it has swapped hands, and whether it is about to."""
    wound: int
    home_wound: int
    """Pledge's turns since it met the wall: now, and at home."""
    key: int
    decisions: int
    """The random walker's stream, and its place in it."""


@kernel
def run_rule(
    walker: WalkerState, rule: int, cells: Cells, shape: Shape, start: int, seed: int, chalk: Buffer, log: Buffer
) -> int:
    """A whole walk by `RULES[rule]`. `chalk` has a byte for each cell, and `log` one more than the `budget`."""
    begin_walk(walker, rule, cells, shape, start, seed, chalk)
    count = walk_on(walker, cells, shape, chalk, log, budget(shape))
    return end_log(log, count, GAVE_UP) if log[count] == WALKING else count


@kernel
def begin_walk(
    walker: WalkerState, rule: int, cells: Cells, shape: Shape, start: int, seed: int, chalk: Buffer
) -> None:
    walker.rule, walker.cell, walker.heading = rule, start, first_heading(shape, start)
    walker.home, walker.home_heading = start, walker.heading
    walker.hand = walker.swaps = walker.on_mirror = walker.wound = walker.decisions = 0
    walker.home_on_mirror = walker.home_wound = 0
    if rule <= LEFT_HAND_RULE:
        _enter(walker, cells, shape)
    elif rule == TREMAUX:
        fill(chalk, 0, shape.size)
        chalk[start] = _CHALKED
    elif rule == RANDOM:
        walker.key = walker_key(seed, cells, shape.size)


@kernel
def walk_on(walker: WalkerState, cells: Cells, shape: Shape, chalk: Buffer, log: Buffer, most: int) -> int:
    """Make up to `most` decisions."""
    if walker.rule <= LEFT_HAND_RULE:
        return _follow_wall(walker, cells, shape, log, most)
    if walker.rule == PLEDGE:
        return _pledge(walker, cells, shape, log, most)
    if walker.rule == TREMAUX:
        return _tremaux(walker, cells, shape, chalk, log, most)
    return _wander(walker, cells, shape, log, most)


@kernel
def notice_change(walker: WalkerState, cells: Cells, shape: Shape) -> None:
    """The map is not what it was, so only a lap from here can show that a wall leads nowhere."""
    if walker.hand and not walker.on_mirror and not SOLID[cells[under_hand(walker, shape)]]:
        walker.hand = walker.wound = 0
        if walker.rule <= LEFT_HAND_RULE:
            _feel_for_wall(walker, cells, shape)
    if walker.hand:
        _call_it_home(walker)


@kernel
def _call_it_home(walker: WalkerState) -> None:
    walker.home, walker.home_heading = walker.cell, walker.heading
    walker.home_hand, walker.home_on_mirror, walker.home_wound = walker.hand, walker.on_mirror, walker.wound


@kernel
def under_hand(walker: WalkerState, shape: Shape) -> int:
    """The cell that it touches, or 0."""
    return walker.cell + shape.offsets[(walker.heading + walker.hand) & 3] if walker.hand else 0


@kernel
def budget(shape: Shape) -> int:
    """The decisions allowed to a walker that might never stop. A wall follower needs at most four a tile."""
    tiles = shape.rows * shape.cols
    return 4 * tiles + min(16 * tiles, 1_000_000)


@kernel
def first_heading(shape: Shape, start: int) -> int:
    """For a walker that needs no wall to begin: inward from the border, or else east."""
    return max(_inward(shape, start), EAST)


@kernel
def _inward(shape: Shape, cell: int) -> int:
    row, col = cell // shape.stride, cell % shape.stride
    if col == 1:
        return EAST
    if row == 1:
        return SOUTH
    if col == shape.cols:
        return WEST
    return NORTH if row == shape.rows else _INSIDE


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


@kernel
def follow(cells: Cells, offsets: Buffer, cell: int, heading: int, hand: int, stops: bytes) -> tuple[int, int, int]:
    """The wall follower's rule. Returns a decision, its cell and its turn. The tiles in `stops` cut a corner short."""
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
    """The one that a wall follower uses now, whether or not it is on a wall."""
    return 1 if (walker.rule == RIGHT_HAND_RULE) == (walker.swaps & 1 == 0) else -1


@kernel
def _enter(walker: WalkerState, cells: Cells, shape: Shape) -> None:
    """From the border, put a hand on the outer wall."""
    cell, heading, hand = walker.cell, walker.heading, hand_of(walker)
    if _inward(shape, cell) == _INSIDE:
        _feel_for_wall(walker, cells, shape)
        return
    walker.hand = walker.home_hand = hand
    if not SOLID[cells[under_hand(walker, shape)]]:
        walker.heading = walker.home_heading = (heading + hand) & 3
    elif SOLID[cells[cell + shape.offsets[(heading - hand) & 3]]]:
        walker.home_heading = heading ^ 2  # In a doorway, it is back once it faces out.


@kernel
def _feel_for_wall(walker: WalkerState, cells: Cells, shape: Shape) -> None:
    """Face along a wall, or east if there is none beside it."""
    hand, walker.heading = hand_of(walker), EAST
    for heading in range(4):
        if SOLID[cells[walker.cell + shape.offsets[(heading + hand) & 3]]]:
            walker.hand, walker.heading = hand, heading
            _call_it_home(walker)
            return


@kernel
def _follow_wall(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, most: int) -> int:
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
            walker.on_mirror = cells[cell] == MIRROR
            ending = WALKING if walker.on_mirror else ESCAPED
            break
        if cell == home and heading == home_heading:
            ending = CAME_BACK
            break
    walker.cell, walker.heading = cell, heading
    return count, ending


@kernel
def _seek_wall(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, count: int) -> tuple[int, int]:
    """With no hand on a wall, it has none for a mirror to swap."""
    walker.cell += shape.offsets[EAST]
    if cells[walker.cell] != EXIT:
        _feel_for_wall(walker, cells, shape)
    log[count] = (SEEK + walker.heading) << 2 | EAST
    return count + 1, ESCAPED if cells[walker.cell] == EXIT else WALKING


@kernel
def _swap_hands(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, count: int) -> tuple[int, int]:
    """Go on along the wall on the other side, or if there is none, back along this one."""
    heading, had_wall = walker.heading, SOLID[cells[under_hand(walker, shape)]]
    walker.hand, walker.swaps, walker.on_mirror = -walker.hand, walker.swaps + 1, 0
    outcome = GO_ON
    if not SOLID[cells[under_hand(walker, shape)]]:
        walker.heading, outcome = heading ^ 2, TURN_ROUND
        if not had_wall and not SOLID[cells[walker.cell - shape.offsets[heading]]]:
            walker.cell, outcome = walker.cell - shape.offsets[heading], GO_BACK
            walker.on_mirror = cells[walker.cell] == MIRROR
    log[count] = (SWAP_HANDS + outcome) << 2 | heading
    at_home = walker.cell == walker.home and walker.heading == walker.home_heading
    if at_home and walker.hand == walker.home_hand and walker.on_mirror == walker.home_on_mirror:
        return count + 1, CAME_BACK
    # A mirror can lead into a loop that home is not on. Moving home ever less often finds any loop.
    overdue = walker.swaps >= _SWAPS_BEFORE_REHOMING and not walker.swaps & (walker.swaps - 1)
    if overdue or (walker.home_on_mirror and not walker.on_mirror):
        _call_it_home(walker)
    return count + 1, WALKING


@kernel
def _pledge(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, most: int) -> int:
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
                ending = CAME_BACK  # A whole lap, and no nearer to coming free.
        count += 1
        if cells[cell] == EXIT:
            ending = ESCAPED
    walker.cell, walker.heading, walker.wound, walker.hand = cell, heading, wound, wound != 0
    walker.home, walker.home_heading, walker.home_wound = home, home_heading, home_wound
    return end_log(log, count, ending)


@kernel
def _tremaux(walker: WalkerState, cells: Cells, shape: Shape, chalk: Buffer, log: Buffer, most: int) -> int:
    """Chalk each tile with the way back. Take an unmarked tile, the rightmost first, or else that way back."""
    cell, heading, offsets, count, ending = walker.cell, walker.heading, shape.offsets, 0, WALKING
    while count < most:
        for lefts in range(4):
            way = (heading + 1 - lefts) & 3
            onto = cell + offsets[way]
            if not SOLID[cells[onto]] | chalk[onto]:
                chalk[onto] = _CHALKED | (way ^ 2)
                break
        else:
            way = chalk[cell] & 3
            onto = cell + offsets[way]
            if cell == walker.home or SOLID[cells[onto]]:
                ending = CAME_BACK
                break
        log[count] = (TURN_AND_STEP + (way - heading) % 4) << 2 | heading
        count += 1
        cell, heading = onto, way
        if cells[cell] == EXIT:
            ending = ESCAPED
            break
    walker.cell, walker.heading = cell, heading
    return end_log(log, count, ending)


@kernel
def _wander(walker: WalkerState, cells: Cells, shape: Shape, log: Buffer, most: int) -> int:
    """Take any open way but the one behind, which is for dead ends."""
    cell, heading, key, made, stride = walker.cell, walker.heading, walker.key, walker.decisions, shape.stride
    count, ending, allowed = 0, WALKING, min(most, budget(shape) - made)
    while count < allowed:
        ways = 15 - (
            SOLID[cells[cell + 1]]
            + 2 * SOLID[cells[cell + stride]]
            + 4 * SOLID[cells[cell - 1]]
            + 8 * SOLID[cells[cell - stride]]
        )
        if not ways:
            ending = CAME_BACK
            break
        onward = ways & ~(1 << (heading ^ 2)) if made + count else ways
        way = one_of(draw(key, made + count), onward if onward else ways)
        log[count] = (TURN_AND_STEP + (way - heading) % 4) << 2 | heading
        count += 1
        cell, heading = cell + shape.offsets[way], way
        if cells[cell] == EXIT:
            ending = ESCAPED
            break
    walker.cell, walker.heading, walker.decisions = cell, heading, made + count
    return end_log(log, count, ending if allowed else GAVE_UP)
