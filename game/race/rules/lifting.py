"""Blocks in a race: walls that a player sets before the signal, and lifts while running."""

from typing import Final

from game.kernels.kernel import kernel
from game.maze.grid import are_neighbours
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import BLOCK, SOLID
from game.maze.walkers.kinds import GOES_BY_ROUTE
from game.race.rules.clock import NEVER
from game.race.rules.perks import SECOND_WIND
from game.race.rules.robot_moves import holds, marooned_ticks, send_ahead
from game.race.rules.state import Arena, Happening, announce, map_of

NO_BLOCK: Final = -1


@kernel
def change_tile(arena: Arena, number: int, cell: int, tile: int) -> None:
    race, cells = arena.races[number], map_of(arena, number)
    race.walls_moved |= SOLID[cells[cell]] != SOLID[tile]
    race.edition += 1
    cells[cell] = tile


@kernel
def stand_block(arena: Arena, number: int, who: int, slot: int, cell: int) -> None:
    block, cells = arena.blocks[(number * arena.players_each + who) * MOST_BLOCKS + slot], map_of(arena, number)
    block.cell, block.under, block.lifting = cell, cells[cell], 0
    cells[cell] = BLOCK


@kernel
def lift(arena: Arena, number: int, who: int) -> None:
    """Take the player's newest block away, as soon as no robot's hand is on it."""
    slot = newest_block(arena, number, who)
    if slot == NO_BLOCK:
        return
    block = arena.blocks[slot]
    block.lifting = 1
    arena.races[number].lifts_waiting += 1
    release_blocks(arena, number)
    if block.cell:
        announce(arena, number, Happening.LIFT_HELD, who, block.cell)


@kernel
def newest_block(arena: Arena, number: int, who: int) -> int:
    first = (number * arena.players_each + who) * MOST_BLOCKS
    for slot in range(first + MOST_BLOCKS - 1, first - 1, -1):
        if arena.blocks[slot].cell and not arena.blocks[slot].lifting:
            return slot
    return NO_BLOCK


@kernel
def if_lifted(arena: Arena, number: int, who: int) -> tuple[int, int]:
    """The deadline if the player lifted now, and how many robots would be marooned. (0, 0) if no lift is possible."""
    race, cells, slot = arena.races[number], map_of(arena, number), newest_block(arena, number, who)
    if slot == NO_BLOCK or is_held(arena, number, arena.blocks[slot].cell):
        return 0, 0
    block, deadline, marooned = arena.blocks[slot], NEVER, 0
    cells[block.cell] = block.under
    for index in range(number * arena.robots_each, (number + 1) * arena.robots_each):
        robot, due = arena.robots[index], send_ahead(arena, number, index, cells)
        if due == NEVER:
            due = robot.due if robot.stranded else robot.due + marooned_ticks(race.perks)
            marooned += not robot.stranded
        deadline = min(deadline, due)
    cells[block.cell] = BLOCK
    return deadline, marooned


@kernel
def newest_is_in_reach(arena: Arena, number: int, who: int) -> bool:
    """Whether the player's newest block could bear on any robot's next step."""
    slot, in_reach = newest_block(arena, number, who), False
    for index in range(number * arena.robots_each, (number + 1) * arena.robots_each if slot != NO_BLOCK else 0):
        walker = arena.walkers[index]
        deciding_at = arena.robots[index].target if GOES_BY_ROUTE[walker.kind] else walker.cell
        in_reach |= are_neighbours(arena.shape, deciding_at, arena.blocks[slot].cell)
    return in_reach


@kernel
def release_blocks(arena: Arena, number: int) -> None:
    """Finish each waiting lift whose block no robot's hand is on."""
    race = arena.races[number]
    for slot in range(arena.players_each * MOST_BLOCKS):
        block, who = arena.blocks[number * arena.players_each * MOST_BLOCKS + slot], slot // MOST_BLOCKS
        if block.lifting and not is_held(arena, number, block.cell):
            change_tile(arena, number, block.cell, block.under)
            announce(arena, number, Happening.LIFT, who, block.cell)
            block.cell = block.lifting = 0
            race.lifts_waiting -= 1
            if race.perks & SECOND_WIND:
                arena.players[number * arena.players_each + who].hurried_until = NEVER


@kernel
def is_held(arena: Arena, number: int, cell: int) -> bool:
    held = False
    for index in range(number * arena.robots_each, (number + 1) * arena.robots_each):
        held |= holds(arena, index, cell)
    return held
