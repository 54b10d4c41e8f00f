"""Setting up a random race without leaving machine code. The result is what `plan` and `load` would give."""

from typing import NamedTuple

from game.maze.generators import KINDS, Recipe, carve_all
from game.maze.kernel import Buffer, buffer, copy, fill, kernel, shape_of
from game.maze.moves import ESCAPED
from game.maze.rules import RIGHT_HAND_RULE, RULES, TREMAUX, run_rule, steps_in
from game.maze.tiles import WALL
from game.maze.walkers import Walker
from game.race.clock import TILE_TICKS
from game.race.pace import at_speed, finishing_at, time_allowed
from game.race.selection import CLASSIC, Sieve, measure_shortest, new_sieve, sift
from game.race.state import Arena


class Dealer(NamedTuple):
    """For the random races that `deal` does not cover. A kernel that does without it compiles much sooner."""

    kind: int
    rule: int
    distance: int
    ticks: int
    """Of a fixed speed, as in a `Pace`; else 0."""
    chalk: Buffer


def dealer_for(recipe: Recipe, walker: Walker | None, speed: float | None) -> Dealer | None:
    """None if `deal` will do, or if the walker is not one of the `RULES`."""
    rule = walker or "right-hand"
    if rule not in RULES or (can_deal(recipe, walker) and not speed):
        return None
    distance, ticks = at_speed(speed, 0)[:2] if speed else (0, 0)
    chalk = buffer(shape_of(recipe.rows, recipe.cols).size)
    return Dealer(KINDS.index(recipe.kind), RULES.index(rule), distance, ticks, chalk)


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


@kernel
def deal_any(arena: Arena, number: int, sieve: Sieve, dealer: Dealer, multiple: float, first: int) -> int:
    """Like `deal`, for any kind of maze, rule and speed."""
    race, stack, rule, passed = arena.races[number], sieve.stack, dealer.rule, 0
    if dealer.kind:
        fill(stack.cells, WALL, arena.shape.size)
        carve_all(stack, race.seed, first, dealer.kind, sieve.search.queue)
    else:
        passed = sift(sieve, race.seed, first, sieve.patience)
        if passed == sieve.patience:
            return -1
    race.start = stack.starts[0]
    while True:
        count = run_rule(sieve.walker, rule, stack.cells, arena.shape, race.start, race.seed, dealer.chalk, sieve.log)
        if sieve.log[count] == ESCAPED or rule == TREMAUX:
            break
        rule = TREMAUX  # It stands in for a walker that does not get out.
    arena.walkers[number].rule, length = rule, steps_in(sieve.log, count) * TILE_TICKS
    if dealer.distance:
        race.distance, race.ticks = dealer.distance, dealer.ticks
        race.deadline = (length * dealer.ticks + dealer.distance - 1) // dealer.distance
    else:
        deadline = time_allowed(measure_shortest(sieve) * TILE_TICKS, multiple)
        race.distance, race.ticks, race.head_start, race.deadline = finishing_at(deadline, length)
    copy(arena.layouts[number * arena.shape.size :], stack.cells, arena.shape.size)
    return first + passed
