"""Loading random races without leaving machine code. Each is the race that `make_course` gives for the same maze."""

from typing import NamedTuple

from game.kernels.kernel import Buffer, buffer, fill, kernel
from game.maze.generate.recipes import MAZE_KINDS, Recipe, carve_all
from game.maze.grid import shape_of
from game.maze.tiles import WALL
from game.maze.walkers.kinds import ALWAYS_FINDS, KERNEL_WALKERS, RIGHT_HAND_WALKER, WALKER_NUMBERS, run_walk
from game.maze.walkers.moves import ESCAPED
from game.maze.walkers.state import steps_in
from game.maze.walkers.walking import Walker
from game.race.course.rivals import STAND_IN_NUMBER
from game.race.rules.clock import TILE_TICKS
from game.race.rules.pace import Pace, at_speed, finishing_at, ticks_to_cover, time_allowed
from game.race.rules.setting_up import Terms, enter_robot, load_race
from game.race.rules.state import Arena
from game.race.streams.maze_filter import CLASSIC, Sieve, measure_shortest, new_sieve, sift


class RaceRecipe(NamedTuple):
    """What `load_any_race` needs for races that are not classic mazes against the right-hand walker at a pace."""

    maze_kind: int
    walker_kind: int
    speed: Pace
    """All zeros if the robot is paced by par."""
    memory: Buffer


def race_recipe_for(recipe: Recipe, walker: Walker | None, speed: float | None) -> RaceRecipe | None:
    """None if `load_default_race` will do, or if the walker has no kernel."""
    name = walker or "right-hand"
    if not isinstance(name, str) or name not in KERNEL_WALKERS or (is_default_race(recipe, walker) and not speed):
        return None
    pace, memory = at_speed(speed, 0) if speed else Pace(0, 0, 0, 0), buffer(shape_of(recipe.rows, recipe.cols).size)
    return RaceRecipe(MAZE_KINDS.index(recipe.kind), WALKER_NUMBERS[name], pace, memory)


def is_default_race(source: object, walker: Walker | None) -> bool:
    return isinstance(source, Recipe) and source.kind == "classic" and walker in (None, "right-hand")


def sieve_for_races(recipe: Recipe) -> Sieve:
    return new_sieve(recipe, contests_only=recipe == CLASSIC)


@kernel
def load_default_race(arena: Arena, number: int, sieve: Sieve, multiple: float, first: int) -> int:
    """Load the next race of its seed's stream, from index `first` on. Returns that index, or -1 if none was found.

    It covers only the default races, and so compiles much sooner than `load_any_race`.
    """
    passed = sift(sieve, arena.races[number].seed, first, sieve.patience)
    if passed == sieve.patience:
        return -1
    shortest = sieve.find.shortest if sieve.contests_only else measure_shortest(sieve)
    pace = finishing_at(time_allowed(shortest * TILE_TICKS, multiple), sieve.find.walker_steps * TILE_TICKS)
    _load_from_sieve(arena, number, sieve, RIGHT_HAND_WALKER, pace)
    return first + passed


@kernel
def load_any_race(arena: Arena, number: int, sieve: Sieve, recipe: RaceRecipe, multiple: float, first: int) -> int:
    """Like `load_default_race`, for any kind of maze, walker and speed."""
    seed, stack, kind, passed = arena.races[number].seed, sieve.stack, recipe.walker_kind, 0
    if recipe.maze_kind:
        fill(stack.cells, WALL, arena.shape.size)
        carve_all(stack, seed, first, recipe.maze_kind, sieve.search.queue)
    else:
        passed = sift(sieve, seed, first, sieve.patience)
        if passed == sieve.patience:
            return -1
    while True:
        count = run_walk(sieve.walker, kind, stack.cells, arena.shape, stack.starts[0], seed, recipe.memory, sieve.log)
        if sieve.log[count] == ESCAPED or ALWAYS_FINDS[kind]:
            break
        kind = STAND_IN_NUMBER
    length = steps_in(sieve.log, count) * TILE_TICKS
    if recipe.speed.distance:
        pace = Pace(recipe.speed.distance, recipe.speed.ticks, 0, ticks_to_cover(recipe.speed, length))
    else:
        pace = finishing_at(time_allowed(measure_shortest(sieve) * TILE_TICKS, multiple), length)
    _load_from_sieve(arena, number, sieve, kind, pace)
    return first + passed


@kernel
def _load_from_sieve(arena: Arena, number: int, sieve: Sieve, walker_kind: int, pace: Pace) -> None:
    """Load the sieve's maze as a race. It has no key and no fog, and is never dead."""
    load_race(arena, number, sieve.stack.cells, Terms(sieve.stack.starts[0], 0, 0, 0, 0, pace))
    enter_robot(arena, number, 0, walker_kind, 0)
