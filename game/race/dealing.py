"""Setting up a random race without leaving machine code. The result is what `plan` and `load` would give."""

from game.maze.generators import Recipe
from game.maze.kernel import copy, kernel
from game.maze.rules import RIGHT_HAND_RULE
from game.maze.walkers import Walker
from game.race.clock import TILE_TICKS
from game.race.pace import finishing_at, time_allowed
from game.race.selection import CLASSIC, Sieve, measure_shortest, new_sieve, sift
from game.race.state import Arena


def can_deal(source: object, walker: Walker | None) -> bool:
    return isinstance(source, Recipe) and source.kind == "classic" and walker in (None, "right-hand")


def sieve_for_dealing(recipe: Recipe) -> Sieve:
    return new_sieve(recipe, contests_only=recipe == CLASSIC)


@kernel
def deal(arena: Arena, number: int, sieve: Sieve, multiple: float, first: int) -> int:
    """Load the next race of its seed's stream, from index `first` on. Returns that index, or -1 if none was found."""
    race, size = arena.races[number], arena.shape.size
    passed = sift(sieve, race.seed, first, sieve.patience)
    if passed == sieve.patience:
        return -1
    shortest = sieve.find.shortest if sieve.contests_only else measure_shortest(sieve)
    pace = finishing_at(time_allowed(shortest * TILE_TICKS, multiple), sieve.find.walker_steps * TILE_TICKS)
    race.distance, race.ticks, race.head_start, race.deadline = pace
    race.start, arena.walkers[number].rule = sieve.stack.starts[0], RIGHT_HAND_RULE
    copy(arena.layouts[number * size :], sieve.stack.cells, size)
    return first + passed
