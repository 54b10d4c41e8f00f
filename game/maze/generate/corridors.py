"""Mazes of corridors, which always have a way out.

*Rooms* are the tiles in odd rows and columns. Each algorithm joins them by opening the walls in between; all but
`braid` leave exactly one path between any two. An even side has room for no more, so its last wall is two thick.
"""

from typing import Final

from game.kernels.kernel import Buffer, kernel
from game.kernels.random_numbers import below, one_of, random_bits
from game.maze.grid import Shape, cell_at
from game.maze.tiles import FLOOR, WALL

CARVED_KINDS: Final = (
    "backtracker", "prim", "kruskal", "wilson", "division", "braid", "hunt-and-kill", "growing-tree", "aldous-broder",
)  # fmt: skip
_BACKTRACKER, _PRIM, _KRUSKAL, _WILSON, _DIVISION, _BRAID, _HUNT, _GROWING, _ALDOUS_BRODER = range(len(CARVED_KINDS))

# What a room holds until it is joined to the maze.
_APART: Final = 8
_FRONTIER: Final = 9


@kernel
def carve(kind: int, cells: Buffer, shape: Shape, key: int, scratch: Buffer) -> None:
    """Carve `CARVED_KINDS[kind]` out of solid wall. `scratch` holds an int32 for each cell."""
    _fill_rooms(cells, shape, _APART if kind != _KRUSKAL and kind != _DIVISION else FLOOR)
    if kind == _PRIM:
        _prim(cells, shape, key, scratch)
    elif kind == _KRUSKAL:
        _kruskal(cells, shape, key, scratch)
    elif kind == _WILSON:
        _wilson(cells, shape, key, scratch)
    elif kind == _DIVISION:
        _divide(cells, shape, key, scratch)
    elif kind == _HUNT:
        _hunt_and_kill(cells, shape, key)
    elif kind == _GROWING:
        _grow_tree(cells, shape, key, scratch)
    elif kind == _ALDOUS_BRODER:
        _aldous_broder(cells, shape, key)
    else:
        _backtrack(cells, shape, key, scratch)
        if kind == _BRAID:
            _open_dead_ends(cells, shape, random_bits(key, 0))


@kernel
def rooms_along(side: int) -> int:
    return (side - 1) // 2


@kernel
def _fill_rooms(cells: Buffer, shape: Shape, tile: int) -> None:
    for row in range(1, shape.rows - 1, 2):
        for room in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1), 2):
            cells[room] = tile


@kernel
def _any_room(shape: Shape, bits: int) -> int:
    row, col = below(bits, rooms_along(shape.rows)), below(bits >> 32, rooms_along(shape.cols))
    return cell_at(shape, 2 * row + 1, 2 * col + 1)


@kernel
def _towards(tile: int, cells: Buffer, stride: int, room: int, reach: int) -> int:
    """The headings, as a bit for each, in which `tile` lies `reach` steps from a room."""
    return (
        (cells[room + reach] == tile)
        + 2 * (cells[room + reach * stride] == tile)
        + 4 * (cells[room - reach] == tile)
        + 8 * (cells[room - reach * stride] == tile)
    )


@kernel
def _backtrack(cells: Buffer, shape: Shape, key: int, trail: Buffer) -> None:
    """Tunnel on at random, and back up when stuck: long winding corridors."""
    room = _any_room(shape, random_bits(key, 1))
    cells[room] = FLOOR
    depth = 0
    for joined in range(1, rooms_along(shape.rows) * rooms_along(shape.cols)):
        ways = _towards(_APART, cells, shape.stride, room, 2)
        while not ways:
            depth -= 1
            room = trail[depth]
            ways = _towards(_APART, cells, shape.stride, room, 2)
        trail[depth] = room
        depth += ways & (ways - 1) != 0  # A room with one way on is not worth coming back to.
        step = shape.offsets[one_of(random_bits(key, 1 + joined), ways)]
        cells[room + step] = cells[room + 2 * step] = FLOOR
        room += 2 * step


