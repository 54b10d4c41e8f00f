"""Checking what a program passes to the API, so that a mistake is an `InputError` that names the argument."""

import operator
import reprlib
from collections.abc import Iterable
from typing import Any, TypeVar

from game.errors import InputError

Value = TypeVar("Value")


def wrong(name: str, value: object, wanted: str) -> InputError:
    return InputError(f"`{name}` cannot be {reprlib.repr(value)}. Give {wanted}.")


def expect(name: str, value: object, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise wrong(name, value, wanted)


def whole(name: str, value: Any) -> int:
    """`value` as an int. NumPy's integers are accepted, and so are whole floats such as 1e6."""
    try:
        return int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        raise wrong(name, value, "a whole number") from None


def one_or_more(value: Value | Iterable[Value]) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not (isinstance(value, str) or callable(value)) else [value]


def position(name: str, pair: Any) -> tuple[int, int]:
    """`pair` as a row and a column. A list from JSON, or a row of a NumPy array, is accepted too."""
    try:
        row, col = pair
        return int(row), int(col)
    except (TypeError, ValueError, OverflowError):
        raise wrong(name, pair, "a row and a column, such as (1, 0)") from None
