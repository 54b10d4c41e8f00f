"""The state of a batch of episodes, in the flat form that kernels take."""

from typing import Final, NamedTuple

from game.kernels.kernel import Buffer
from game.kernels.structs import IntStruct, Table, int_fields
from game.race.rules.state import Arena
from game.race.streams.maze_filter import Sieve

# The actions after the four headings.
CALL_ACTION: Final = 4
LIFT_ACTION: Final = 5
FIRST_BLOCK_ACTION: Final = 6
"""From here on, each action sets a block on one tile, in reading order."""

PLANES: Final = 3
"""An observation has a plane for the tiles, one for the player and one for the rivals."""


@int_fields
class Episode(IntStruct):
    """What one environment remembers besides its race."""

    seed: int
    next_index: int
    """Where its stream of mazes goes on, or how many levels it has drawn from the list."""
    index: int
    """Which maze is being raced: its index in the stream, or its place in the list."""
    restarts: int
    loaded: int
    """Whether its next race is in the arena already, so that `restart` need not find one."""
    edition_shown: int
    """The edition of the map that the observation was last drawn from."""
    edition_measured: int
    """The edition of the map that the distances for shaping were last measured on."""
    # The race under way.
    banked: int
    """The `BankPlace.stamp` of the race that it was copied from, or 0 if it came from elsewhere."""
    by_route: int
    """Whether one of its robots goes by a route, which only Python can give it."""
    blocks_allowed: int
    blocks_set: int
    # The action under way.
    until: int
    """The action lasts to this tick, and then until the player is at rest."""
    gems_before: int
    cell_before: int
    action_done: int
    """Whether the action was a block, and it was set before the step began."""
    unsettled: int
    """Whether the action is waiting for Python to give a robot a new route."""


@int_fields
class BankPlace(IntStruct):
    """What the bank knows about one of its races."""

    stamp: int
    """No two races that the bank has ever held have the same, and none has 0."""
    blocks_allowed: int


class Sources(NamedTuple):
    """Where new races come from."""

    levels: int
    """How many levels there are to draw from; 0 for a recipe."""
    bank: Arena
    """Races on the levels, lined up and ready to be copied."""
    places: Table[BankPlace]
    place_of: Buffer
    """For each level, its place in the bank."""
    by_chance: Buffer
    """1 for each level whose race depends on the seed. It has a place for each episode, from `place_of` on."""
    sieve: Sieve
    multiple: float
    """The time allowed for a recipe's race, as a multiple of par."""
    blocks: int
    """How many a recipe's race allows."""


class Views(NamedTuple):
    """What the players are shown."""

    spots: Buffer
    """For each cell, its place in a plane. A plane has no rim of wall."""
    planes: Buffer
    marked: Buffer
    """Where in the planes each racer was last shown."""
    seen: Buffer
    radius: int
    """How far a window reaches from the player; 0 if the whole maze is shown."""
    windows: Buffer
    masked: int
    masks: Buffer


class Shaping(NamedTuple):
    reward: float
    distances: Buffer
    """For each cell of each race, the steps to the goal plus one; 0 where there is no way."""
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
    placed: Buffer
    """The cells of each episode's blocks, oldest first. They stay here when they are lifted."""
    actions: Buffer
    rewards: "memoryview[float]"
    over: Buffer
