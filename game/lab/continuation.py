"""Going on with a CSV: which of its rows a later run keeps."""

import csv
import mmap
import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, Final

from game.errors import InputError
from game.lab import rows
from game.language import tr
from game.storage.outputs import holds_data, is_results

_CHUNK_BYTES: Final = 1 << 22
_FIRST_ROW: Final = re.compile(rb"index,[a-z,]*,(?:shortest|shortest,rows,cols,kind,seed)\n(\d+),")


def bytes_to_keep(path: Path, labels: Sequence[rows.Label], indexes: range) -> int:
    """How much of the file comes before `indexes`. It is 0 for a run that starts afresh.

    A run that starts later than the file, but does not fit on to it, is refused.
    """
    if not (indexes.start and holds_data(path) and is_results(path)):
        return 0
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as text:
        opening = _FIRST_ROW.match(text[:200])
        if not opening or indexes.start <= int(opening[1]):
            return 0
        last_row = re.fullmatch(rb"(\d+),.*\n", text[text.rfind(b"\n", 0, len(text) - 1) + 1 :])
        if not last_row:
            raise _refusal(tr("{path} ends in a row that is not whole", path=path))
        last = int(last_row[1])
        if not indexes.start - 1 <= last < indexes.stop:
            raise _refusal(
                tr(
                    "{path} holds mazes {opening} to {last}, and goes on with --first {next}",
                    path=path,
                    opening=int(opening[1]),
                    last=last,
                    next=last + 1,
                )
            )
        begin = text.find(b"\n%d," % (indexes.start - 1)) + 1
        end = text.find(b"\n%d," % indexes.start, begin) + 1 or len(text)
        if not (begin and _are_labelled(text[begin:end], labels)):
            raise _refusal(tr("{path} holds a run with another --seed, --size, --kind, --walls or --walker", path=path))
        return end


def copy_rows(path: Path, end: int, target: BinaryIO) -> None:
    """The rows up to byte `end`. Those of release 1.0.0 have fewer columns, and get empty ones."""
    with path.open("rb") as source:
        ending = b"," * (rows.header(with_file=False).count(b",") - source.readline().count(b",")) + b"\n"
        while chunk := source.read(min(_CHUNK_BYTES, end - source.tell())):
            target.write(chunk.replace(b"\n", ending))


def _are_labelled(text: bytes, labels: Sequence[rows.Label]) -> bool:
    """Whether these are one maze's rows for `labels`, as far as they say."""
    found = [[*row[1:3], *filter(None, row[6:])] for row in csv.reader(text.decode(errors="replace").splitlines())]
    wanted = csv.reader(b"".join(rows.label_fields(label)).decode() for label in labels)
    return len(found) == len(labels) and all(
        row == label[1 : len(row) + 1] for row, label in zip(found, wanted, strict=True)
    )


def _refusal(cause: str) -> InputError:
    return InputError(
        tr(
            "{cause}, so this run cannot be added to it. Choose another name, or add --force to replace it.",
            cause=cause,
        )
    )
