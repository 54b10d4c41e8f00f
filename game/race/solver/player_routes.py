"""The soonest that a player can be on each tile, given when each lifted block goes.

A *state* is a cell and the keys that are still to be taken: `keys * shape.size + cell`, with a bit for each key. A
*move* is one step and any slide that follows it. The search stops at plates, because a plate changes the map, and what
that does to the robots is for `play_search.py` to find out.
"""

from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, buffer, fill, kernel
from game.maze.grid import Maze, Shape
from game.maze.tiles import EXIT, KEY, SLIPPERY, SWINGS_GATES
from game.race.rules.clock import NEVER
from game.race.rules.player_moves import sliding_ticks, try_step
from game.race.rules.state import Arena, map_of

FROM_THE_SOURCE: Final = -1
_UNSEEN, _QUEUED, _SEARCHED = range(3)


class Routes(NamedTuple):
    """Room for several searches. Search `n` has the `n`th share of `marks`, `arrives`, `departs` and `came_from`."""

    states: int
    percent: int
    """The player's time for a step, as a percentage of the least that the rules allow."""
    key_bits: Buffer
    """For each cell, the bit of the key that lies on it."""
    opens: Buffer
    """For each cell, the tick at which its block was lifted, or 0."""
    marks: Buffer
    arrives: Buffer
    departs: Buffer
    """When the move to this state began."""
    came_from: Buffer
    """That move's first state times 4, plus its heading. For a move from the source, the state is `FROM_THE_SOURCE`."""
    queue: Buffer


def new_routes(maze: Maze, searches: int, slowness: float) -> Routes:
    size, keys = len(maze.cells), maze.find(KEY)
    states, key_bits = size << len(keys), buffer(size, np.int32)
    for number, key in enumerate(keys):
        key_bits[maze.cell(key)] = 1 << number
    arrives, departs, came_from = (buffer(searches * states, np.int64) for _ in range(3))
    marks, opens, queue = buffer(searches * states), buffer(size, np.int64), buffer(states, np.int32)
    return Routes(states, round(100 * slowness), key_bits, opens, marks, arrives, departs, came_from, queue)


@kernel
def arrival_at(routes: Routes, search: int, state: int) -> int:
    place = search * routes.states + state
    return routes.arrives[place] if routes.marks[place] else NEVER


@kernel
def find_routes(routes: Routes, arena: Arena, search: int, source: int, since: int, limit: int, may_brake: int) -> int:
    """From state `source` at tick `since`, on the map of race `search`. Only arrivals before `limit` are kept.

    With `may_brake`, the player can end a slide anywhere, as if a block always stood just where it was wanted.

    Returns the state in which the player gets out soonest, or 0. Steps differ little in length, so a plain queue that
    takes a state again when a quicker way to it is found is faster than a heap.
    """
    states, percent, size, offsets = routes.states, routes.percent, arena.shape.size, arena.shape.offsets
    cells, perks, first = map_of(arena, search), arena.races[search].perks, search * states
    marks, arrives, opens, queue = routes.marks[first:], routes.arrives[first:], routes.opens, routes.queue
    fill(marks, _UNSEEN, states)
    state, name, ready, head, tail, way_out = source, FROM_THE_SOURCE, since, 0, 0, 0
    while True:
        keys = state // size
        cell = state - keys * size
        for heading in range(4):
            ticks = try_step(cells, cell, offsets, heading, keys, perks)
            if not ticks:
                continue
            end = cell + offsets[heading]
            departs = max(ready, opens[end])
            tick = departs + ticks * percent // 100
            while True:
                ticks = try_step(cells, end, offsets, heading, keys, perks) if SLIPPERY[cells[end]] else 0
                # The move ends here if nothing slides on, or if the block ahead has yet to be lifted.
                if not ticks or may_brake or tick <= opens[end + offsets[heading]]:
                    reached = (keys & ~routes.key_bits[end]) * size + end
                    if tick < limit and (not marks[reached] or tick < arrives[reached]):
                        arrives[reached], routes.departs[first + reached] = tick, departs
                        routes.came_from[first + reached] = 4 * name + heading
                        if cells[end] == EXIT:
                            way_out, limit, marks[reached] = reached, tick, _SEARCHED
                        elif SWINGS_GATES[cells[end]]:
                            marks[reached] = _SEARCHED
                        elif marks[reached] != _QUEUED:
                            marks[reached], queue[tail % states] = _QUEUED, reached
                            tail += 1
                    if not ticks:
                        break
                    wait = max(0, opens[end + offsets[heading]] + 1 - tick)  # By setting off later, one slides past.
                    departs, tick = departs + wait, tick + wait
                end, tick = end + offsets[heading], tick + sliding_ticks(ticks) * percent // 100
        if head == tail:
            return way_out
        state = name = queue[head % states]
        head, ready, marks[state] = head + 1, arrives[state], _SEARCHED


class PlayerMove(NamedTuple):
    tick: int
    """When the player sets off."""
    heading: int
    tiles: int
    """More than one if the player slides."""


def moves_to(routes: Routes, shape: Shape, search: int, source: int, state: int, arrives: int) -> list[PlayerMove]:
    """The way that a search found to `state`. The player waits before the last move, so as to end it at `arrives`."""
    first, moves = search * routes.states, []
    wait = arrives - routes.arrives[first + state]
    while state != FROM_THE_SOURCE:
        before, heading = divmod(routes.came_from[first + state], 4)
        began_on = (source if before == FROM_THE_SOURCE else before) % shape.size
        tiles = (state % shape.size - began_on) // shape.offsets[heading]
        moves.append(PlayerMove(routes.departs[first + state] + wait, heading, tiles))
        state, wait = before, 0
    return moves[::-1]
