"""The table of built-in walkers, which are also the robots of a race, and the kernels that run any of them.

A whole walk takes one call, and a robot in a race asks for one decision at a time. Either way the decisions go into a
log (see `moves.py`), and their number is returned.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from game.kernels.kernel import Buffer, Cells, fill, kernel, switch
from game.language import tr
from game.maze.grid import Shape
from game.maze.walkers.moves import GAVE_UP, WALKING
from game.maze.walkers.random_walk import seed_walker, wander
from game.maze.walkers.state import WalkerState, budget, end_log, first_heading
from game.maze.walkers.tremaux import chalk_start, tremaux
from game.maze.walkers.wall_following import follow_wall, pledge, put_hand_on_wall


@kernel
def _nothing_to_prepare(walker: WalkerState, cells: Cells, shape: Shape, seed: int, memory: Buffer) -> None:
    pass


@kernel
def _makes_no_decision(walker: WalkerState, cells: Cells, shape: Shape, memory: Buffer, log: Buffer, most: int) -> int:
    return end_log(log, 0, GAVE_UP)


class WalkerKind(NamedTuple):
    name: str
    """The name for `--walker`, a level's `rival` and the sprites. With no sprites, it looks like a user's walker."""
    habit: str
    """One line for the robot's card in a race."""
    decide: Callable[[WalkerState, Cells, Shape, Buffer, Buffer, int], int]
    """A kernel of `walker, cells, shape, memory, log, most`. It logs up to `most` decisions, and returns how many."""
    prepare: Callable[[WalkerState, Cells, Shape, int, Buffer], None] = _nothing_to_prepare
    """A kernel of `walker, cells, shape, seed, memory`, which is called once, with the walker on the start."""
    hand: int = 0
    """For a walker that does nothing but follow a wall: 1 for its right hand, or -1 for its left."""
    needs_memory: bool = False
    """Whether `memory` is given a zeroed byte for each cell. If not, the walker must leave `memory` alone."""
    uses_chance: bool = False
    """Whether the route depends on the seed."""
    may_give_up: bool = False
    """It may use up its budget of decisions before it reaches a verdict."""
    laps_for_ever: bool = False
    """Whether the robot keeps circling in a race once it has come back, or stands still until the map changes."""
    always_finds: bool = False
    """Whether the walker finds a way out of every maze that has one."""
    goes_by_route: bool = False
    """Whether the walker has no kernel, and instead follows a route that Python works out whenever the map changes."""


# fmt: off
WALKER_KINDS: Final = (
    WalkerKind(
        "right-hand", tr("Keeps its right hand on the wall."), follow_wall, put_hand_on_wall,
        hand=1, laps_for_ever=True,
    ),
    WalkerKind(
        "left-hand", tr("Keeps its left hand on the wall."), follow_wall, put_hand_on_wall,
        hand=-1, laps_for_ever=True,
    ),
    WalkerKind("pledge", tr("Lets go of the wall when its turns cancel out."), pledge, laps_for_ever=True),
    WalkerKind(
        "tremaux", tr("Marks its way, and walks no passage more than twice."), tremaux, chalk_start,
        needs_memory=True, always_finds=True,
    ),
    WalkerKind("random", tr("Has no plan at all."), wander, seed_walker, uses_chance=True, may_give_up=True),
    WalkerKind("shortest", tr("Has seen the map."), _makes_no_decision, always_finds=True, goes_by_route=True),
)
"""`WalkerState.kind` is an index into this table."""
# fmt: on

WALKERS: Final = {kind.name: kind for kind in WALKER_KINDS}
WALKER_NUMBERS: Final = {name: number for number, name in enumerate(WALKERS)}
KERNEL_WALKERS: Final = tuple(name for name, kind in WALKERS.items() if not kind.goes_by_route)
HANDS: Final = {name: kind.hand for name, kind in WALKERS.items() if kind.hand}
"""The wall followers, and the hand of each."""
RIGHT_HAND_WALKER: Final = WALKER_NUMBERS["right-hand"]

# The columns of the table, by row number, as kernels read them.
_DECIDE: Final = switch([kind.decide for kind in WALKER_KINDS])
_PREPARE: Final = switch([kind.prepare for kind in WALKER_KINDS])
_HAND_PLUS_ONE: Final = bytes(kind.hand + 1 for kind in WALKER_KINDS)
NEEDS_MEMORY: Final = bytes(kind.needs_memory for kind in WALKER_KINDS)
LAPS_FOR_EVER: Final = bytes(kind.laps_for_ever for kind in WALKER_KINDS)
ALWAYS_FINDS: Final = bytes(kind.always_finds for kind in WALKER_KINDS)
GOES_BY_ROUTE: Final = bytes(kind.goes_by_route for kind in WALKER_KINDS)


@kernel
def run_walk(
    walker: WalkerState, kind: int, cells: Cells, shape: Shape, start: int, seed: int, memory: Buffer, log: Buffer
) -> int:
    """Run a whole walk by `WALKER_KINDS[kind]`. `memory` needs a byte for each cell, and `log` `budget` + 1 bytes."""
    begin_walk(walker, kind, cells, shape, start, seed, memory)
    count = walk_on(walker, cells, shape, memory, log, budget(shape))
    return end_log(log, count, GAVE_UP) if log[count] == WALKING else count


@kernel
def begin_walk(
    walker: WalkerState, kind: int, cells: Cells, shape: Shape, start: int, seed: int, memory: Buffer
) -> None:
    walker.kind, walker.cell, walker.heading = kind, start, first_heading(shape, start)
    walker.home, walker.home_heading, walker.first_hand = start, walker.heading, _HAND_PLUS_ONE[kind] - 1
    walker.hand = walker.swaps = walker.on_mirror = walker.wound = walker.decisions = 0
    walker.home_on_mirror = walker.home_wound = 0
    if NEEDS_MEMORY[kind]:
        fill(memory, 0, shape.size)
    _PREPARE(kind, walker, cells, shape, seed, memory)


@kernel
def walk_on(walker: WalkerState, cells: Cells, shape: Shape, memory: Buffer, log: Buffer, most: int) -> int:
    """Make up to `most` decisions, from the walker's own state and the map as it is now."""
    return _DECIDE(walker.kind, walker, cells, shape, memory, log, most)
