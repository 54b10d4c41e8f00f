"""How a player moves, and what each tile does on arrival. `try_step` is the one rule for where a step may go."""

from typing import Final

from game.kernels.kernel import Buffer, Cells, kernel, translate
from game.maze.grid import EAST
from game.maze.tiles import BLOCK, COST, EXIT, FLOOR, GEM, PICKUP, SLIPPERY, SOLID, SWINGS_GATES, SWUNG
from game.race.rules.clock import TILE_TICKS, step_ticks
from game.race.rules.lifting import change_tile
from game.race.rules.perks import (
    BURROW,
    DAZZLE,
    DAZZLE_TICKS,
    HANDRAIL,
    HURRIED_TICKS,
    MAGNET,
    MOMENTUM,
    SUGAR_RUSH,
    SUGAR_RUSH_TICKS,
    WADERS,
)
from game.race.rules.robot_moves import stall
from game.race.rules.state import RIGHT_CALL, WRONG_CALL, Arena, Happening, Player, RaceState, announce, map_of

SLIDE_TICKS: Final = 10
"""The time for each tile that a player slides."""


@kernel
def try_step(cells: Cells, cell: int, offsets: Buffer, heading: int, keys_left: int, perks: int) -> int:
    """The ticks that a player's step from `cell` takes, or 0 if it is barred.

    The race, par, the bots and the action mask all call this, so they cannot disagree.
    """
    leaving, entering = cells[cell], cells[cell + offsets[heading]]
    if SOLID[entering] and not (entering == BLOCK and perks & BURROW):
        return 0
    if entering == EXIT and keys_left:
        return 0
    return TILE_TICKS if perks & WADERS else step_ticks(leaving, entering)


@kernel
def sliding_ticks(ticks: int) -> int:
    """The time for a step that a player slides, given its time on foot."""
    return ticks - (TILE_TICKS - SLIDE_TICKS)


@kernel
def can_step(arena: Arena, number: int, cell: int, heading: int) -> bool:
    """`try_step`, on the live map of race `number`."""
    race = arena.races[number]
    return try_step(map_of(arena, number), cell, arena.shape.offsets, heading, race.keys_left, race.perks) != 0


@kernel
def start_player(race: RaceState, player: Player) -> None:
    player.cell = player.target = player.reached = race.start
    player.heading, player.departed, player.arrives = EAST, -1, -1
    player.steps = player.gems = player.out = player.sliding = player.straight = player.hurried_until = 0


@kernel
def set_off(race: RaceState, player: Player, cells: Buffer, offsets: Buffer, heading: int) -> bool:
    """From rest, begin a step, unless something bars the way."""
    ticks = try_step(cells, player.cell, offsets, heading, race.keys_left, race.perks)
    if not ticks:
        return False
    if race.perks:
        ticks -= _ticks_saved(race, player, cells, offsets, heading)
    target = player.cell + offsets[heading]
    player.heading, player.target, player.departed, player.arrives = heading, target, race.tick, race.tick + ticks
    return True


@kernel
def _ticks_saved(race: RaceState, player: Player, cells: Buffer, offsets: Buffer, heading: int) -> int:
    runs_on = player.arrives == race.tick and heading == player.heading
    player.straight = player.straight + 1 if runs_on else 1
    causes = int(race.tick < player.hurried_until) + int(race.perks & WADERS != 0 and COST[cells[player.cell]] > 1)
    causes += int(race.perks & MOMENTUM != 0 and player.straight >= 2)
    if race.perks & HANDRAIL and SOLID[cells[player.cell + offsets[(heading + 1) & 3]]]:
        causes += 2
    return (min(causes, 1) + min(causes, 2)) * HURRIED_TICKS // 2


@kernel
def turn_back(race: RaceState, player: Player) -> None:
    """Reverse a player in mid-step."""
    player.cell, player.target, player.heading = player.target, player.cell, player.heading ^ 2
    player.departed, player.arrives = 2 * race.tick - player.arrives, 2 * race.tick - player.departed
    player.straight = 0


@kernel
def arrive(arena: Arena, number: int, who: int, cells: Buffer) -> None:
    race, player = arena.races[number], arena.players[number * arena.players_each + who]
    cell = player.cell = player.target
    moved, tile, was_sliding = cell != player.reached, cells[cell], player.sliding
    player.steps, player.reached, player.sliding = player.steps + moved, cell, 0
    announce(arena, number, Happening.WADE if COST[tile] > 1 else Happening.STEP, who, cell)
    if tile == EXIT:
        race.winners |= 1 << who
    elif PICKUP[tile]:
        _pick_up(arena, number, who, cell, tile)
    elif SWINGS_GATES[tile] and moved:
        swing_gates(arena, number, who, cells)
    elif SLIPPERY[tile] and set_off(race, player, cells, arena.shape.offsets, player.heading):
        player.arrives, player.sliding = race.tick + sliding_ticks(player.arrives - race.tick), 1
        if not was_sliding:
            announce(arena, number, Happening.SKID, who, cell)
    if race.perks & MAGNET:
        for heading in range(4):
            if cells[cell + arena.shape.offsets[heading]] == GEM:
                _pick_up(arena, number, who, cell + arena.shape.offsets[heading], GEM)


@kernel
def _pick_up(arena: Arena, number: int, who: int, cell: int, tile: int) -> None:
    race = arena.races[number]
    change_tile(arena, number, cell, FLOOR)
    if tile == GEM:
        arena.players[number * arena.players_each + who].gems += 1
        announce(arena, number, Happening.GEM, who, cell)
        if race.perks & SUGAR_RUSH:
            player = arena.players[number * arena.players_each + who]
            player.hurried_until = max(player.hurried_until, race.tick + SUGAR_RUSH_TICKS)
        if race.perks & DAZZLE:
            for rival in range(arena.robots_each):
                robot = arena.robots[number * arena.robots_each + rival]
                stall(robot, race.tick, DAZZLE_TICKS)
                announce(arena, number, Happening.STALLED, rival, robot.cell)
    else:
        race.keys_left -= 1
        announce(arena, number, Happening.KEY if race.keys_left else Happening.UNLOCK, who, cell)


@kernel
def call_dead_maze(arena: Arena, number: int, who: int) -> None:
    """The player says that there is no way out, and is out of the race if there is."""
    race, first = arena.races[number], number * arena.players_each
    if race.dead:
        race.ending = RIGHT_CALL
        race.winners |= 1 << who
        return
    player = arena.players[first + who]
    player.out, player.cell, player.target = 1, player.reached, player.reached
    announce(arena, number, Happening.WRONG_CALL, who, player.cell)
    for index in range(first, first + arena.players_each):
        if not arena.players[index].out:
            return
    race.ending = WRONG_CALL


@kernel
def swing_gates(arena: Arena, number: int, who: int, cells: Buffer) -> None:
    """Swing every gate at once, even on a robot, so that par does not depend on the robots.

    Anyone who is caught in a gate can walk out of it.
    """
    race = arena.races[number]
    translate(cells, cells, SWUNG, arena.shape.size)
    race.edition, race.walls_moved = race.edition + 1, 1
    announce(arena, number, Happening.PLATE, who, arena.players[number * arena.players_each + who].cell)
