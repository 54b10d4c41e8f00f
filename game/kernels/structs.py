"""State that kernels can change: named 64-bit integers in flat memory, read alike by Python and by machine code."""

import ctypes
import inspect
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray


class IntStruct(ctypes.Structure):
    """Subclass this, annotate the fields as `int`, and mark the class `@int_fields`."""


_Struct = TypeVar("_Struct", bound=IntStruct)


def int_fields(kind: type[_Struct]) -> type[_Struct]:
    kind._fields_ = [(name, ctypes.c_int64) for name in inspect.get_annotations(kind)]
    return kind


def field_names(kind: type[IntStruct]) -> list[str]:
    return [field[0] for field in kind._fields_]


class Table(list[_Struct], Generic[_Struct]):
    """Structs of one kind, end to end in one array."""

    def __init__(self, kind: type[_Struct], words: NDArray[np.int64]) -> None:
        self.kind, self.words = kind, words
        size = ctypes.sizeof(kind)
        super().__init__(kind.from_buffer(words.data, number * size) for number in range(len(words)))

    @classmethod
    def of(cls, kind: type[_Struct], length: int) -> Self:
        return cls(kind, np.zeros((length, len(kind._fields_)), np.int64))

    def column(self, name: str) -> NDArray[np.int64]:
        """One field of every struct, as a view that stays up to date."""
        return self.words[:, field_names(self.kind).index(name)]

    def __reduce__(self) -> tuple[type[Self], tuple[type[_Struct], NDArray[np.int64]]]:
        return type(self), (self.kind, self.words)


def assign(target: _Struct, source: _Struct) -> None:
    """Copy all of one struct's fields into another, for kernels, which cannot rebind a struct."""
    memoryview(target).cast("B")[:] = memoryview(source).cast("B")
