"""The player's level files: finding them, opening one for editing, and deciding where it may be saved."""

import errno
import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.errors import InputError, explain
from game.formats import ReadOptions, is_native, to_text
from game.formats.original import underlay_of
from game.formats.source import MAX_BYTES
from game.language import tr
from game.maze.level import Level
from game.storage.bundled import EXAMPLES
from game.storage.files.atomic_write import write_bytes
from game.storage.files.zips import is_zip, on_disk, zip_holding
from game.storage.saves.drafts import EditableLevel, Origin
from game.storage.saves.file_answers import LevelSource, Readings

_SUFFIX = ".txt"
_OTHER_FORMATS = (".csv", ".tsv", ".png", ".lay", ".map", ".tmx", ".tmj", ".json")


def is_folder(path: Path | os.DirEntry[str]) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def normalized(path: Path) -> Path:
    """An absolute path with no `..` in it, so that its `parent` is the folder above."""
    try:
        return Path(os.path.normpath(path.absolute()))
    except OSError:
        return path  # The current folder has been deleted.


def folders_in(folder: Path) -> list[Path]:
    """Zips count as folders."""
    with os.scandir(on_disk(folder)) as entries:
        shown = [entry for entry in entries if not entry.name.startswith(".")]
    inner = [folder / entry.name for entry in shown if is_folder(entry) or is_zip(folder / entry.name)]
    return sorted(inner, key=lambda path: path.name.casefold())


def home_folder() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 (unlike `Path.home`, it never raises)


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to the same place. Neither file need exist."""
    return os.path.realpath(one) == os.path.realpath(other)


class Stamp(NamedTuple):
    """What changes when a file is saved."""

    modified_ns: int
    size: int


def file_stamp(path: Path) -> Stamp | None:
    """The file's stamp, or None if the path is not an ordinary file."""
    with suppress(OSError):
        if path.is_file():
            status = path.stat()
            return Stamp(status.st_mtime_ns, status.st_size)
    return None


def open_file(path: Path, reading: ReadOptions | None = None, readings: Readings | None = None) -> EditableLevel:
    source = LevelSource(path, reading or ReadOptions())
    is_zipped = zip_holding(path.parent)
    try:
        if not (is_zipped or path.is_file()):
            raise InputError(tr("{path} is not a file. Choose a level file.", path=path))
    except OSError as error:
        raise InputError(tr("{error}. Choose a level file that you may read.", error=explain(error))) from None
    findings = source.find(readings or Readings())
    if source.mazes > 1 and not source.given.maze:
        findings = source.examine(replace(source.options, maze=None))  # This notes that the file has other mazes.
    underlay = None if findings.is_native else underlay_of(source.data, findings.reading)
    if is_zipped:  # It has no file that could be saved over.
        return EditableLevel(findings.level, underlay=underlay)
    only_doors = replace(source.options, start=None, exits=(), maze=source.given.maze) == ReadOptions()
    origin = Origin(path.absolute(), _digest(source.data), only_doors and is_native(source.data))
    return EditableLevel(findings.level, origin, underlay)


def begin_file(path: Path, level: Level) -> EditableLevel:
    if path.suffix.lower() in _OTHER_FORMATS:
        remedy = tr(
            "Edit {suggestion} instead; `mazerace convert` makes CSV and PNG files from it.",
            suggestion=path.with_suffix(_SUFFIX),
        )
        raise InputError(
            tr("{path} does not exist, and the editor saves only native text. {remedy}", path=path, remedy=remedy)
        )
    return EditableLevel(level, Origin(path.absolute()))


def is_bundled(path: Path) -> bool:
    """The game's own levels are replaced by each update, so work on them is saved elsewhere."""
    return Path(os.path.realpath(path)).is_relative_to(EXAMPLES.parent)


def would_lose_something(target: Origin) -> bool:
    """Whether there is anything at the path other than what was last read from it or written to it."""
    if not os.path.lexists(target.path):
        return False
    if not (target.native and target.digest and target.path.is_file()) or target.path.stat().st_size > MAX_BYTES:
        return True
    return _digest(target.path.read_bytes()) != target.digest


def write_level(level: Level, path: Path) -> Origin:
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, tr("it is not a file that may be written"), str(path))
    data = to_text(level).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, data)
    return Origin(path, _digest(data))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
