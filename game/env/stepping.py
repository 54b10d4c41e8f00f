"""The environment's kernels: an action, a reward and an observation, for one race or for all."""

from typing import Final, NamedTuple

from game.maze.kernel import Buffer, copy, fill, kernel
from game.maze.records import Record, Table, record
from game.maze.tiles import EXIT, KEY, UNSEEN
from game.race.clock import TILE_TICKS
from game.race.dealing import deal
from game.race.moving import advance, lay_out, line_up
from game.race.players import call, set_off
from game.race.selection import Sieve
from game.race.sight import look_around
from game.race.state import Arena, Happening, announce, map_of

GEM_REWARD: Final = 0.1
CALL_ACTION: Final = 4
PLANES: Final = 3
"""The tiles, the player and the rivals."""

# Where a new episode comes from.
DEALT: Final = 0
REPEATED: Final = 1
LOADED: Final = 2
"""By Python, beforehand."""

# What `step_all` and `restart` may answer instead of 0.
NO_MAZE: Final = -1
BAD_ACTION: Final = -2


@record
class Episode(Record):
    next_index: int
    """Of its stream of mazes."""
    restarts: int
    edition_shown: int


class Episodes(NamedTuple):
    arena: Arena
    many: int
    actions_known: int
    source: int
    sieve: Sieve
    multiple: float
    episodes: Table[Episode]
    spots: Buffer
    """A cell's place in a plane, which has no rim."""
    planes: Buffer
    marked: Buffer
    """Where in the planes each racer was last shown."""
    seen: Buffer
    actions: Buffer
    rewards: "memoryview[float]"
    over: Buffer


@kernel
def step_all(episodes: Episodes) -> int:
    """An episode that is over is restarted instead, as Gymnasium's vector environments do."""
    for number in range(episodes.many):
        if not 0 <= episodes.actions[number] < episodes.actions_known:
            return BAD_ACTION
    for number in range(episodes.many):
        if episodes.over[number]:
            episodes.rewards[number] = 0.0
            if restart(episodes, number):
                return NO_MAZE
        else:
            episodes.rewards[number] = step_one(episodes, number, episodes.actions[number])
        episodes.over[number] = episodes.arena.races[number].ending != 0
    return 0


@kernel
def restart(episodes: Episodes, number: int) -> int:
    arena, episode = episodes.arena, episodes.episodes[number]
    episode.restarts += 1
    if episodes.source == DEALT:
        index = deal(arena, number, episodes.sieve, episodes.multiple, episode.next_index)
        if index < 0:
            return NO_MAZE
        episode.next_index = index + 1
    if episodes.source != LOADED:
        lay_out(arena, number)
        line_up(arena, number, arena.robots_each > 1 and not arena.races[number].dead)
    if arena.races[number].fog:
        area = arena.shape.rows * arena.shape.cols
        fill(episodes.seen[number * area :], 0, area)
    _observe(episodes, number)
    return 0


@kernel
def step_one(episodes: Episodes, number: int, action: int) -> float:
    """A tile, or a tile's time spent against a wall. Returns the reward."""
    arena = episodes.arena
    race, player = arena.races[number], arena.players[number]
    gems, end = player.gems, race.tick + TILE_TICKS
    if action == CALL_ACTION:
        call(arena, number, 0)
    elif set_off(race, player, map_of(arena, number), arena.shape.offsets, action):
        end = player.arrives
    else:
        player.heading = action
        announce(arena, number, Happening.BUMP, 0, player.cell)
    while race.tick < end and not race.ending:
        advance(arena, number, end)
    _observe(episodes, number)
    return GEM_REWARD * (player.gems - gems) + (0 if not race.ending else 1 if race.winners else -1)


@kernel
def _observe(episodes: Episodes, number: int) -> None:
    arena, shape, spots = episodes.arena, episodes.arena.shape, episodes.spots
    race, episode, area = arena.races[number], episodes.episodes[number], shape.rows * shape.cols
    planes, seen = episodes.planes[number * PLANES * area :], episodes.seen[number * area :]
    marked = episodes.marked[number * (1 + arena.robots_each) :]
    here = spots[arena.players[number].cell]
    if race.fog:
        look_around(seen, shape, here // shape.cols, here % shape.cols, race.fog)
    if race.fog or episode.edition_shown != race.edition:
        episode.edition_shown = race.edition
        for row in range(shape.rows):
            copy(planes[row * shape.cols :], map_of(arena, number)[(row + 1) * shape.stride + 1 :], shape.cols)
    if race.fog:
        for spot in range(area):
            if not seen[spot] and planes[spot] != EXIT and planes[spot] != KEY:
                planes[spot] = UNSEEN

    for racer in range(1 + arena.robots_each):
        planes[area + marked[racer]] = 0
    marked[0], planes[area + here] = here, 1
    for who in range(arena.robots_each):
        spot = spots[arena.robots[number * arena.robots_each + who].cell]
        marked[1 + who], planes[2 * area + spot] = area + spot, not race.fog or seen[spot] != 0
