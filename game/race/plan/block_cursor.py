"""A plan being made: each player's cursor and blocks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from math import prod
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from game.language import tr
from game.maze.grid import DELTAS, Position
from game.maze.tiles import EXIT, FLOOR, MIRROR, SLIPPERY
from game.race.course.course import Course
from game.race.plan.where_blocks_may_stand import Prospect, prospect

_ASIDE_COST: Final = 2
"""When an arrow key picks the next tile, distance to the side counts this many times as much as distance ahead."""
_MOST_TRIED: Final = 40
_MOST_TILES_SEARCHED: Final = 20_000
"""Limits the search for a cursor's starting tile: each try walks the maze, and all must fit in one frame."""
_SEEN_WHOLE: Final = 13
"""The longest side of a maze that is seen whole. In a larger maze the cursor starts near the player."""


@dataclass
class PlayerCursor:
    cursor: Position
    blocks: list[Position] = field(default_factory=list)
    ready: bool = False


class BlockCursors:
    def __init__(self, course: Course, players: int = 1) -> None:
        self.course = course
        self.players = [PlayerCursor(course.maze.start) for _ in range(players)]
        self._known: dict[tuple[Position, ...], Prospect] = {}
        self.latest = 0
        """The player who acted last, whose cursor's preview is shown."""
        self.looked_at = course.maze.start
        """The tile to which the keys last moved a cursor. The camera follows it."""
        shape = course.maze.tiles.shape
        middle = np.array(shape) / 2 - 0.5 if max(shape) <= _SEEN_WHOLE else course.maze.start
        for who, player in enumerate(self.players):
            taken = [other.cursor for other in self.players[:who]]
            distance = np.abs(self._stops(who) - middle).sum(axis=1)
            # The cursor starts where a block would not help, so that its starting place gives nothing away.
            nearby = partial(self._stops_by, who, distance, min(_MOST_TRIED, _MOST_TILES_SEARCHED // prod(shape)))
            starts = chain(nearby(lambda tile: self._prospect((), tile).rank <= self.settled.rank), nearby())
            player.cursor = self.looked_at = next((tile for tile in starts if tile not in taken), player.cursor)

    @property
    def placing(self) -> list[list[Position]]:
        return [player.blocks for player in self.players]

    @property
    def settled(self) -> Prospect:
        """The prospect with the blocks that are already set."""
        return self._prospect(self._standing(), None)

    def outlook(self, who: int) -> Prospect:
        """The prospect if the player set a block at the cursor. With no blocks left, the newest would move there."""
        player = self.players[who]
        if player.ready or player.cursor in player.blocks:
            return self.settled
        return self._prospect(self._standing(moving=who), player.cursor)

    def blocks_left(self, who: int) -> int:
        return self.course.blocks - len(self.players[who].blocks)

    def move(self, who: int, heading: int) -> bool:
        """Move the cursor to the nearest useful tile in that direction. Returns whether there was such a tile."""
        (down, right), offsets = DELTAS[heading], self._stops(who) - self.players[who].cursor
        ahead, aside = offsets @ (down, right), np.abs(offsets @ (right, down))
        tile = next(self._stops_by(who, np.where(ahead > 0, ahead + _ASIDE_COST * aside, np.inf)), None)
        self.looked_at = tile or self.looked_at
        return tile is not None and self.point_at(who, tile)

    def point_at(self, who: int, tile: Position) -> bool:
        player, self.latest = self.players[who], who
        moved, player.cursor = player.cursor != tile, tile
        return moved

    def return_to_start(self) -> None:
        """Put the cursors where no block may stand. In a puzzle, even a tile that adds nothing may be the answer."""
        for player in self.players:
            player.cursor = self.looked_at = self.course.maze.start

    def set_block(self, who: int) -> str:
        """Set a block at the player's cursor. Returns the reason if that is refused, or else ""."""
        player, self.latest = self.players[who], who
        if player.cursor in player.blocks:
            return tr("there is a block there")
        if not (refusal := self.outlook(who).refusal):
            player.blocks[self.course.blocks - 1 :] = [player.cursor]
        return refusal

    def take_back(self, who: int) -> str:
        """Take back the block at the cursor, or else the newest. Returns the reason if that is refused, or else ""."""
        player, self.latest = self.players[who], who
        if not player.blocks:
            return tr("no block is set")
        block = player.cursor if player.cursor in player.blocks else player.blocks[-1]
        if not (refusal := self._prospect(tuple(each for each in self._standing() if each != block), None).refusal):
            player.blocks.remove(block)
        return refusal

    def _standing(self, moving: int | None = None) -> tuple[Position, ...]:
        kept = (
            player.blocks[: self.course.blocks - 1] if who == moving else player.blocks
            for who, player in enumerate(self.players)
        )
        return tuple(block for blocks in kept for block in blocks)

    def _prospect(self, standing: tuple[Position, ...], new: Position | None) -> Prospect:
        key = (*standing, new or (-1, -1))
        if key not in self._known:
            if len(self._known) * self.course.maze.tiles.size > 10**6:
                self._known.clear()
            self._known[key] = prospect(self.course, standing, new)
        return self._known[key]

    def _stops(self, who: int) -> NDArray[Any]:
        """The positions that the arrow keys stop on.

        They are the robots' routes, ice, the floor beside a mirror or an exit, the player's own blocks and, with two
        players, the best route.
        """
        outlook, course = self._prospect(self._standing(moving=who), None), self.course
        routes = [rival.route for rival in outlook.rivals]
        if len(self.players) > 1 and course.best:
            routes.append(course.best.route)
        own = np.array([course.maze.cell(block) for block in self.players[who].blocks], np.int32)
        ice = np.flatnonzero(np.frombuffer(course.maze.cells.translate(SLIPPERY.ljust(256)), np.uint8))
        tiles = np.frombuffer(course.maze.cells, np.uint8)
        marks = np.flatnonzero((tiles == MIRROR) | (tiles == EXIT))
        beside = np.add.outer(marks, [down * course.maze.stride + right for down, right in DELTAS]).ravel()
        cells = np.unique(
            np.concatenate([own, ice, beside[tiles[beside] == FLOOR], *map(course.maze.cells_along, routes)])
        )
        return np.column_stack([each - 1 for each in np.divmod(cells, course.maze.stride)])

    def _stops_by(
        self, who: int, distance: NDArray[Any], tries: int = _MOST_TRIED, suits: Callable[[Position], object] = bool
    ) -> Iterator[Position]:
        """The stops that suit, and on which the player has or may set a block, nearest first."""
        stops, player = self._stops(who), self.players[who]
        for index in np.argsort(distance, kind="stable")[:tries]:
            tile = stops.item(index, 0), stops.item(index, 1)
            if not np.isfinite(distance[index]) or not suits(tile):
                continue
            if tile in player.blocks or not self._prospect(self._standing(moving=who), tile).refusal:
                yield tile
