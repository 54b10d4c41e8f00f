"""The level being edited, with undo and redo."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.formats.header import KEYS
from game.maze.grid import Maze, Position, Tiles
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, WALL

START_BRUSH: Final = -1
"""The brush that moves the start. Every other brush is the number of a kind of tile."""

_MOST_STEPS = 1000
_MOST_HISTORY_BYTES = 64 * 2**20


def blank_level(rows: int = 12, cols: int = 12) -> Level:
    tiles = np.full((rows, cols), WALL, np.uint8)
    tiles[1:-1, 1:-1] = tiles[1, 0] = FLOOR
    tiles[-2, -1] = EXIT
    return Level(Maze(tiles, (1, 0)), theme="garden")


def line(first: Position, last: Position) -> Iterator[Position]:
    """Every tile from `first` to `last`, each sharing a side with the next, so that a dug path can be walked."""
    (row, col), down, across = first, last[0] - first[0], last[1] - first[1]
    yield first
    while (row, col) != last:
        if (2 * abs(col - first[1]) + 1) * abs(down) < (2 * abs(row - first[0]) + 1) * abs(across):
            col += 1 if across > 0 else -1
        else:
            row += 1 if down > 0 else -1
        yield row, col


@dataclass(eq=False)
class _State:
    """A point in the undo history.

    States share one array of tiles until a step replaces it whole, and each notes only the tiles that differ.
    """

    tiles: Tiles
    start: Position
    header: dict[str, Any]
    swaps: dict[Position, int] = field(default_factory=dict)
    """The tiles to swap in to undo the step that led here, or to redo that step once it is undone."""

    def swap(self) -> None:
        for position, tile in self.swaps.items():
            self.swaps[position], self.tiles[position] = self.tiles.item(position), tile


class Document:
    def __init__(self, level: Level, *, saved: bool = True) -> None:
        header = {key: getattr(level, key) for key in KEYS if hasattr(level, key)}
        self._now = _State(level.maze.tiles.copy(), level.maze.start, header)
        self._past: deque[_State] = deque(maxlen=_MOST_STEPS)
        self._future: list[_State] = []
        self._saved = self._now if saved else None
        self._step_open = False
        self._level: Level | None = Level.of(level.maze, header)
        self.revision = 0
        """Goes up with every change."""
        self.touched: set[Position] = set()
        """The tiles changed since the view last emptied this set."""

    @property
    def tiles(self) -> Tiles:
        return self._now.tiles

    @property
    def start(self) -> Position:
        return self._now.start

    @property
    def header(self) -> dict[str, Any]:
        return self._now.header

    @property
    def modified(self) -> bool:
        return self._now is not self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def level(self) -> Level:
        """A snapshot of the level, which later edits do not change."""
        self._level = self._level or Level.of(Maze(self.tiles.copy(), self.start), self.header)
        return self._level

    def mark_saved(self) -> None:
        self._saved = self._now
        self.end_step()

    def paint(self, positions: Iterable[Position], brush: int) -> None:
        """Paint tiles as part of the current undo step. The start and positions off the grid are skipped."""
        rows, cols = self.tiles.shape
        for position in positions:
            if position == self.start or not (0 <= position[0] < rows and 0 <= position[1] < cols):
                continue
            if brush == START_BRUSH:
                self._move_start(position)
            elif self.tiles.item(position) != brush:
                self._put(position, brush)

    def set_header(self, **values: object) -> None:
        if (header := self.header | values) != self.header:
            self._whole_step().header = header

    def resize(self, rows: int, cols: int) -> None:
        """Move the bottom and right edges, with their tiles. New space is floor, and the start and exits are kept."""
        if (rows, cols) == self.tiles.shape:
            return
        old, tiles = self.tiles, np.full((rows, cols), WALL, np.uint8)
        tiles[1:-1, 1:-1] = FLOOR
        kept_rows, kept_cols = slice(min(rows, old.shape[0]) - 1), slice(min(cols, old.shape[1]) - 1)
        for part in ((kept_rows, kept_cols), (kept_rows, -1), (-1, kept_cols), (-1, -1)):
            tiles[part] = old[part]

        def moved(doors: ArrayLike) -> NDArray[np.intp]:
            """A door on an edge stays on it. One that would be cut off stops short of the edge."""
            last = np.array(tiles.shape) - 1
            return np.asarray(np.where(doors == np.array(old.shape) - 1, last, np.minimum(doors, last - 1)))

        row, col = start = tuple(moved(self.start).tolist())
        tiles[tuple(moved(np.argwhere(old == EXIT)).T)] = EXIT
        if tiles[start] == EXIT:
            tiles[(row - 1, col) if row else (row + 1, col)] = EXIT
        self.set_tiles(tiles, (row, col))

    def take_level(self, level: Level) -> None:
        """Replace the maze with `level`'s, and copy the header values that `level` sets, as one undo step."""
        given = {key: value for key in self.header if (value := getattr(level, key))}
        self._replace(level.maze.tiles.copy(), level.maze.start, self.header | given | {"mouse": level.mouse})

    def set_tiles(self, tiles: Tiles, start: Position | None = None) -> None:
        """Replace all the tiles as one undo step. `tiles` is kept without copying, and the start's tile is cleared."""
        self._replace(tiles, start or self.start, self.header)

    def _replace(self, tiles: Tiles, start: Position, header: dict[str, Any]) -> None:
        tiles[start] = FLOOR
        if (start, header) == (self.start, self.header) and np.array_equal(tiles, self.tiles):
            return
        state = self._whole_step()
        state.tiles, state.start, state.header = tiles, start, header
        while len(self._past) > 1 and self._history_bytes() > _MOST_HISTORY_BYTES:
            self._past.popleft()

    def end_step(self) -> None:
        self._step_open = False

    def undo(self) -> None:
        if self._past:
            self._future.append(self._now)
            self._cross(self._now, self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self._now)
            self._cross(self._future[-1], self._future.pop())

    def _cross(self, step: _State, to: _State) -> None:
        step.swap()
        self.touched |= {*step.swaps, self.start, to.start}
        self._now = to
        self.end_step()
        self._count_change()

    def _change(self) -> _State:
        if not self._step_open:
            self._past.append(self._now)
            self._future.clear()
            self._now, self._step_open = replace(self._now, swaps={}), True
        self._count_change()
        return self._now

    def _whole_step(self) -> _State:
        self.end_step()
        state = self._change()
        self.end_step()
        return state

    def _count_change(self) -> None:
        self.revision += 1
        self._level = None

    def _put(self, position: Position, tile: int) -> None:
        self._change().swaps.setdefault(position, self.tiles.item(position))
        self.tiles[position] = tile
        self.touched.add(position)

    def _move_start(self, position: Position) -> None:
        # A start that is dragged across walls leaves them standing.
        self._put(self.start, self._change().swaps.get(self.start, FLOOR))
        self._put(position, FLOOR)
        self._now.start = position

    def _history_bytes(self) -> int:
        return sum({id(state.tiles): state.tiles.nbytes for state in self._past}.values())
