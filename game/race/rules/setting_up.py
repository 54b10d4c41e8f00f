"""Putting a race into an arena, and its racers on the start. Every race is set up here, wherever its maze is from."""

from typing import NamedTuple

from game.kernels.kernel import Cells, copy, kernel
from game.kernels.structs import assign
from game.maze.level import MOST_BLOCKS
from game.race.rules.pace import Pace
from game.race.rules.player_moves import start_player
from game.race.rules.robot_moves import copy_robot, forecast, start_robot
from game.race.rules.state import RUNNING, Arena, map_of


class Terms(NamedTuple):
    """What is settled about a race before the plan, apart from its maze, its seed and its robots."""

    start: int
    keys: int
    dead: int
    fog: int
    perks: int
    pace: Pace


@kernel
def load_race(arena: Arena, number: int, layout: Cells, terms: Terms) -> None:
    race = arena.races[number]
    race.start, race.keys, race.dead, race.fog, race.perks, pace = terms
    race.distance, race.ticks, race.head_start, race.deadline = pace
    copy(arena.layouts[number * arena.shape.size :], layout, arena.shape.size)


@kernel
def enter_robot(arena: Arena, number: int, who: int, kind: int, circles: int) -> None:
    """Set a robot's kind. `circles` means that the robot will not get out unless the map changes."""
    index = number * arena.robots_each + who
    arena.walkers[index].kind, arena.robots[index].circles = kind, circles


@kernel
def copy_race(arena: Arena, number: int, source: Arena, place: int) -> None:
    """Load race `number` as a copy of race `place` in `source`, an arena of the same shape."""
    race = source.races[place]
    pace = Pace(race.distance, race.ticks, race.head_start, race.deadline)
    terms = Terms(race.start, race.keys, race.dead, race.fog, race.perks, pace)
    load_race(arena, number, source.layouts[place * source.shape.size :], terms)
    for who in range(arena.robots_each):
        theirs = place * source.robots_each + who
        enter_robot(arena, number, who, source.walkers[theirs].kind, source.robots[theirs].circles)


@kernel
def copy_live_race(arena: Arena, number: int, original: int) -> None:
    """Make race `number` the same as another of its arena, as that now stands."""
    assign(arena.races[number], arena.races[original])
    copy(map_of(arena, number), map_of(arena, original), arena.shape.size)
    for who in range(arena.players_each):
        assign(arena.players[number * arena.players_each + who], arena.players[original * arena.players_each + who])
    slots = arena.players_each * MOST_BLOCKS
    for slot in range(slots):
        assign(arena.blocks[number * slots + slot], arena.blocks[original * slots + slot])
    for who in range(arena.robots_each):
        copy_robot(arena, number * arena.robots_each + who, original * arena.robots_each + who)


@kernel
def start_afresh(arena: Arena, number: int) -> None:
    """Make a loaded race ready for its signal, with no block set."""
    lay_out(arena, number)
    line_up(arena, number, False)


@kernel
def lay_out(arena: Arena, number: int) -> None:
    """Put the map back as it is before the plan."""
    size, slots = arena.shape.size, arena.players_each * MOST_BLOCKS
    copy(map_of(arena, number), arena.layouts[number * size :], size)
    for slot in range(number * slots, (number + 1) * slots):
        arena.blocks[slot].cell = arena.blocks[slot].lifting = 0


@kernel
def line_up(arena: Arena, number: int, has_blocks: int) -> None:
    """Put everyone on the start. A lone robot in a maze with no block is due at the deadline, and needs no forecast."""
    line_up_players(arena, number)
    cells = map_of(arena, number)
    for index in range(number * arena.robots_each, (number + 1) * arena.robots_each):
        start_robot(arena, number, index, cells)
        if (has_blocks or arena.robots_each > 1) and not arena.races[number].dead:
            forecast(arena, number, index, cells)


@kernel
def line_up_players(arena: Arena, number: int) -> None:
    race = arena.races[number]
    race.tick = race.winners = race.lifts_waiting = race.walls_moved = 0
    race.ending, race.keys_left = RUNNING, race.keys
    race.edition += 1
    for index in range(number * arena.players_each, (number + 1) * arena.players_each):
        start_player(race, arena.players[index])
