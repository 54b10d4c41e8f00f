"""Mazes by recipe, seed and index. The streams are frozen: tests/fixtures/mazes holds samples of each."""

from dataclasses import dataclass
from numbers import Real
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.arguments import expect, whole
from game.errors import InputError
from game.kernels.kernel import Buffer, Engine, buffer, interpreted, kernel
from game.kernels.random_numbers import below, check_seed, maze_key, random_bits
from game.language import tr
from game.maze.generate.corridors import CARVED_KINDS, carve, rooms_along
from game.maze.generate.open_spaces import CAVERN_KINDS, hollow_out
from game.maze.generate.row_by_row import ROW_KINDS, carve_rows
from game.maze.grid import MAX_SIDE, Maze, Shape, cell_at, shape_of
from game.maze.tiles import EXIT, FLOOR, WALL

MAZE_KINDS: Final = ("classic", *CARVED_KINDS, *ROW_KINDS, *CAVERN_KINDS)
MIN_SIDE: Final = 3

_FIRST_ROW_KIND: Final = MAZE_KINDS.index(ROW_KINDS[0])
_FIRST_CAVERN_KIND: Final = MAZE_KINDS.index(CAVERN_KINDS[0])
_DRAWS_AT_ONCE: Final = 1024


class StackView(NamedTuple):
    """A `Stack` as a kernel takes it."""

    shape: Shape
    mazes: int
    cells: Buffer
    starts: Buffer
    exits: Buffer


class Scattering(NamedTuple):
    """The odds of a wall, out of 65536, and one buffer for random bits, viewed as 64-bit and as 16-bit numbers."""

    odds: int
    words: Buffer
    quarters: Buffer


