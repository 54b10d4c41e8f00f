"""The CSV, a row for each maze and walker. NumPy spells out a whole batch at once."""

import csv
import io
from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import printable
from game.lab.simulate.outcomes import Outcomes
from game.maze.walkers.walking import VERDICTS

_COLUMNS: Final = "index,walker,walls,verdict,steps,shortest"
_MAZE_COLUMNS: Final = "rows,cols,kind,seed"
_FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t")

# Fields are laid out at a fixed width, filled with zero bytes that are dropped at the end.
_VERDICTS: Final = np.array([f",{verdict},".encode() for verdict in VERDICTS])
_GROUP: Final = 1000
_THREE_DIGITS: Final = np.array(
    [b"%03d" % number for number in range(_GROUP)] + [b"%d" % number for number in range(_GROUP)] + [b""]
)


class Label(NamedTuple):
    """What identifies a line of results. A field is None if it does not apply, or differs from maze to maze."""

    walker: str
    walls: float | None
    rows: int | None
    cols: int | None
    kind: str | None
    seed: int


def header(with_file: bool) -> bytes:
    return f"{_COLUMNS}{',file' if with_file else ''},{_MAZE_COLUMNS}\n".encode()


def label_fields(label: Label) -> tuple[bytes, bytes]:
    """A label's fields that come before a row's results, and those that end the row. Each has a comma in front."""
    walls, *maze = (b"," if value is None else f",{value}".encode() for value in label[1:])
    return b"," + _field(label.walker) + walls, b"".join(maze)


def spell_rows(first: int, labels: Sequence[Label], outcomes: Sequence[Outcomes], file: str | None = None) -> bytes:
    """Rows in order of index, and for one index in the order of `labels`."""
    indexes = _digits(first + np.arange(len(outcomes[0].steps)))
    named = b"" if file is None else b"," + _field(file)
    fields: list[NDArray[np.bytes_] | bytes] = []
    for (label, maze), outcome in zip(map(label_fields, labels), outcomes, strict=True):
        ending = named + maze + b"\n"
        verdicts = _VERDICTS.take(outcome.verdicts)
        fields += [*indexes, label, verdicts, *_digits(outcome.steps), b",", *_digits(outcome.shortest), ending]
    return np.rec.fromarrays(np.broadcast_arrays(*fields)).tobytes().translate(None, b"\0")


def _digits(numbers: NDArray[np.integer]) -> list[NDArray[np.bytes_]]:
    """Spell numbers as columns of up to three digits. A negative number is left empty."""
    groups: list[NDArray[np.bytes_]] = []
    blank = numbers < 0
    while not blank.all():
        above = numbers // _GROUP
        place = numbers - (above - (above == 0)) * _GROUP
        groups.insert(0, _THREE_DIGITS.take(np.where(blank, 2 * _GROUP, place)))
        numbers, blank = above, above <= 0
    return groups


def as_csv_text(text: str) -> str:
    """Escape a user's text so that a spreadsheet does not take it for a formula."""
    text = printable(text)
    return "'" + text if text.lstrip(" \n").startswith(_FORMULA_STARTS) else text


def _field(text: str) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow([as_csv_text(text)])
    return line.getvalue().removesuffix("\r\n").encode()