@kernel
def _prim(cells: Buffer, shape: Shape, key: int, frontier: Buffer) -> None:
    """Join any room on the edge of the maze so far: many short dead ends."""
    frontier[0] = _any_room(shape, random_bits(key, 1))
    waiting = 1
    for joined in range(rooms_along(shape.rows) * rooms_along(shape.cols)):
        bits = random_bits(key, 2 + joined)
        pick = below(bits, waiting)
        room = frontier[pick]
        waiting -= 1
        frontier[pick] = frontier[waiting]
        cells[room] = FLOOR
        if joined:
            cells[room + shape.offsets[one_of(bits >> 32, _towards(FLOOR, cells, shape.stride, room, 2))]] = FLOOR
        for heading in range(4):
            beside = room + 2 * shape.offsets[heading]
            fresh = cells[beside] == _APART
            cells[beside] += fresh * (_FRONTIER - _APART)
            frontier[waiting] = beside
            waiting += fresh


@kernel
def _kruskal(cells: Buffer, shape: Shape, key: int, scratch: Buffer) -> None:
    """Open walls in random order, each unless its two rooms are joined already."""
    # Rooms lie two cells apart, so half of the scratch is enough for their union-find forest.
    # A root is its own parent.
    parents, walls = scratch, scratch[shape.size // 2 :]
    count = 0
    for row in range(1, shape.rows - 1, 2):
        for room in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1), 2):
            parents[room >> 1] = room >> 1
            for heading in range(2):
                if cells[room + 2 * shape.offsets[heading]] == FLOOR:
                    place = below(random_bits(key, 1 + count), count + 1)
                    walls[count] = walls[place]
                    walls[place] = room << 1 | heading
                    count += 1
    for place in range(count):
        room, step = walls[place] >> 1, shape.offsets[walls[place] & 1]
        near, far = room >> 1, (room >> 1) + step
        # Three hops nearly always reach a root, so they are taken without testing for one.
        one, other = parents[parents[parents[near]]], parents[parents[parents[far]]]
        while (parents[one] != one) | (parents[other] != other):
            above_one, above_other = parents[parents[one]], parents[parents[other]]
            parents[one], parents[other] = above_one, above_other
            one, other = above_one, above_other
        # Joining a tree to itself does no harm, and costs less than an unpredictable branch.
        root = one if one < other else other
        parents[one] = parents[other] = parents[near] = parents[far] = root
        cells[room + step] = WALL if one == other else FLOOR


@kernel
def _wilson(cells: Buffer, shape: Shape, key: int, left_by: Buffer) -> None:
    """Join each room by a random walk with its loops erased: every possible maze is equally likely."""
    cells[_any_room(shape, random_bits(key, 1))] = FLOOR
    draws = 1
    for row in range(1, shape.rows - 1, 2):
        for first in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1), 2):
            room = first
            while cells[room] == _APART:
                draws += 1
                step = shape.offsets[random_bits(key, draws) & 3]
                if cells[room + 2 * step] != WALL:
                    left_by[room] = step  # Overwriting an earlier visit is what erases a loop.
                    room += 2 * step
            room = first
            while cells[room] == _APART:
                cells[room] = cells[room + left_by[room]] = FLOOR
                room += 2 * left_by[room]


@kernel
def _aldous_broder(cells: Buffer, shape: Shape, key: int) -> None:
    """Wander at random, joining each room on first entry. As with Wilson's, every maze is equally likely."""
    room = _any_room(shape, random_bits(key, 1))
    cells[room] = FLOOR
    apart, draws = rooms_along(shape.rows) * rooms_along(shape.cols) - 1, 1
    while apart:
        draws += 1
        bits = random_bits(key, draws)
        for shift in range(0, 32, 2):
            step = shape.offsets[bits >> shift & 3]
            beyond = cells[room + 2 * step]
            if beyond == _APART:
                cells[room + step] = cells[room + 2 * step] = FLOOR
                apart -= 1
            room += 2 * step * (beyond != WALL)