@dataclass(frozen=True)
class Stack:
    """Generated mazes of one size, end to end in one array, so that a kernel can work on many at once."""

    shape: Shape
    cells: NDArray[np.uint8]
    starts: NDArray[np.int32]
    """Each maze's start, as a cell counted from that maze's first cell."""
    exits: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.starts)

    def view(self) -> StackView:
        return StackView(self.shape, len(self), self.cells.data, self.starts.data, self.exits.data)

    @property
    def tiles(self) -> NDArray[np.uint8]:
        """A view of every maze's tiles, without the rims."""
        return self.cells.reshape(len(self), -1, self.shape.stride)[:, 1:-1, 1:-1]

    def maze(self, number: int) -> Maze:
        return Maze(self.tiles[number].copy(), (int(self.starts[number]) // self.shape.stride - 1, 0))


@dataclass(frozen=True)
class Recipe:
    rows: int = 12
    cols: int = 12
    walls: float = 0.30
    """The chance that an inner tile of a classic maze is wall, taken to the nearest 1/65536."""
    kind: str = "classic"

    def __post_init__(self) -> None:
        for side in "rows", "cols":
            object.__setattr__(self, side, whole(side, getattr(self, side)))
        expect("walls", self.walls, Real, "a number from 0 to 1")
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise InputError(
                tr(
                    "A maze cannot be {rows}x{cols}. Give sides from {min_side} to {max_side}.",
                    rows=self.rows,
                    cols=self.cols,
                    min_side=MIN_SIDE,
                    max_side=MAX_SIDE,
                )
            )
        if not 0 <= self.walls <= 1:
            raise InputError(
                tr(
                    "The wall probability cannot be {walls}. Give one from 0 to 1, such as 0.3.",
                    walls=f"{self.walls:g}",
                )
            )
        if self.kind not in MAZE_KINDS:
            raise InputError(
                tr(
                    "There is no kind of maze called {kind}. Choose from {names}.",
                    kind=repr(self.kind),
                    names=", ".join(MAZE_KINDS),
                )
            )

    def maze(self, seed: int, index: int = 0, engine: Engine = interpreted) -> Maze:
        """Maze `index` of stream `seed`."""
        return self.stack(seed, index, 1, engine).maze(0)

    def stack(self, seed: int, first: int, count: int, engine: Engine = interpreted) -> Stack:
        """`count` mazes of stream `seed`, from index `first` on."""
        check_seed(seed)
        check_seed(first, "index")
        check_seed(int(first) + count - 1, tr("last index"))
        shape = shape_of(self.rows, self.cols)
        stack = Stack(shape, np.full(count * shape.size, WALL, np.uint8), *np.empty((2, count), np.int32))
        job = stack.view(), int(seed), int(first)
        if self.kind == "classic":
            engine(scatter_all)(*job, self.scattering())
        else:
            engine(carve_all)(*job, MAZE_KINDS.index(self.kind), buffer(shape.size, np.int32))
        return stack

    def scattering(self) -> Scattering:
        words = np.empty(_DRAWS_AT_ONCE // 4, "<u8")
        return Scattering(round(self.walls * 2**16), words.data, words.view("<u2").data)


@kernel
def scatter_all(stack: StackView, seed: int, first: int, scattering: Scattering) -> None:
    """Make classic mazes in a stack whose borders are wall."""
    odds, words, quarters = scattering.odds, scattering.words, scattering.quarters
    for number in range(stack.mazes):
        cells, key = stack.cells[number * stack.shape.size :], maze_key(seed, first + number)
        # At odds of 2**16 every tile stays wall. The mask below lets the compiler compare 16 bits at a time.
        if odds < 2**16:
            _scatter(cells, stack.shape, key, odds & 0xFFFF, words, quarters)
        _open_doors(stack, number, random_bits(key, 0), stack.shape.rows - 2, 1)


@kernel
def _scatter(cells: Buffer, shape: Shape, key: int, odds: int, words: Buffer, quarters: Buffer) -> None:
    """Make each inner tile wall if its 16 random bits are below `odds`.

    Scattering straight across the side walls, and mending them after, gives loops long enough for SIMD.
    """
    first, last = cell_at(shape, 1, 1), cell_at(shape, shape.rows - 2, shape.cols - 2)
    for done in range(0, last + 1 - first, _DRAWS_AT_ONCE):
        tiles, length = cells[first + done :], min(last + 1 - first - done, _DRAWS_AT_ONCE)
        for word in range((length + 3) >> 2):
            words[word] = random_bits(key, 1 + (done >> 2) + word)
        for tile in range(length):
            tiles[tile] = WALL if quarters[tile] < odds else FLOOR
    for row in range(1, shape.rows - 2):
        side = cell_at(shape, row, shape.cols - 1)
        cells[side] = cells[side + 1] = cells[side + 2] = cells[side + 3] = WALL


@kernel
def carve_all(stack: StackView, seed: int, first: int, kind: int, scratch: Buffer) -> None:
    """Carve mazes of `MAZE_KINDS[kind]`, not the classic kind, out of solid wall. `scratch` has an int32 a cell."""
    shape = stack.shape
    for number in range(stack.mazes):
        cells, key = stack.cells[number * shape.size :], maze_key(seed, first + number)
        if kind < _FIRST_ROW_KIND:
            carve(kind - 1, cells, shape, random_bits(key, 1), scratch)
        elif kind < _FIRST_CAVERN_KIND:
            carve_rows(kind - _FIRST_ROW_KIND, cells, shape, random_bits(key, 1), scratch)
        _open_doors(stack, number, random_bits(key, 0), rooms_along(shape.rows), 2)
        first_tile, last_tile = stack.starts[number] + 1, stack.exits[number] - 1
        if kind >= _FIRST_CAVERN_KIND:
            hollow_out(kind - _FIRST_CAVERN_KIND, cells, shape, random_bits(key, 1), first_tile, last_tile, scratch)
        # With an even number of columns the last wall is two thick, so the exit needs this tile opened.
        cells[last_tile] = FLOOR


@kernel
def _open_doors(stack: StackView, number: int, bits: int, choices: int, spacing: int) -> None:
    """Put each door in one of `choices` rows, which lie `spacing` apart."""
    shape, cells = stack.shape, stack.cells[number * stack.shape.size :]
    entrance = stack.starts[number] = cell_at(shape, 1 + spacing * below(bits, choices), 0)
    way_out = stack.exits[number] = cell_at(shape, 1 + spacing * below(bits >> 32, choices), shape.cols - 1)
    cells[entrance], cells[way_out] = FLOOR, EXIT
