"""The built-in walkers' rules. Each fills a log (see `moves`) and returns the number of its decisions."""

from typing import Final

from game.maze.chance import draw, one_of, walker_key
from game.maze.grid import EAST, EXIT, NORTH, SOUTH, WALL, WEST
from game.maze.kernel import Buffer, Cells, Shape, kernel
from game.maze.moves import (
    CAME_BACK,
    CORNER,
    ESCAPED,
    FORWARD,
    GAVE_UP,
    HALF_CORNER,
    LEFT_HAND,
    RIGHT_HAND,
    SEEK,
    TURN_AND_STEP,
    TURN_AWAY,
)

RULES: Final = ("right-hand", "left-hand", "pledge", "tremaux", "random")
_RIGHT_HAND_RULE, _LEFT_HAND_RULE, _PLEDGE, _TREMAUX, _RANDOM = range(len(RULES))

_INSIDE: Final = -1
_CHALKED: Final = 4


@kernel
def run_rule(rule: int, cells: Cells, shape: Shape, start: int, seed: int, chalk: Buffer, log: Buffer) -> int:
    """Walk by `RULES[rule]`. `chalk` has a byte for each cell, and `log` one more than the `budget`."""
    if rule == _PLEDGE:
        return _pledge(cells, shape, start, log)
    if rule == _TREMAUX:
        return _tremaux(cells, shape, start, chalk, log)
    if rule == _RANDOM:
        return _wander(cells, shape, start, walker_key(seed, cells, shape.size), log)
    return _follow_wall(cells, shape, start, 1 if rule == _RIGHT_HAND_RULE else -1, log)


@kernel
def decide(ahead: int, beside: int) -> int:
    """The wall follower's rule, from the tile ahead and the one next to that on the side of its hand."""
    if ahead == WALL:
        return TURN_AWAY
    if beside == WALL:
        return FORWARD
    return HALF_CORNER if ahead == EXIT else CORNER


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
def _heading_along_wall(cells: Cells, offsets: Buffer, cell: int, hand: int) -> int:
    for heading in range(4):
        if cells[cell + offsets[(heading + hand) & 3]] == WALL:
            return heading
    return _INSIDE


@kernel
def follow(cells: Cells, offsets: Buffer, cell: int, heading: int, hand: int) -> tuple[int, int, int]:
    """Make one decision along a wall. Return it, the cell it leads to and the turn made."""
    ahead = cell + offsets[heading]
    beside = ahead + offsets[(heading + hand) & 3]
    decision = decide(cells[ahead], cells[beside])
    if decision == TURN_AWAY:
        return decision, cell, -hand
    if decision == CORNER:
        return decision, beside, hand
    return decision, ahead, 0


@kernel
def _follow_wall(cells: Cells, shape: Shape, cell: int, hand: int, log: Buffer) -> int:
    """Keep a hand on the wall: 1 is the right hand and -1 the left."""
    offsets, count, in_doorway = shape.offsets, 0, False
    heading = _inward(shape, cell)
    if heading == _INSIDE:
        heading = _heading_along_wall(cells, offsets, cell, hand)
        while heading == _INSIDE:
            cell += offsets[EAST]
            heading = EAST if cells[cell] == EXIT else _heading_along_wall(cells, offsets, cell, hand)
            log[count] = (SEEK + max(heading, EAST)) << 2 | EAST
            count += 1
    elif cells[cell + offsets[(heading + hand) & 3]] != WALL:
        heading = (heading + hand) & 3
    else:
        in_doorway = cells[cell + offsets[(heading - hand) & 3]] == WALL

    home, home_heading = cell, heading ^ 2 if in_doorway else heading
    moves = RIGHT_HAND if hand > 0 else LEFT_HAND
    while cells[cell] != EXIT:
        decision, cell, turn = follow(cells, offsets, cell, heading, hand)
        log[count] = (moves + decision) << 2 | heading
        count += 1
        heading = (heading + turn) & 3
        if cell == home and heading == home_heading:
            return end_log(log, count, CAME_BACK)
    return end_log(log, count, ESCAPED)


@kernel
def _pledge(cells: Cells, shape: Shape, cell: int, log: Buffer) -> int:
    """Go straight on. At a wall, follow it with the right hand until the turns made since then cancel out."""
    heading, wound = first_heading(shape, cell), 0
    home, home_heading = cell, heading
    for count in range(budget(shape)):
        if not wound and cells[cell + shape.offsets[heading]] != WALL:
            log[count] = SEEK << 2 | heading
            cell += shape.offsets[heading]
        else:
            decision, cell, turn = follow(cells, shape.offsets, cell, heading, 1)
            log[count] = (RIGHT_HAND + decision) << 2 | heading
            heading = (heading + turn) & 3
            wound += turn
            if wound == turn:
                home, home_heading = cell, heading
            elif wound and cell == home and heading == home_heading:
                # A whole lap without coming free: this wall goes all the way around it.
                return end_log(log, count + 1, CAME_BACK)
        if cells[cell] == EXIT:
            return end_log(log, count + 1, ESCAPED)
    return end_log(log, budget(shape), GAVE_UP)


@kernel
def _tremaux(cells: Cells, shape: Shape, start: int, chalk: Buffer, log: Buffer) -> int:
    """Chalk each tile with the way back. Take an unmarked tile, the rightmost first, or else that way back."""
    for cell in range(shape.size):
        chalk[cell] = cells[cell] == WALL
    cell, heading, count = start, first_heading(shape, start), 0
    chalk[start] = _CHALKED
    while cells[cell] != EXIT:
        for lefts in range(4):
            way = (heading + 1 - lefts) & 3
            if not chalk[cell + shape.offsets[way]]:
                chalk[cell + shape.offsets[way]] = _CHALKED | (way ^ 2)
                break
        else:
            if cell == start:
                return end_log(log, count, CAME_BACK)
            way = chalk[cell] & 3
        log[count] = (TURN_AND_STEP + (way - heading) % 4) << 2 | heading
        count += 1
        cell, heading = cell + shape.offsets[way], way
    return end_log(log, count, ESCAPED)


@kernel
def _wander(cells: Cells, shape: Shape, cell: int, key: int, log: Buffer) -> int:
    """Take any open way but the one behind, which is for dead ends."""
    heading, stride = first_heading(shape, cell), shape.stride
    for count in range(budget(shape)):
        ways = (
            (cells[cell + 1] != WALL)
            + 2 * (cells[cell + stride] != WALL)
            + 4 * (cells[cell - 1] != WALL)
            + 8 * (cells[cell - stride] != WALL)
        )
        if not ways:
            return end_log(log, count, CAME_BACK)
        onward = ways & ~(1 << (heading ^ 2)) if count else ways
        way = one_of(draw(key, count), onward if onward else ways)
        log[count] = (TURN_AND_STEP + (way - heading) % 4) << 2 | heading
        cell, heading = cell + shape.offsets[way], way
        if cells[cell] == EXIT:
            return end_log(log, count + 1, ESCAPED)
    return end_log(log, budget(shape), GAVE_UP)
