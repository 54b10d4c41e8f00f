"""What the kernels of this package work on."""

from typing import Final, NamedTuple

from game.kernels.kernel import Buffer
from game.kernels.structs import Struct, Table, int_fields
from game.race.rules.state import Arena
from game.race.streams.maze_filter import Sieve

# The actions after the four headings.
CALL_ACTION: Final = 4
LIFT_ACTION: Final = 5
FIRST_BLOCK_ACTION: Final = 6
"""There is one for each tile, in reading order."""

PLANES: Final = 3
"""The tiles, the player and the rivals."""


@int_fields
class Episode(Struct):
    seed: int
    next_index: int
    """Of its stream of mazes, or of its draws from a list of levels."""
    index: int
    """Of the maze under way: in the stream, or in the list."""
    restarts: int
    loaded: int
    """Its next race is on the line already."""
    edition_shown: int
    edition_measured: int
    # The action under way.
    until: int
    """It lasts to this tick, and on until the player is at rest."""
    gems_before: int
    cell_before: int
    block_set: int
    """Python has carried it out."""
    unsettled: int
    """It waits for Python to give a robot a new route."""


class Sources(NamedTuple):
    """Where new races come from."""

    levels: int
    """How many there are; 0 for a recipe."""
    bank: Arena
    """A race on each level, to be copied."""
    sieve: Sieve
    multiple: float


class Views(NamedTuple):
    """What the players are shown."""

    spots: Buffer
    """A cell's place in a plane, which has no rim."""
    planes: Buffer
    marked: Buffer
    """Where in the planes each racer was last shown."""
    seen: Buffer
    radius: int
    """Of the windows; 0 if there are none."""
    windows: Buffer
    masked: int
    masks: Buffer


class Shaping(NamedTuple):
    reward: float
    distances: Buffer
    """From each cell of each race to the goal, plus one; 0 where there is no way."""
    unseen: Buffer
    queue: Buffer


class Episodes(NamedTuple):
    arena: Arena
    many: int
    actions_known: int
    episodes: Table[Episode]
    sources: Sources
    views: Views
    shaping: Shaping
    actions: Buffer
    rewards: "memoryview[float]"
    over: Buffer
