"""Hot loops, written once: Python interprets them here, and `game.lab.compiler` compiles the same functions.

A kernel takes integers and flat buffers, allocates nothing, and calls only other kernels. Compiled, a buffer is a
bare pointer and an integer has 64 bits, so a kernel uses no `len`, slice or negative index.
"""

from collections.abc import Callable
from typing import Final, Protocol, TypeVar

import numpy as np
from numpy.typing import DTypeLike

Cells = bytes | memoryview
"""A buffer that a kernel only reads."""

Buffer = memoryview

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
    """Zeros, which cost no memory until they are written."""
    return np.zeros(length, dtype).data


def unsigned(number: int) -> int:
    """The low 64 bits. Compiled, this is a cast."""
    return number & 0xFFFF_FFFF_FFFF_FFFF
