"""Millions of whole numbers in a text, read with no Python object for each."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from game.formats.symbol_grid import PIECE, Codes, Mask

MOST_DIGITS: Final = 10
ZERO: Final = np.uint8(ord("0"))
SPAN: Final = 4 * PIECE
"""Characters at a time. Each lot takes some sixty calls of NumPy, which fewer would not repay."""

_GOES_ON: Final = np.uint8(128)


def whole_numbers(text: bytes | memoryview, between: bytes) -> Iterator[Codes]:
    """The numbers in `text`, a piece at a time, each piece in a type that is just wide enough.

    Raises `ValueError` if it holds anything but those, blanks and `between`, which lists the commonest first.
    """
    codes, start = np.frombuffer(text, np.uint8), 0
    while True:
        ahead = bytes(text[start + SPAN : start + SPAN + MOST_DIGITS + 1])
        stop = start + SPAN + len(ahead) - len(ahead.lstrip(b"0123456789"))
        yield _numbers(codes[start:stop], between)
        if (start := stop) >= len(codes):
            return


def _numbers(codes: Codes, between: bytes) -> Codes:
    """They are read from their units upwards, two digits at a time."""
    digits = np.empty(MOST_DIGITS + len(codes) + 1, np.uint8)
    digits[:MOST_DIGITS] = digits[-1] = 255
    np.subtract(codes, ZERO, out=digits[MOST_DIGITS:-1])
    is_digit = digits < 10
    _check_the_rest(codes, is_digit[MOST_DIGITS:-1], between)
    units = np.flatnonzero(is_digit[MOST_DIGITS:-1] > is_digit[MOST_DIGITS + 1 :])
    digits *= is_digit.view(np.uint8)
    # At each digit: the number that it makes with the one before, and a flag if there are more before those.
    pairs = (is_digit[1:-1] & is_digit[:-2]).view(np.uint8)
    pairs *= _GOES_ON
    pairs += digits[2:]
    digits *= 10
    pairs += digits[1:-1]
    found = [pairs[MOST_DIGITS - 2 :].take(units)]
    while (goes_on := found[-1] >= _GOES_ON).any():
        if 2 * len(found) == MOST_DIGITS:
            raise ValueError("too many digits")
        found[-1] &= ~_GOES_ON
        found.append(pairs[MOST_DIGITS - 2 - 2 * len(found) :].take(units) * goes_on.view(np.uint8))
    numbers: Codes = found.pop()
    bound = int(numbers.max(initial=0)) + 1
    for pair in reversed(found):
        numbers = numbers.astype(np.min_scalar_type(bound := 100 * bound), copy=False)
        numbers *= 100
        numbers += pair
    return numbers


def _check_the_rest(codes: Codes, is_digit: Mask, between: bytes) -> None:
    is_known = codes <= ord(" ")
    is_known |= is_digit
    others = iter(between)
    while not is_known.all():
        if (code := next(others, None)) is None:
            raise ValueError("not a whole number")
        is_known |= codes == code
