"""All that changes in a race, in flat memory. An arena holds many races; a single race is an arena of one."""

from enum import IntEnum, StrEnum, auto
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, buffer, kernel
from game.kernels.structs import IntStruct, Table, int_fields
from game.maze.grid import Shape
from game.maze.level import MOST_BLOCKS
from game.maze.walkers.state import WalkerState


class Ending(StrEnum):
    ESCAPED = "escaped"
    RIGHT_CALL = "right-call"
    WRONG_CALL = "wrong-call"
    OUTRUN = "outrun"
    NO_CALL = "no-call"


ENDINGS: Final = (None, *Ending)
"""Indexed by `RaceState.ending`."""
RUNNING, PLAYER_ESCAPED, RIGHT_CALL, WRONG_CALL, OUTRUN, NO_CALL = range(len(ENDINGS))


class Happening(IntEnum):
    # Things that happen to a player.
    STEP = auto()
    WADE = auto()
    BUMP = auto()
    GEM = auto()
    KEY = auto()
    UNLOCK = auto()
    WRONG_CALL = auto()
    PLATE = auto()
    SKID = auto()
    LIFT = auto()
    LIFT_HELD = auto()
    # Things that happen to a robot.
    ROBOT_STEP = auto()
    PUZZLED = auto()
    MIRRORED = auto()
    STALLED = auto()
    MAROONED = auto()


@int_fields
class RaceState(IntStruct):
    # Settled before the signal.
    start: int
    keys: int
    dead: int
    fog: int
    seed: int
    perks: int
    distance: int
    ticks: int
    head_start: int
    deadline: int
    # These change during the race.
    tick: int
    ending: int
    winners: int
    """A bit for each player."""
    keys_left: int
    lifts_waiting: int
    edition: int
    """Goes up whenever a tile changes."""
    walls_moved: int
    """Whether walls have moved since the robots last ran `reconsider`."""
    events: int
    """How many events have been announced."""


@int_fields
class Player(IntStruct):
    """A player goes from `cell` to `target` between ticks `departed` and `arrives`. At rest the two cells are equal."""

    cell: int
    target: int
    heading: int
    departed: int
    arrives: int
    reached: int
    """The last cell that the player stood on, which is not `cell` after turning back in mid-step."""
    steps: int
    gems: int
    out: int
    """Whether the player is out of the race for a wrong call."""
    sliding: int
    straight: int
    """Steps in a row with no turn or stop."""
    hurried_until: int


@int_fields
class Robot(IntStruct):
    """A robot's position and timing. Its `WalkerState` has already decided as far as `target`, or one tile beyond."""

    circles: int
    """Whether the robot never gets out if no block is set. This is settled before the signal."""
    cell: int
    target: int
    heading: int
    length: int
    """The length of the current step, as `step_ticks` measures it."""
    arrives: int
    early: int
    """How far before tick `arrives` the robot really arrives, in ticks times the pace's distance."""
    stalled_until: int
    cornering: int
    """If the robot's decision has a second step to come, that step's heading plus one, or else 0."""
    touching: int
    """The cell that the robot's hand was on as this step began."""
    blocks_met: int
    steps: int
    turn_sum: int
    route_length: int
    whole_steps: int
    """The steps in the robot's whole way out, as last forecast, or 0 before any forecast."""
    due: int
    """The tick at which the robot wins, if the map stays as it is."""
    stranded: int
    """Whether the robot cannot get out. It then wins when tick `due` comes."""
    marooned: int
    """Whether the robot was stranded by a change of the map."""


@int_fields
class Block(IntStruct):
    cell: int
    """0 once the block has been lifted."""
    under: int
    lifting: int


@int_fields
class EventRecord(IntStruct):
    happening: int
    who: int
    cell: int


class Arena(NamedTuple):
    """Race `n` has the `n`th share of each table and buffer. One more robot, the last, walks ahead for forecasts."""

    shape: Shape
    players_each: int
    robots_each: int
    memory_each: int
    events_each: int
    """How many of each race's latest events are kept. It must be a power of two."""
    forecaster: int
    races: Table[RaceState]
    players: Table[Player]
    robots: Table[Robot]
    walkers: Table[WalkerState]
    blocks: Table[Block]
    events: Table[EventRecord]
    layouts: Buffer
    """The maps as they are before the plan."""
    cells: Buffer
    """The live maps."""
    memory: Buffer
    """Each robot's chalk, or its route."""
    log: Buffer

    def __reduce__(self) -> tuple[object, ...]:
        """A memoryview cannot be pickled, but the array behind it can."""
        fields = [np.asarray(field) if isinstance(field, memoryview) else field for field in self]
        return _restored, tuple(fields)


def _restored(*fields: object) -> Arena:
    return Arena._make(field.data if isinstance(field, np.ndarray) else field for field in fields)


def new_arena(
    shape: Shape, races: int = 1, players: int = 1, robots: int = 1, *, memory: int = 0, events: int = 1
) -> Arena:
    all_robots = races * robots + 1
    return Arena(
        shape,
        players,
        robots,
        memory,
        events,
        all_robots - 1,
        Table.of(RaceState, races),
        Table.of(Player, races * players),
        Table.of(Robot, all_robots),
        Table.of(WalkerState, all_robots),
        Table.of(Block, races * players * MOST_BLOCKS),
        Table.of(EventRecord, races * events),
        buffer(races * shape.size),
        buffer(races * shape.size),
        buffer(all_robots * memory + 1),
        buffer(2),
    )


@kernel
def map_of(arena: Arena, number: int) -> Buffer:
    return arena.cells[number * arena.shape.size :]


@kernel
def announce(arena: Arena, number: int, happening: int, who: int, cell: int) -> None:
    race = arena.races[number]
    event = arena.events[number * arena.events_each + (race.events & (arena.events_each - 1))]
    event.happening, event.who, event.cell = happening, who, cell
    race.events += 1
