"""Playing the blocks well: where to set them, when to lift them, and which way to run meanwhile."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from math import inf
from typing import Final, NamedTuple

import numpy as np

from game.kernels.kernel import Buffer, kernel
from game.maze.grid import Position
from game.maze.tiles import BLOCK, ICE
from game.race.course.course import Course
from game.race.course.par import best_run
from game.race.plan.where_blocks_may_stand import Prospect, prospect, tiles_on_routes
from game.race.race import Race
from game.race.rules.advance import advance
from game.race.rules.blocks import if_lifted, newest_is_in_reach
from game.race.rules.clock import NEVER, to_ticks
from game.race.rules.command import LIFT, NOTHING
from game.race.rules.perks import BURROW
from game.race.rules.robot_moves import reconsider
from game.race.rules.state import Arena

_SHORTLIST: Final = 5
_MOST_TILES_TRIED: Final = 200
_MOST_MOMENTS: Final = 400
_MOST_PLACINGS: Final = 20_000
LEEWAY: Final = to_ticks(0.25)
"""How far into its window a lift is best made, by someone whose timing is not exact."""


class Lift(NamedTuple):
    tick: int
    """The first on which it has its effect."""
    window: int
    """For how many ticks it has the same."""
    deadline_before: int
    deadline: int
    marooned: int


class Tactic(NamedTuple):
    blocks: tuple[Position, ...]
    lifts: tuple[Lift, ...]
    """Newest block first. The rest stay."""
    deadline: int
    route: bytes
    finish: float
    """When the player is out, at the slowness that it was planned for."""

    @property
    def margin(self) -> float:
        return self.deadline - self.finish


def options(
    course: Course, standing: Sequence[Position] = (), most: int | None = None
) -> list[tuple[Position, Prospect]]:
    """The tiles where a further block would change a route, the longest detour first."""
    tiles = islice(tiles_on_routes(prospect(course, standing)), _MOST_TILES_TRIED)
    tried = sorted(
        ((tile, prospect(course, standing, tile)) for tile in tiles), key=lambda each: each[1].rank, reverse=True
    )
    return list(islice((option for option in tried if not option[1].refusal), most))


def shortlist(course: Course) -> list[tuple[list[Position], Prospect]]:
    """The placings with the longest detours. All but the last block go greedily."""
    standing: list[Position] = []
    found = options(course, (), _SHORTLIST)
    while found and len(standing) < course.blocks - 1:
        further = options(course, [*standing, found[0][0]], _SHORTLIST)
        if not further or further[0][1].rank <= found[0][1].rank:
            break
        standing, found = [*standing, found[0][0]], further
    return [([*standing, tile], outlook) for tile, outlook in found]


def good_tactics(course: Course, slowness: float = 1.0) -> list[Tactic]:
    """The best few, best first, for a player who takes `slowness` times par."""
    placings = (_first_met_last(*placing) for placing in shortlist(course))
    best = (max(tactics_with(course, blocks, slowness), key=lambda each: each.margin) for blocks in placings)
    return sorted(best, key=lambda tactic: -tactic.margin)


def every_tactic(course: Course) -> Iterator[Tactic]:
    """Fewer blocks first. In a large maze the search is cut short."""
    layer: dict[frozenset[Position], None] = {frozenset(): None}
    for _ in range(course.blocks):
        layer = {each | {tile}: None for each in layer for tile, _ in options(course, sorted(each))}
        layer = dict.fromkeys(islice(layer, _MOST_PLACINGS))
        for blocks in layer:
            for order in permutations(sorted(blocks)):
                yield from tactics_with(course, order, 1.0)


def tactics_with(
    course: Course, blocks: Sequence[Position], slowness: float, lifts: tuple[Lift, ...] = ()
) -> Iterator[Tactic]:
    """One for each way of lifting these blocks that is not plainly worse than another."""
    race = Race(course)
    race.set_blocks([blocks])
    for made in lifts:
        race.step([NOTHING], made.tick - race.tick)
        race.step([LIFT], 0)
    deadline = race.deadline
    yield Tactic(tuple(blocks), lifts, deadline, *_way_out(course, blocks, lifts, slowness))
    best = 0
    for lift in lifts_to_come(race) if len(lifts) < len(blocks) else ():
        if lift.deadline > best:
            best = lift.deadline
            yield from tactics_with(course, blocks, slowness, (*lifts, lift))


def lifts_to_come(race: Race) -> list[Lift]:
    """Each stretch of time in which lifting the newest block has one effect. This uses the race up."""
    deadline, moments = race.deadline, np.zeros((_MOST_MOMENTS, 3), np.int64)
    count = race.course.engine(_scan)(race.arena, moments.reshape(-1).data)
    rows, ends = moments[:count].tolist(), [*moments[1:count, 0].tolist(), race.tick]
    return [
        Lift(tick, end - tick, deadline, *effect) for (tick, *effect), end in zip(rows, ends, strict=False) if effect[0]
    ]


@kernel
def _scan(arena: Arena, moments: Buffer) -> int:
    race, count, last, edition, was_in_reach = arena.races[0], 0, (-1, -1), -1, False
    while not race.ending and count < _MOST_MOMENTS:
        # Away from the block a robot walks the same whether it stands or not, so the last forecast holds.
        in_reach = newest_is_in_reach(arena, 0, 0)
        deadline, marooned = if_lifted(arena, 0, 0) if in_reach or was_in_reach or edition != race.edition else last
        edition, was_in_reach = race.edition, in_reach
        if deadline != last[0] or marooned != last[1]:
            moments[3 * count], moments[3 * count + 1], moments[3 * count + 2] = race.tick, deadline, marooned
            count, last = count + 1, (deadline, marooned)
        advance(arena, 0, NEVER)
        if race.walls_moved:  # An earlier lift was waiting for a hand to let go.
            reconsider(arena, 0)
    return count


def _first_met_last(blocks: list[Position], outlook: Prospect) -> list[Position]:
    """The newest is lifted first, so it should be the first that a robot has done with."""
    maze = outlook.maze
    walks = [maze.cells_along(rival.route) for rival in outlook.rivals]

    def passed(block: Position) -> int:
        beside = [maze.cell(block) + offset for offset in maze.offsets]
        return min(
            (int(steps[0]) for cells in walks if len(steps := np.flatnonzero(np.isin(cells, beside)))), default=0
        )

    return sorted(blocks, key=passed, reverse=True) if len(blocks) > 1 else blocks


def _way_out(course: Course, blocks: Sequence[Position], lifts: Sequence[Lift], slowness: float) -> tuple[bytes, float]:
    """Round each block, or through it once it is lifted."""
    maze, ways = course.maze, []
    gone = {maze.cell(block): lift.tick for block, lift in zip(reversed(blocks), lifts, strict=False)}
    for lifted in range(len(lifts) + 1):
        if ICE in maze.cells and lifted < len(lifts):
            continue  # A block that is to be lifted cannot be counted on as a stop.
        in_the_way = () if course.perks & BURROW else blocks[: len(blocks) - lifted]
        if best := best_run(maze.with_tile(BLOCK, in_the_way), engine=course.engine):
            tick, cells = 0.0, maze.cells_along(best.route).tolist()
            for entering in cells[1:]:
                opens = 0 if course.perks & BURROW else gone.get(entering, 0)
                tick = max(tick, opens) + slowness * best.ticks / len(best.route)
            ways.append((tick, best.route))
    finish, route = min(ways, default=(inf, b""))
    return route, finish
