"""Hot loops, written once: Python interprets them here, and `game.lab.compiler` compiles the same functions.

A kernel takes numbers, flat buffers and `records`, allocates nothing, and calls only other kernels. Compiled, an
integer has 64 bits and a buffer is a bare pointer: it has no length and no negative index, and its one slice is
`[start:]`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Concatenate, Final, NamedTuple, ParamSpec, Protocol, TypeVar, cast, overload

import numpy as np
from numpy.typing import DTypeLike

Buffer = memoryview
Cells = bytes | memoryview
"""Tiles laid out like `Maze.cells`, for a kernel that only reads them."""

Kernel = TypeVar("Kernel", bound=Callable[..., object])
Result = TypeVar("Result")

KERNELS: Final[list[Callable[..., object]]] = []
SWITCHES: Final[dict[Callable[..., object], Sequence[Callable[..., object]]]] = {}
_Arguments = ParamSpec("_Arguments")


def kernel(function: Kernel) -> Kernel:
    KERNELS.append(function)
    return function


def switch(kernels: Sequence[Callable[_Arguments, Result]]) -> Callable[Concatenate[int, _Arguments], Result]:
    """A kernel that calls `kernels[number]` with the arguments after `number`. It is how a table holds behaviour."""

    def call(number: int, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> Result:
        return kernels[number](*arguments, **named)

    SWITCHES[call] = kernels
    return call


class Engine(Protocol):
    """Turns a kernel into something to call. Leading arguments may be bound, which spares each call their cost."""

    @overload
    def __call__(self, function: Kernel, /) -> Kernel: ...
    @overload
    def __call__(self, function: Callable[..., Result], first: object, /, *more: object) -> Callable[..., Result]: ...


def as_engine(function: Callable[..., Callable[..., Any]]) -> Engine:
    return cast(Engine, function)


@as_engine
def interpreted(function: Callable[..., Any], /, *bound: object) -> Callable[..., Any]:
    return partial(function, *bound) if bound else function


def buffer(length: int, dtype: DTypeLike = np.uint8) -> Buffer:
    """Zeros. A long buffer costs no memory until it is written."""
    return np.zeros(length, dtype).data


def unsigned(number: int) -> int:
    """The low 64 bits. Compiled, this is a cast."""
    return number & 0xFFFF_FFFF_FFFF_FFFF


def copy(target: Buffer, source: Cells, length: int) -> None:
    target[:length] = source[:length]


def fill(target: Buffer, byte: int, length: int) -> None:
    target[:length] = bytes((byte,)) * length


def translate(target: Buffer, source: Cells, table: bytes, length: int) -> None:
    """Look each byte up in `table`."""
    target[:length] = bytes(source[:length]).translate(table.ljust(256))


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
