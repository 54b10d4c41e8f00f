"""The random walker."""

from game.kernels.kernel import Buffer, Cells, kernel
from game.kernels.random_numbers import one_of, random_bits, walker_key
from game.maze.grid import Shape
from game.maze.tiles import EXIT, SOLID
from game.maze.walkers.moves import CAME_BACK, ESCAPED, GAVE_UP, TURN_AND_STEP, WALKING
from game.maze.walkers.state import WalkerState, budget, end_log


@kernel
def seed_walker(walker: WalkerState, cells: Cells, shape: Shape, seed: int, memory: Buffer) -> None:
    walker.key = walker_key(seed, cells, shape.size)


@kernel
def wander(walker: WalkerState, cells: Cells, shape: Shape, memory: Buffer, log: Buffer, most: int) -> int:
    """Take any open way at random, and turn back only at a dead end."""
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
        way = one_of(random_bits(key, made + count), onward if onward else ways)
        log[count] = (TURN_AND_STEP + (way - heading) % 4) << 2 | heading
        count += 1
        cell, heading = cell + shape.offsets[way], way
        if cells[cell] == EXIT:
            ending = ESCAPED
            break
    walker.cell, walker.heading, walker.decisions = cell, heading, made + count
    return end_log(log, count, ending if allowed else GAVE_UP)
