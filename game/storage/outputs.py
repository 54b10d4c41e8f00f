"""The one rule for the files that commands write: an option replaces only what that option itself wrote."""

import os
import re
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final

from game.errors import InputError
from game.language import tr
from game.maze.pictures import MAKER
from game.storage.atomic import check_writable
from game.storage.limited import read_at_most

Recogniser = Callable[[Path], bool]
"""Whether a file is one that an option wrote."""

PLOT_MAKER: Final = "mazerace simulate --plot"
_SCREENSHOT_MAKER: Final = b"Software\0mazerace play --screenshot"
_PNG_HEADER_BYTES: Final = 33
_END_BYTES: Final = 1 << 16
_PDF_END_BYTES: Final = 1 << 20
"""A list of the pages comes before the metadata."""
_MOST_REPLAY_MEGABYTES: Final = 128
_RESULTS_HEADER: Final = re.compile(rb"index,walker,walls,verdict,steps,shortest(,file)?(,rows,cols,kind,seed)?\n")


def check_replaceable(path: Path, is_own: Recogniser, what: str, *, force: bool) -> None:
    """Refuse a file that must not be written. `what` is what `is_own` looks for: "a replay"."""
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


def holds_data(path: Path) -> bool:
    """A pipe, a device or an empty file has nothing to lose."""
    return path.is_file() and path.stat().st_size > 0


def holds_just(data: bytes) -> Recogniser:
    """For levels. One that a command wrote cannot be told from one that was then edited, unless it is the same."""
    return lambda path: path.stat().st_size == len(data) and path.read_bytes() == data


def is_replay(path: Path) -> bool:
    """Of any format."""
    import msgspec  # Slow to import, and only `play` needs it.

    from game.storage.json_file import decode_json

    with suppress(msgspec.DecodeError, InputError):
        parts = decode_json(read_at_most(path, _MOST_REPLAY_MEGABYTES, tr("a replay")), dict[str, msgspec.Raw])
        return parts.keys() == {"format", "sha256", "race"}
    return False


def is_results(path: Path) -> bool:
    return bool(_RESULTS_HEADER.match(_ends(path)))


def is_ranking(path: Path) -> bool:
    return _ends(path).startswith(b"walker,rank,score,mazes,escaped,crashed,timed_out,forfeited,cause,command\n")


def is_drawing(path: Path) -> bool:
    """By the maker in the metadata of a PNG, an SVG, a GIF or a PDF."""
    marks = b"tEXtSoftware\0%s", b"<metadata>%s</metadata>", b"!\xfe" + bytes([len(MAKER)]) + b"%s", b"/Creator (%s)"
    ends = _ends(path) if path.suffix.lower() != ".pdf" else _ends(path, _PDF_END_BYTES)
    return any(mark % MAKER.encode() in ends for mark in marks)


def signed_screenshot(png: bytes) -> bytes:
    """With a text chunk that names its maker, which pygame cannot write."""
    chunk = b"tEXt" + _SCREENSHOT_MAKER
    framed = struct.pack(">I", len(_SCREENSHOT_MAKER)) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEADER_BYTES] + framed + png[_PNG_HEADER_BYTES:]


def is_screenshot(path: Path) -> bool:
    return _ends(path).startswith(b"tEXt" + _SCREENSHOT_MAKER, _PNG_HEADER_BYTES + 4)


def is_plot(path: Path) -> bool:
    """By the maker in its metadata. The PNG and SVG of release 1.0.0 name none, but have marks of their own."""
    ends, maker = _ends(path), PLOT_MAKER.encode()
    if ends.startswith(b"\x89PNG"):
        # 11 by 7.2 inches, at 110 dots an inch.
        marks = b"IHDR" + struct.pack(">II", 1210, 792), b"pHYs" + struct.pack(">II", 4331, 4331), b"\0Matplotlib"
        return b"tEXtSoftware\0" + maker in ends or all(mark in ends for mark in marks)
    if ends.startswith(b"<?xml"):
        unsigned = b"<dc:title>Matplotlib" in ends and b"<!-- Mean visits to each tile" in ends
        return b"<dc:title>%s</dc:title>" % maker in ends or unsigned
    return ends.startswith(b"%PDF") and b"/Creator (%s)" % maker in ends


def is_output(path: Path) -> bool:
    """Whether a file that is named like a level is really a command's results."""
    with suppress(OSError):  # Loading it will say what is wrong.
        if path.suffix.lower() == ".png":
            return is_plot(path) or is_screenshot(path) or is_drawing(path)
        if path.suffix.lower() == ".gif":
            return is_drawing(path)
        return path.suffix.lower() == ".csv" and (is_results(path) or is_ranking(path))
    return False


def _ends(path: Path, size: int = _END_BYTES) -> bytes:
    """The start of a file and its end, where the metadata is."""
    with path.open("rb") as stream:
        start = stream.read(size)
        stream.seek(max(len(start), path.stat().st_size - size))
        return start + stream.read(size)
