"""The rule for files that commands write: a command destroys nothing that it is not about to write again."""

import os
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final

from game.errors import InputError
from game.language import tr
from game.storage.files.atomic_write import check_writable, holds_data

Recogniser = Callable[[Path], bool]
"""Whether a file holds only what a command is about to write again."""

UNFINISHED: Final = tr("is left as it was, because this run did not finish.")

_SIGNATURE: Final = re.compile(
    rb"(?:tEXtSoftware\0|<metadata>|<dc:title>|!\xfe.|/Creator \()"
    rb"(mazerace (?:draw|simulate --plot|play --screenshot)(?: [0-9a-f]{12})?)",
    re.DOTALL,
)
"""Finds the signature in the metadata of a PNG, an SVG, a GIF or a PDF."""
_PNG_HEADER_BYTES: Final = 33
_END_BYTES: Final = 1 << 16
_PDF_END_BYTES: Final = 1 << 20
"""More of a PDF's end is searched, since a list of its pages comes before the metadata."""
_RESULTS_HEADER: Final = re.compile(rb"index,walker,walls,verdict,steps,shortest(,file)?(,rows,cols,kind,seed)?\n")
_RANKING_HEADER: Final = re.compile(
    rb"(\xef\xbb\xbf)?walker,rank,score,mazes,escaped,crashed,timed_out,forfeited,cause,command"
    rb"(,student,student_id)?(,matched,live,live_matched,diagnosis)?\n"
)


def check_replaceable(path: Path, is_own: Recogniser, what: str, *, force: bool) -> None:
    """Raise unless `path` may be written. `what` names the kind of file that `is_own` accepts: "a replay"."""
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise InputError(tr("{path}: there is no such folder to save in. Make it, or choose another.", path=path))
    check_writable(path)
    if (path.is_file() or not path.exists()) and not os.access(folder, os.W_OK):
        raise InputError(tr("{path}: that folder is read-only. Choose another.", path=path))
    if holds_data(path) and not force and not is_own(path):
        raise InputError(
            tr(
                "{path} exists, and is not {what}. Choose another name, or add --force to replace it.",
                path=path,
                what=what,
            )
        )


def holds_just(data: bytes) -> Recogniser:
    """Accept only a file of exactly these bytes, since a level that differs at all may have been edited by hand."""
    return lambda path: path.stat().st_size == len(data) and path.read_bytes() == data


def is_results(path: Path) -> bool:
    return bool(_RESULTS_HEADER.match(_ends(path)))


def is_ranking(path: Path) -> bool:
    return bool(_RANKING_HEADER.match(_ends(path)))


def signature(command: str, *subject: object) -> str:
    """A tag for a picture's metadata, so that only another picture of the same `subject` may replace it."""
    return f"mazerace {command} {sha256(ascii(subject).encode()).hexdigest()[:12]}"


def signed(wanted: str) -> Recogniser:
    return lambda path: _signature_of(path) == wanted


def _signature_of(path: Path) -> str:
    found = _SIGNATURE.search(_ends(path, _PDF_END_BYTES if path.suffix.lower() == ".pdf" else _END_BYTES))
    return found[1].decode() if found else ""


def with_signature(png: bytes, maker: str) -> bytes:
    """Add the text chunk that names a PNG's maker, which pygame cannot write."""
    text = b"Software\0" + maker.encode()
    chunk = struct.pack(">I", len(text)) + b"tEXt" + text + struct.pack(">I", zlib.crc32(b"tEXt" + text))
    return png[:_PNG_HEADER_BYTES] + chunk + png[_PNG_HEADER_BYTES:]


def is_output(path: Path) -> bool:
    """Whether a file that is named like a level is really a command's results."""
    with suppress(OSError):  # The error is reported when the file is loaded.
        if path.suffix.lower() in (".png", ".gif"):
            return bool(_signature_of(path))
        return path.suffix.lower() == ".csv" and (is_results(path) or is_ranking(path))
    return False


def _ends(path: Path, size: int = _END_BYTES) -> bytes:
    """The start of a file and its end, where the metadata is."""
    with path.open("rb") as stream:
        start = stream.read(size)
        stream.seek(max(len(start), path.stat().st_size - size))
        return start + stream.read(size)
