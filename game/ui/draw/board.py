"""A maze's tiles, pickups and trail. Only the chunks in view are ever painted, so size costs nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.maze.grid import Maze, Position, Tiles
from game.maze.tiles import EXIT, FLOOR, MUD, TILE_KINDS, UNSEEN, WALL
from game.ui.art.sprites import prop
from game.ui.art.tileset import TILE, Tileset
from game.ui.layout import Point

CHUNK_TILES: Final = 6
CHUNK: Final = CHUNK_TILES * TILE
CHUNKS_KEPT: Final = 48

PROPS: Final = tuple(tile for tile in range(len(TILE_KINDS)) if tile not in (FLOOR, WALL, MUD, UNSEEN))
"""The tiles that are drawn as a picture on top of the floor. Each picture has the name of its tile's kind."""
_PROP_NAMES = {tile: TILE_KINDS[tile].name for tile in PROPS}
_PROP_FRAMES_A_SECOND = 8


def center_of(position: Position) -> Point:
    """The centre of a tile, in pixels from the maze's top left."""
    return position[1] * TILE + TILE // 2, position[0] * TILE + TILE // 2


def chunks_over(area: Rect) -> Iterator[Position]:
    """The row and column of each chunk that an area of the maze's pixels touches."""
    if area.width and area.height:
        for row in range(area.top // CHUNK, (area.bottom - 1) // CHUNK + 1):
            for col in range(area.left // CHUNK, (area.right - 1) // CHUNK + 1):
                yield row, col


@dataclass
class _Chunk:
    picture: Surface
    props: list[tuple[int, int, int]]
    """Tile, x and y."""
    painted_from: bytes
    """The chunk's tiles and their neighbours when it was painted. Outlines and shadows depend on both."""
    marks: NDArray[np.bool_]
    marks_edition: int = -1


class Board:
    def __init__(self, maze: Maze, tileset: Tileset, live: Tiles | None = None) -> None:
        """`live` is an array of tiles that the caller may change. Call `refresh` after each change."""
        self.tiles: Tiles = maze.tiles.copy() if live is None else live
        self.start, self.tileset = maze.start, tileset
        self.area = Rect(0, 0, maze.cols * TILE, maze.rows * TILE)
        self.exits_shut = False
        self._marks_by_cell = np.zeros((maze.rows + 2) * maze.stride, np.bool_)
        self._marks = self._marks_by_cell.reshape(-1, maze.stride)[1:-1, 1:-1]
        self._marks_edition = 0
        self._chunks: dict[Position, _Chunk] = {}

    def set_tile(self, position: Position, tile: int) -> None:
        self.tiles[position] = tile
        # A tile affects its neighbours' outlines and shadows, so their chunks are repainted too.
        for key in chunks_over(Rect(center_of(position), (0, 0)).inflate(2 * TILE, 2 * TILE)):
            self._chunks.pop(key, None)

    def refresh(self) -> None:
        self._chunks = {key: chunk for key, chunk in self._chunks.items() if chunk.painted_from == self._around(key)}

    def mark(self, cells: NDArray[np.int32] | int) -> None:
        self._marks_by_cell[cells] = True
        self._marks[self.start] = False  # The trail must not cover the letter on the start pad.
        self._marks_edition += 1

    def clear_marks(self) -> None:
        self._marks_by_cell.fill(False)
        self._chunks.clear()

    def paint_one_more(self) -> None:
        """Paint one chunk ahead of time, so that no single frame has to paint the whole of a new maze."""
        if key := next((key for key in chunks_over(self.area) if key not in self._chunks), None):
            self._chunk(key)

    def draw(self, canvas: Surface, origin: Point, seconds: float) -> None:
        """Draw what falls inside the canvas's clip, with the maze's top left at `origin`."""
        x, y = origin
        chunks = self._in_view(canvas, origin)
        canvas.blits([(chunk.picture, (x + col * CHUNK, y + row * CHUNK)) for (row, col), chunk in chunks], False)
        self._props_in_view = [each for _, chunk in chunks for each in chunk.props]
        self.draw_props(canvas, origin, seconds, PROPS)

    def draw_props(self, canvas: Surface, origin: Point, seconds: float, kinds: tuple[int, ...]) -> None:
        """Draw the props of the given kinds that were in view at the last `draw`."""
        frame = int(seconds * _PROP_FRAMES_A_SECOND)
        names = _PROP_NAMES | {EXIT: "exit-shut"} if self.exits_shut else _PROP_NAMES
        for tile, x, y in self._props_in_view:
            if tile in kinds:
                canvas.blit(prop(names[tile], frame + (x + y) // TILE), (origin[0] + x, origin[1] + y))

    def _in_view(self, canvas: Surface, origin: Point) -> list[tuple[Position, _Chunk]]:
        seen = canvas.get_clip().move(-origin[0], -origin[1]).clip(self.area)
        return [(key, self._chunk(key)) for key in chunks_over(seen)]

    def _chunk(self, key: Position) -> _Chunk:
        # Reinserting the chunk keeps the dictionary in order of use, so that the stalest chunk is dropped first.
        chunk = self._chunks[key] = self._chunks.pop(key) if key in self._chunks else self._paint(key)
        if len(self._chunks) > CHUNKS_KEPT:
            del self._chunks[next(iter(self._chunks))]
        if chunk.marks_edition != self._marks_edition:
            marks = self._marks[_window(key)]
            for row, col in np.argwhere(marks > chunk.marks).tolist():
                chunk.picture.blit(prop("trail"), (col * TILE, row * TILE))
            chunk.marks, chunk.marks_edition = marks.copy(), self._marks_edition
        return chunk

    def _paint(self, key: Position) -> _Chunk:
        tiles = self.tiles[_window(key)]
        (rows, cols), top, left = tiles.shape, key[0] * CHUNK_TILES, key[1] * CHUNK_TILES
        picture = Surface((cols * TILE, rows * TILE))
        self.tileset.paint(picture, self.tiles, top, left, rows, cols)
        picture.blit(prop("start"), ((self.start[1] - left) * TILE, (self.start[0] - top) * TILE))
        props = [
            (tile, (left + col) * TILE, (top + row) * TILE)
            for row, line in enumerate(tiles.tolist())
            for col, tile in enumerate(line)
            if tile in _PROP_NAMES
        ]
        return _Chunk(picture, props, self._around(key), np.zeros(tiles.shape, np.bool_))

    def _around(self, key: Position) -> bytes:
        rows, cols = (slice(max(0, part.start - 1), part.stop + 1) for part in _window(key))
        return self.tiles[rows, cols].tobytes()


def _window(key: Position) -> tuple[slice, slice]:
    top, left = key[0] * CHUNK_TILES, key[1] * CHUNK_TILES
    return slice(top, top + CHUNK_TILES), slice(left, left + CHUNK_TILES)
