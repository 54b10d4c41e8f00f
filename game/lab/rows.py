"""The CSV, a row for each maze and walker. NumPy spells out a whole batch at once."""

import csv
import io
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.errors import printable
from game.lab.outcomes import Outcomes
from game.maze.walkers import VERDICTS

Label = tuple[str, float | None]
"""A walker's name and the wall probability."""

_COLUMNS: Final = "index,walker,walls,verdict,steps,shortest"
_FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t")

# Fields are laid out at a fixed width, filled with zero bytes that are dropped at the end.
_VERDICTS: Final = np.array([f",{verdict},".encode() for verdict in VERDICTS])
_GROUP: Final = 1000
_THREE_DIGITS: Final = np.array(
    [b"%03d" % number for number in range(_GROUP)] + [b"%d" % number for number in range(_GROUP)] + [b""]
)


def header(with_file: bool) -> bytes:
    return f"{_COLUMNS},file\n".encode() if with_file else f"{_COLUMNS}\n".encode()


def spell(first: int, labels: Sequence[Label], outcomes: Sequence[Outcomes], file: str | None = None) -> bytes:
    """Rows in order of index, and for one index in the order of `labels`."""
    indexes = _digits(first + np.arange(len(outcomes[0].steps)))
    ending = b"\n" if file is None else b"," + _field(file) + b"\n"
    fields: list[NDArray[np.bytes_] | bytes] = []
    for (walker, walls), outcome in zip(labels, outcomes, strict=True):
        label = b"," + _field(walker) + (b"," if walls is None else f",{walls}".encode())
        verdicts = _VERDICTS.take(outcome.verdicts)
        fields += [*indexes, label, verdicts, *_digits(outcome.steps), b",", *_digits(outcome.shortest), ending]
    return np.rec.fromarrays(np.broadcast_arrays(*fields)).tobytes().translate(None, b"\0")


def _digits(numbers: NDArray[np.integer]) -> list[NDArray[np.bytes_]]:
    """Columns of up to three digits. A negative number is left empty."""
    groups: list[NDArray[np.bytes_]] = []
    blank = numbers < 0
    while not blank.all():
        above = numbers // _GROUP
        place = numbers - (above - (above == 0)) * _GROUP
        groups.insert(0, _THREE_DIGITS.take(np.where(blank, 2 * _GROUP, place)))
        numbers, blank = above, above <= 0
    return groups


def _field(text: str) -> bytes:
    """A user's text, which a spreadsheet must not take for a formula."""
    text = printable(text)
    line = io.StringIO()
    csv.writer(line).writerow(["'" + text if text.lstrip(" \n").startswith(_FORMULA_STARTS) else text])
    return line.getvalue().removesuffix("\r\n").encode()
