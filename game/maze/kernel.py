"""Hot loops, written once: Python interprets them here, and `game.lab.compiler` compiles the same functions.

A kernel takes integers and flat buffers, allocates nothing, and calls only other kernels. Compiled, an integer has
64 bits and a buffer is a bare pointer: it has no length and no negative index, and its one slice is `[start:]`.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import DTypeLike

Buffer = memoryview
Cells = bytes | memoryview
"""Tiles laid out like `Maze.cells`, for a kernel that only reads them."""

Kernel = TypeVar("Kernel", bound=Callable[..., object])

KERNELS: Final[list[Callable[..., object]]] = []


def kernel(function: Kernel) -> Kernel:
    KERNELS.append(function)
    return function


class Engine(Protocol):
    """Turns a kernel into something to call."""

    def __call__(self, function: Kernel, /) -> Kernel: ...


def interpreted(function: Kernel, /) -> Kernel:
    return function


def buffer(length: int, dtype: DTypeLike = np.uint8) -> Buffer:
    """Zeros. A long buffer costs no memory until it is written."""
    return np.zeros(length, dtype).data


def unsigned(number: int) -> int:
    """The low 64 bits. Compiled, this is a cast."""
    return number & 0xFFFF_FFFF_FFFF_FFFF


class Shape(NamedTuple):
    """The measures of a grid inside its rim of wall."""

    rows: int
    cols: int
    stride: int
    size: int
    """How many cells there are, the rim included."""
    offsets: Buffer
    """What a step adds to a cell, by heading."""


@lru_cache(maxsize=16)
def shape_of(rows: int, cols: int) -> Shape:
    stride = cols + 2
    return Shape(rows, cols, stride, (rows + 2) * stride, np.array([1, stride, -1, -stride], np.int64).data)


@kernel
def cell_at(shape: Shape, row: int, col: int) -> int:
    return (row + 1) * shape.stride + col + 1
