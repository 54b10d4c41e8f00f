"""Loading random races without leaving machine code. Each is the race that `plan` would give for the same maze."""

from typing import NamedTuple

from game.maze.generators import MAZE_KINDS, Recipe, carve_all
from game.maze.kernel import Buffer, buffer, fill, kernel, shape_of
from game.maze.moves import ESCAPED
from game.maze.tiles import WALL
from game.maze.walker_kinds import ALWAYS_FINDS, KERNEL_WALKERS, RIGHT_HAND_WALKER, WALKER_NUMBERS, run_walk
from game.maze.walker_state import steps_in
from game.maze.walkers import Walker
from game.race.clock import TILE_TICKS
from game.race.pace import Pace, at_speed, finishing_at, ticks_to_cover, time_allowed
from game.race.rivals import STAND_IN_NUMBER
from game.race.selection import CLASSIC, Sieve, measure_shortest, new_sieve, sift
from game.race.setting_up import Terms, enter_robot, load_race
from game.race.state import Arena


class Dealer(NamedTuple):
    """What `deal_any` needs for races that are not classic mazes against the right-hand walker at a pace."""

    maze_kind: int
    walker_kind: int
    speed: Pace
    """All zeros if the robot is paced by par."""
    memory: Buffer


def dealer_for(recipe: Recipe, walker: Walker | None, speed: float | None) -> Dealer | None:
    """None if `deal` will do, or if the walker has no kernel."""
    name = walker or "right-hand"
    if not isinstance(name, str) or name not in KERNEL_WALKERS or (can_deal(recipe, walker) and not speed):
        return None
    pace, memory = at_speed(speed, 0) if speed else Pace(0, 0, 0, 0), buffer(shape_of(recipe.rows, recipe.cols).size)
    return Dealer(MAZE_KINDS.index(recipe.kind), WALKER_NUMBERS[name], pace, memory)


def can_deal(source: object, walker: Walker | None) -> bool:
    return isinstance(source, Recipe) and source.kind == "classic" and walker in (None, "right-hand")


def sieve_for_dealing(recipe: Recipe) -> Sieve:
    return new_sieve(recipe, contests_only=recipe == CLASSIC)


@kernel
def deal(arena: Arena, number: int, sieve: Sieve, multiple: float, first: int) -> int:
    """Load the next race of its seed's stream, from index `first` on. Returns that index, or -1 if none was found.

    It covers only the default races, and so compiles much sooner than `deal_any`.
    """
    passed = sift(sieve, arena.races[number].seed, first, sieve.patience)
    if passed == sieve.patience:
        return -1
    shortest = sieve.find.shortest if sieve.contests_only else measure_shortest(sieve)
    pace = finishing_at(time_allowed(shortest * TILE_TICKS, multiple), sieve.find.walker_steps * TILE_TICKS)
    _load_from_sieve(arena, number, sieve, RIGHT_HAND_WALKER, pace)
    return first + passed


@kernel
def deal_any(arena: Arena, number: int, sieve: Sieve, dealer: Dealer, multiple: float, first: int) -> int:
    """Like `deal`, for any kind of maze, walker and speed."""
    seed, stack, kind, passed = arena.races[number].seed, sieve.stack, dealer.walker_kind, 0
    if dealer.maze_kind:
        fill(stack.cells, WALL, arena.shape.size)
        carve_all(stack, seed, first, dealer.maze_kind, sieve.search.queue)
    else:
        passed = sift(sieve, seed, first, sieve.patience)
        if passed == sieve.patience:
            return -1
    while True:
        count = run_walk(sieve.walker, kind, stack.cells, arena.shape, stack.starts[0], seed, dealer.memory, sieve.log)
        if sieve.log[count] == ESCAPED or ALWAYS_FINDS[kind]:
            break
        kind = STAND_IN_NUMBER
    length = steps_in(sieve.log, count) * TILE_TICKS
    if dealer.speed.distance:
        pace = Pace(dealer.speed.distance, dealer.speed.ticks, 0, ticks_to_cover(dealer.speed, length))
    else:
        pace = finishing_at(time_allowed(measure_shortest(sieve) * TILE_TICKS, multiple), length)
    _load_from_sieve(arena, number, sieve, kind, pace)
    return first + passed


@kernel
def _load_from_sieve(arena: Arena, number: int, sieve: Sieve, walker_kind: int, pace: Pace) -> None:
    """A generated maze has no key and no fog, and the sieve keeps none that is dead."""
    load_race(arena, number, sieve.stack.cells, Terms(sieve.stack.starts[0], 0, 0, 0, 0, pace))
    enter_robot(arena, number, 0, walker_kind, 0)
