"""What the tiles that do something do to a player. Mirrors act on the robots, and are part of the walkers' rules."""

from typing import Final

from game.maze.kernel import Buffer, kernel, translate
from game.maze.tiles import KINDS, OPEN_GATE, SHUT_GATE
from game.race.state import Arena, Happening, announce

SLIDE_TICKS: Final = 10
"""For each tile that a player slides."""
SWUNG: Final = bytes({OPEN_GATE: SHUT_GATE, SHUT_GATE: OPEN_GATE}.get(tile, tile) for tile in range(len(KINDS)))
"""What a plate makes of each kind of tile."""


@kernel
def swing_gates(arena: Arena, number: int, who: int, cells: Buffer) -> None:
    """At once, whoever is in the way, so that par does not depend on the robots. Anyone caught in a gate walks out."""
    race = arena.races[number]
    translate(cells, cells, SWUNG, arena.shape.size)
    race.edition, race.walls_moved = race.edition + 1, 1
    announce(arena, number, Happening.PLATE, who, arena.players[number * arena.players_each + who].cell)