@kernel
def _hunt_and_kill(cells: Buffer, shape: Shape, key: int) -> None:
    """Tunnel on until stuck, then start again from the first room that is left: corridors curl, and seldom fork.

    The hunt goes in reading order from a corner, so the room that it finds always lies beside the maze so far.
    """
    for row in range(1, shape.rows - 1, 2):
        for first in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1), 2):
            if cells[first] != _APART:
                continue
            room, cells[first] = first, FLOOR
            ways = _towards(FLOOR, cells, shape.stride, room, 2)
            if ways:
                cells[room + shape.offsets[one_of(random_bits(key, room) >> 32, ways)]] = FLOOR
            heading, ways = 0, _towards(_APART, cells, shape.stride, room, 2)
            while ways:
                turns = ways & ~(1 << heading)
                heading = one_of(random_bits(key, room), turns if turns else ways)
                step = shape.offsets[heading]
                cells[room + step] = cells[room + 2 * step] = FLOOR
                room += 2 * step
                ways = _towards(_APART, cells, shape.stride, room, 2)


@kernel
def _grow_tree(cells: Buffer, shape: Shape, key: int, growing: Buffer) -> None:
    """Grow mostly straight on from the newest room, and now and then from any: long boughs with side shoots."""
    growing[0] = _any_room(shape, random_bits(key, 1))
    cells[growing[0]] = FLOOR
    count, draws, heading = 1, 1, 0
    while count:
        draws += 2
        bits, whims = random_bits(key, draws), random_bits(key, draws + 1)
        pick = count - 1 if whims & 7 else below(bits, count)
        room = growing[pick]
        ways = _towards(_APART, cells, shape.stride, room, 2)
        if not ways:
            count -= 1
            growing[pick] = growing[count]
            continue
        if not (ways >> heading & 1 and whims >> 3 & 3):
            heading = one_of(bits >> 32, ways)
        step = shape.offsets[heading]
        cells[room + step] = cells[room + 2 * step] = FLOOR
        growing[count] = room + 2 * step
        count += 1


@kernel
def _divide(cells: Buffer, shape: Shape, key: int, chambers: Buffer) -> None:
    """Split a chamber across its longer side, leave one door, and split the halves: long straight walls."""
    pending = _push(chambers, 0, cell_at(shape, 1, 1), rooms_along(shape.rows), rooms_along(shape.cols))
    draws = 0
    while pending:
        pending -= 3
        corner, high, wide = chambers[pending], chambers[pending + 1], chambers[pending + 2]
        if high == 1 or wide == 1:
            step = 1 if high == 1 else shape.stride
            for wall in range(high * wide - 1):
                cells[corner + (2 * wall + 1) * step] = FLOOR
            continue
        draws += 2
        bits = random_bits(key, draws)
        if high + (random_bits(key, draws + 1) & 1) > wide:
            cut = 1 + below(bits, high - 1)
            beyond = corner + 2 * cut * shape.stride
            cells[beyond - shape.stride + 2 * below(bits >> 32, wide)] = FLOOR
            pending = _push(chambers, _push(chambers, pending, corner, cut, wide), beyond, high - cut, wide)
        else:
            cut = 1 + below(bits, wide - 1)
            beyond = corner + 2 * cut
            cells[beyond - 1 + 2 * below(bits >> 32, high) * shape.stride] = FLOOR
            pending = _push(chambers, _push(chambers, pending, corner, high, cut), beyond, high, wide - cut)


@kernel
def _push(chambers: Buffer, pending: int, corner: int, high: int, wide: int) -> int:
    chambers[pending], chambers[pending + 1], chambers[pending + 2] = corner, high, wide
    return pending + 3


@kernel
def _open_dead_ends(cells: Buffer, shape: Shape, key: int) -> None:
    """Give each room that has one way out a second, which makes loops and islands."""
    for row in range(1, shape.rows - 1, 2):
        for room in range(cell_at(shape, row, 1), cell_at(shape, row, shape.cols - 1), 2):
            ways = _towards(FLOOR, cells, shape.stride, room, 1)
            if not ways & (ways - 1):
                shut = _towards(FLOOR, cells, shape.stride, room, 2) & ~ways
                if shut:
                    cells[room + shape.offsets[one_of(random_bits(key, room), shut)]] = FLOOR
