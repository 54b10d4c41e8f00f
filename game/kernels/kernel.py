"""Hot loops, written once: Python interprets them here, and `game.kernels.compiler` compiles the same functions.

A kernel takes numbers, flat buffers and `Struct`s, allocates nothing, and calls only other kernels. Compiled, an
integer has 64 bits and a buffer is a bare pointer: it has no length and no negative index, and its one slice is
`[start:]`. A named tuple that holds a buffer or a struct is read by its fields' names, and cannot be unpacked.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Concatenate, Final, ParamSpec, Protocol, TypeVar, cast, overload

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
    """A kernel that calls `kernels[number]` with the arguments after `number`, so that a table can hold behaviour."""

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
    """A buffer of zeros. A long buffer costs no memory until it is written."""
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
