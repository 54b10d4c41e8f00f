"""The maze itself: a grid of tiles and a start."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Buffer, kernel
from game.maze.tiles import EXIT, WALL

Position = tuple[int, int]
"""Row and column, from 0 at the top left."""

Tiles = NDArray[np.uint8]

# The headings go clockwise, so a right turn adds one.
EAST: Final = 0
SOUTH: Final = 1
WEST: Final = 2
NORTH: Final = 3
COMPASS: Final = "ESWN"
HEADING_NAMES: Final = ("east", "south", "west", "north")
DELTAS: Final = ((0, 1), (1, 0), (0, -1), (-1, 0))

MAX_SIDE: Final = 5001

_TO_LETTERS: Final = bytes.maketrans(bytes(range(4)), COMPASS.encode())
_FROM_LETTERS: Final = bytes.maketrans(COMPASS.encode(), bytes(range(4)))


def opposite(heading: int) -> int:
    return heading ^ 2


def spell(headings: bytes | tuple[int, ...]) -> str:
    """A route as letters of the compass."""
    return bytes(headings).translate(_TO_LETTERS).decode()


def unspell(letters: str) -> bytes:
    return letters.encode().translate(_FROM_LETTERS)


@dataclass(frozen=True, eq=False)
class Maze:
    """An unchanging grid. Loops address it by *cell*: an index into `cells`, which has a rim of wall."""

    tiles: Tiles
    start: Position
    micromouse: bool = False
    """Whether an mms program goes by cells that are two tiles apart, as in a closed drawing, and not by tiles."""

    def __post_init__(self) -> None:
        self.tiles.flags.writeable = False

    def __reduce__(self) -> tuple[type["Maze"], tuple[Tiles, Position, bool]]:
        return Maze, (self.tiles, self.start, self.micromouse)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self.start == other.start and np.array_equal(self.tiles, other.tiles)

    def __hash__(self) -> int:
        return hash((self.cells, self.start))

    @property
    def rows(self) -> int:
        return len(self.tiles)

    @property
    def cols(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def pitch(self) -> int:
        """Tiles from one micromouse cell to the next: 2, or 1 in an ordinary maze or if the start is between cells."""
        return 2 if self.micromouse and self.start[0] % 2 == self.start[1] % 2 == 1 else 1

    @cached_property
    def stride(self) -> int:
        """The distance between a cell and the one below it."""
        return self.cols + 2

    @cached_property
    def cells(self) -> bytes:
        """The tiles row by row inside a rim of wall, so that no loop needs a bounds check."""
        rimmed = np.full((self.rows + 2, self.stride), WALL, np.uint8)
        rimmed[1:-1, 1:-1] = self.tiles
        return rimmed.tobytes()

    @cached_property
    def offsets(self) -> tuple[int, int, int, int]:
        """What a step adds to a cell, by heading."""
        return 1, self.stride, -1, -self.stride

    @cached_property
    def exits(self) -> list[Position]:
        return self.find(EXIT)

    def cell(self, position: Position) -> int:
        return (position[0] + 1) * self.stride + position[1] + 1

    def position(self, cell: int) -> Position:
        row, col = divmod(cell, self.stride)
        return row - 1, col - 1

    def find(self, tile: int) -> list[Position]:
        """Every position that holds `tile`, in reading order."""
        cols = self.cols
        return [divmod(index, cols) for index in np.flatnonzero(self.tiles == tile).tolist()]

    def with_tile(self, tile: int, positions: Iterable[Position]) -> "Maze":
        if not (positions := list(positions)):
            return self
        tiles = self.tiles.copy()
        for position in positions:
            tiles[position] = tile
        return Maze(tiles, self.start, self.micromouse)

    def cells_along(self, route: bytes) -> NDArray[np.int32]:
        """The start's cell, then the cell after each step of `route` (one heading a byte)."""
        moves = np.empty(len(route) + 1, np.int32)
        moves[0] = self.cell(self.start)
        moves[1:] = np.array(self.offsets, np.int32)[np.frombuffer(route, np.uint8)]
        return moves.cumsum(dtype=np.int32)


class Shape(NamedTuple):
    """The measures of a grid inside its rim of wall."""

    rows: int
    cols: int
    stride: int
    size: int
    """How many cells there are, the rim included."""
    offsets: Buffer
    """What a step adds to a cell, by heading."""

    def __reduce__(self) -> tuple[object, ...]:
        return shape_of, (self.rows, self.cols)


@lru_cache(maxsize=16)
def shape_of(rows: int, cols: int) -> Shape:
    stride = cols + 2
    return Shape(rows, cols, stride, (rows + 2) * stride, np.array([1, stride, -1, -stride], np.int64).data)


@kernel
def cell_at(shape: Shape, row: int, col: int) -> int:
    return (row + 1) * shape.stride + col + 1


@kernel
def are_neighbours(shape: Shape, cell: int, other: int) -> bool:
    """Whether two cells are the same, or touch at a side or a corner."""
    from_corner = cell - (other - shape.stride - 1)
    return 0 <= from_corner < 3 * shape.stride and from_corner % shape.stride < 3
