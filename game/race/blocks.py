"""Blocks in a race: walls that a player sets before the signal, and lifts while running."""

from game.maze.kernel import kernel
from game.maze.level import MOST_BLOCKS
from game.maze.tiles import BLOCK, SOLID
from game.race.perks import SECOND_WIND, SECOND_WIND_TICKS
from game.race.robots import holds
from game.race.state import Arena, Happening, announce, map_of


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
    first = (number * arena.players_each + who) * MOST_BLOCKS
    for slot in range(first + MOST_BLOCKS - 1, first - 1, -1):
        block = arena.blocks[slot]
        if block.cell and not block.lifting:
            block.lifting = 1
            arena.races[number].lifts_waiting += 1
            release_blocks(arena, number)
            if block.cell:
                announce(arena, number, Happening.LIFT_HELD, who, block.cell)
            return


@kernel
def release_blocks(arena: Arena, number: int) -> None:
    """Finish the lifts that no hand prevents."""
    race = arena.races[number]
    for slot in range(arena.players_each * MOST_BLOCKS):
        block, who = arena.blocks[number * arena.players_each * MOST_BLOCKS + slot], slot // MOST_BLOCKS
        if block.lifting and not is_held(arena, number, block.cell):
            change_tile(arena, number, block.cell, block.under)
            announce(arena, number, Happening.LIFT, who, block.cell)
            block.cell = block.lifting = 0
            race.lifts_waiting -= 1
            if race.perks & SECOND_WIND:
                arena.players[number * arena.players_each + who].hurried_until = race.tick + SECOND_WIND_TICKS


@kernel
def is_held(arena: Arena, number: int, cell: int) -> bool:
    held = False
    for index in range(number * arena.robots_each, (number + 1) * arena.robots_each):
        held |= holds(arena, index, cell)
    return held
