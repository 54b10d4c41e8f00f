"""Trémaux's walker, which chalks the tiles that it has been on."""

from typing import Final

from game.kernels.kernel import Buffer, Cells, kernel
from game.maze.grid import Shape
from game.maze.tiles import EXIT, SOLID
from game.maze.walkers.moves import CAME_BACK, ESCAPED, TURN_AND_STEP, WALKING
from game.maze.walkers.state import WalkerState, end_log

_CHALKED: Final = 4
"""A chalked cell holds this bit, and the heading that leads back from it."""


@kernel
def chalk_start(walker: WalkerState, cells: Cells, shape: Shape, seed: int, chalk: Buffer) -> None:
    chalk[walker.cell] = _CHALKED


@kernel
def tremaux(walker: WalkerState, cells: Cells, shape: Shape, chalk: Buffer, log: Buffer, most: int) -> int:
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
