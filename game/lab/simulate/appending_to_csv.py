"""A simulation's CSV from an earlier run: which of its rows a later run keeps, and whether any would be lost."""

import csv
import mmap
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

from game.errors import InputError
from game.lab.simulate import csv_rows
from game.language import tr
from game.maze.walkers.walking import VERDICTS
from game.storage.files.atomic_write import holds_data
from game.storage.files.overwrite_rule import is_results

_CHUNK_BYTES: Final = 1 << 22


class EarlierRows(NamedTuple):
    kept_bytes: int = 0
    """How much of the file comes before this run's rows."""
    overwrites: bool = True
    """Whether the run replaces any row, which it may do only if it finishes."""


def earlier_rows(path: Path, labels: Sequence[csv_rows.Label], indexes: range) -> EarlierRows:
    """Find the CSV's rows that a run of generated mazes keeps. Raises if any row would be lost."""
    if not (holds_data(path) and is_results(path)):
        return EarlierRows()
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as text:
        top = text.find(b"\n") + 1
        if top == len(text):
            return EarlierRows()
        if not _row_pattern(labels).fullmatch(text, top):
            raise _refusal(
                tr("{path} holds rows of another --seed, --size, --kind, --walls or --walker, or your own", path=path)
            )
        starts = top, text.rfind(b"\n", 0, len(text) - 1) + 1
        first, last = (int(text[start : text.find(b",", start)]) for start in starts)
        if not first <= last < indexes.stop or last < indexes.start - 1 or not _is_in_order(text, top, first, last):
            words = tr("{path} holds mazes {opening} to {last}, and goes on with --first {next}")
            raise _refusal(words.format(path=path, opening=first, last=last, next=last + 1))
        if indexes.start <= first:
            return EarlierRows()
        begin = text.find(b"\n%d," % (indexes.start - 1)) + 1
        end = text.find(b"\n%d," % indexes.start, begin) + 1 or len(text)
        if not begin or text[begin:end].count(b"\n") != len(labels):
            raise _refusal(tr("{path} holds a run with another --seed, --size, --kind, --walls or --walker", path=path))
        return EarlierRows(end, overwrites=end < len(text))


def earlier_level_rows(path: Path, labels: Sequence[csv_rows.Label], files: Iterable[str]) -> EarlierRows:
    """Check the CSV for a run of level files. Raises unless the run writes each of its rows again."""
    known = {"file": files, "walker": [label.walker for label in labels], "seed": [str(labels[0].seed), ""]}
    if holds_data(path) and not all(lists_only(path, column, values) for column, values in known.items()):
        raise _refusal(tr("{path} holds rows of other levels or walkers, or your own", path=path))
    return EarlierRows()


def lists_only(path: Path, column: str, values: Iterable[str]) -> bool:
    """Whether every row has one of `values` in that column, and no cell beyond the header's."""
    allowed = set(map(csv_rows.as_csv_text, values))
    with path.open(encoding="utf-8", errors="replace", newline="") as stream, suppress(csv.Error):
        return all(row.get(column, "") in allowed and None not in row for row in csv.DictReader(stream))
    return False


def copy_rows(path: Path, end: int, target: BinaryIO) -> None:
    """Copy the rows up to byte `end`. Rows from release 1.0.0 have fewer columns, and are padded with empty ones."""
    with path.open("rb") as source:
        ending = b"," * (csv_rows.header(with_file=False).count(b",") - source.readline().count(b",")) + b"\n"
        while chunk := source.read(min(_CHUNK_BYTES, end - source.tell())):
            target.write(chunk.replace(b"\n", ending))


def _row_pattern(labels: Sequence[csv_rows.Label]) -> re.Pattern[bytes]:
    """A pattern for any number of rows with these labels. Rows from release 1.0.0 lack the columns for the maze."""
    results = b",(?:%b),\\d++,\\d*+" % "|".join(VERDICTS).encode()
    choices = (
        re.escape(before) + results + b"(?:%b|,,,,|)\n" % re.escape(after)
        for before, after in map(csv_rows.label_fields, labels)
    )
    return re.compile(rb"(?:\d++(?:%b))*+" % b"|".join(choices))


def _is_in_order(text: mmap.mmap, top: int, first: int, last: int) -> bool:
    """Whether the file has no more rows than its first and last index allow, as a sorted or joined file might."""
    each = len(re.findall(rb"\n%d," % first, text[top - 1 : top + _CHUNK_BYTES]))
    lines = sum(text[at : at + _CHUNK_BYTES].count(b"\n") for at in range(top, len(text), _CHUNK_BYTES))
    return lines <= each * (last + 1 - first)


def _refusal(cause: str) -> InputError:
    return InputError(
        tr("{cause}. This run would lose them. Choose another name, or add --force to replace it.", cause=cause)
    )
