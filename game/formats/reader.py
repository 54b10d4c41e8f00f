"""From a file to a level, whatever its family."""

import codecs
import os
import re
from pathlib import Path
from typing import Any, Final, NamedTuple

from game.errors import reason_for
from game.formats.guessing.doors import place_doors
from game.formats.header import read_header
from game.formats.source import MAX_BYTES, Draft, LevelError, Reading, ReadOptions, SymbolRead, read_limited
from game.language import tr
from game.maze.level import Level

_NO_OVERRIDES: Final = ReadOptions()
_NETPBM: Final = rb"P[456](?:(?:\s|#[^\n]*+){1,999}+\d++){2}\s"
_PICTURE: Final = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|" + _NETPBM, re.DOTALL)
_XML: Final = r"\s*+<(?:[?!a-z]|[A-Z][a-z]++(?:>| \w++=))"
_OTHER_KINDS: Final = {
    (b"RIFF", b"%PDF-", b"II*\0", b"MM\0*"): tr("Save it as PNG, BMP, GIF or JPEG."),
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"): tr("Unpack it, or save it as CSV or plain text."),
}


class Findings(NamedTuple):
    """A level, and how its file was read."""

    level: Level
    symbols: list[SymbolRead]
    """Commonest first. Empty for a family that has none to choose among."""
    guessed: bool


def load(path: str | Path, options: ReadOptions = _NO_OVERRIDES) -> Level:
    """Read a level file of any family. Every failure is a `LevelError`."""
    return parse(read_file(path), str(path), options, Path(path).parent)


def read_file(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            return read_limited(stream, expected=os.fstat(stream.fileno()).st_size)
    except (OSError, ValueError) as error:
        cause = reason_for(error) if isinstance(error, OSError) else str(error)
        raise _unreadable(str(path), cause, tr("Check that it names a level file that you may read.")) from None


def parse(data: bytes, name: str, options: ReadOptions = _NO_OVERRIDES, folder: Path | None = None) -> Level:
    """Read a level from a file's bytes. `name` is for messages; `folder` is where a Tiled map's tilesets are."""
    return examine(data, name, Reading(options), folder).level


def examine(data: bytes, name: str, reading: Reading, folder: Path | None = None) -> Findings:
    """As `parse`. Even after an error, `reading` says how many mazes were found."""
    try:
        draft, header = _read(data, reading, folder)
        reading.check_maze_number()
        maze = place_doors(draft, reading)
    except LevelError as error:
        error.file = name
        raise
    except MemoryError:
        raise _unreadable(
            name, tr("there is not enough memory to read it"), tr("Check that it is a maze, or crop it.")
        ) from None
    level = Level.of(maze, header, tuple(reading.notes))
    return Findings(level, reading.symbols, guessed=bool(reading.notes) or not draft.native)


def is_native(data: bytes) -> bool:
    """Whether saving this file's level over it as native text would keep its format, and all that it says."""
    reading = Reading(_NO_OVERRIDES)
    try:
        draft, _ = _read(data, reading, None)
    except LevelError:
        return False
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return draft.native and not is_utf16 and not reading.dropped_text


def _unreadable(name: str, cause: str, remedy: str) -> LevelError:
    error = LevelError(cause, remedy)
    error.file = name
    return error


def _read(data: bytes, reading: Reading, folder: Path | None) -> tuple[Draft, dict[str, Any]]:
    # A command that only generates mazes starts sooner without these.
    from game.formats.cells.micromouse import read_maz

    if len(data) > MAX_BYTES:
        raise LevelError(
            tr("the file is larger than {max_bytes} MB", max_bytes=MAX_BYTES >> 20),
            tr("Check that it is a maze, or crop it."),
        )
    if _PICTURE.match(data):
        from game.formats.picture.reading import read_picture

        return read_picture(data, reading), {}
    if data.startswith(b"\x93NUMPY"):
        from game.formats.numpy_files import read_npy

        return read_npy(data, reading), {}
    if mouse := read_maz(data, reading):
        return mouse, {}
    for signatures, remedy in _OTHER_KINDS.items():
        if data.startswith(signatures):
            raise LevelError(tr("this kind of file cannot be read as a maze"), remedy)
    return _read_text(data, reading, folder)


def _read_text(data: bytes, reading: Reading, folder: Path | None) -> tuple[Draft, dict[str, Any]]:
    from game.formats.rows_of_text import decode, without_emoji_selectors
    from game.formats.text.families import read_text, read_xml

    text = decode(data, reading.options.encoding)
    try:
        if (is_xml := re.match(_XML, text)) and (draft := read_xml(text, reading)):
            return draft, {}
        if is_xml or (re.match(r'\s*+\{\s*+"', text) and '"layers"' in text):
            from game.formats.tiled.reading import read_tiled

            return read_tiled(text, folder, reading)
        header, end = read_header(text, reading)
        text = without_emoji_selectors(text, end)
        return read_text(text, end, reading, declared=header.pop("format", 0)), header
    except LevelError as error:
        raise error.point_into(text) from None
