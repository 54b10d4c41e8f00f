"""Whose files are whose, in a class's folder or in a zip from Moodle or Canvas."""

import re
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, NamedTuple

from game.errors import InputError, explain
from game.lab.grading.unpacking import is_clutter, unpack_zip
from game.language import tr
from game.storage.files.temporary_folders import new_folder
from game.storage.files.zips import is_zip

_MEGABYTES_A_CLASS: Final = 2048
_MEGABYTES_A_STUDENT: Final = 64
_MOODLE: Final = re.compile(r"(?P<student>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
"""`Ada Lovelace_123_assignsubmission_file`, which is a folder, or goes before the name of a file."""
_CANVAS: Final = re.compile(
    r"(?:(?P<student>.*?)_)??(?:(?:LATE|late)_)?(?P<id>\d+)_(?:\d{3,}_|(?=(?:text|link)\.html$))(?P<file>.+\.\w+)"
)
"""`lovelaceada_LATE_123_4567_walker.py`. A name with no Latin letters may be missing altogether."""
_HANDED_IN_AGAIN: Final = re.compile(r"-\d+(?=\.\w+$)")
"""Canvas calls the second upload of `Main.java` `Main-1.java`."""


@dataclass(frozen=True)
class HandIn:
    """One student's files."""

    name: str
    """Its path, as the teacher would write it."""
    student: str
    folder: Path
    """Where the files are now."""
    files: tuple[Path, ...]
    originals: tuple[Path, ...]
    """The teacher's files and folders that it came from."""
    student_id: str = ""
    is_loose: bool = False
    """It is one file, in a folder that it shares with classmates."""
    is_unpacked: bool = False
    """Its files are temporary copies."""
    damage: str = ""
    """What could not be unpacked."""


class _Upload(NamedTuple):
    path: Path
    own_name: str
    """What the student called the file, before the export renamed it."""


def hand_ins(class_path: Path, skipped: Collection[Path] = ()) -> Iterator[HandIn]:
    """One for each student of an export, and for each other file, zip and folder. `skipped` are resolved paths."""
    folder, spoiled = class_path, set[Path]()
    if is_zip(class_path):
        spoiled = unpack_zip(class_path, folder := new_folder(), _MEGABYTES_A_CLASS)
        while len(inside := _entries(folder)) == 1 and inside[0].is_dir() and not _exported_as(inside[0]):
            folder = inside[0]  # Zipping a folder wraps everything in that folder's name.
    for hand_in in _hand_ins_in(folder, class_path, skipped):
        lost = [path.name for path in sorted(spoiled) if any(map(path.is_relative_to, hand_in.originals))]
        yield hand_in if folder == class_path else _from_zip(hand_in, class_path, lost)


def _from_zip(hand_in: HandIn, archive: Path, lost: list[str]) -> HandIn:
    return replace(hand_in, originals=(archive,), is_unpacked=True, damage=_lost(lost) or hand_in.damage)


def _hand_ins_in(folder: Path, shown_as: Path, skipped: Collection[Path]) -> Iterator[HandIn]:
    uploads = defaultdict[tuple[str, str], list[_Upload]](list)
    for path in _entries(folder):
        name = (shown_as / path.name).as_posix()
        if path.resolve() in skipped:
            continue
        if found := _exported_as(path):
            uploads[found["student"] or "", found["id"]].append(_Upload(path, found["file"] or path.name))
        elif path.is_dir():
            yield _gathered(name, path.name, "", [_Upload(path, path.name)])
        elif is_zip(path):
            yield _gathered(name, path.stem, "", [_Upload(path, path.name)])
        else:
            yield HandIn(name, _composed(path.stem), folder, (path,), (path,), is_loose=True)
    for (student, student_id), own in uploads.items():
        yield _gathered((shown_as / own[0].path.name).as_posix(), student or student_id, student_id, own)


def _exported_as(path: Path) -> re.Match[str] | None:
    return _MOODLE.fullmatch(path.name) or (None if path.is_dir() else _CANVAS.fullmatch(path.name))


def _gathered(name: str, student: str, student_id: str, uploads: list[_Upload]) -> HandIn:
    """A plain folder is used where it is. Anything else is copied to a new one, with its own names and zips opened."""
    originals, damage = tuple(upload.path for upload in uploads), ""
    folder = originals[0]
    is_plain = len(uploads) == 1 and folder.is_dir() and not any(map(is_zip, files_below(folder)))
    if not is_plain:
        folder = new_folder()
        try:
            _copy(uploads, folder)
            damage = _open_zips(folder)
        except OSError as error:
            damage = explain(error)
    files = tuple(files_below(folder))
    return HandIn(name, _composed(student), folder, files, originals, student_id, False, not is_plain, damage)


def _copy(uploads: list[_Upload], folder: Path) -> None:
    """Canvas numbers its uploads in order, so of two with one name the later replaces the earlier."""
    for path, own_name in uploads:
        if path.is_dir():
            for file in filter(Path.is_file, files_below(path)):
                (target := folder / file.relative_to(path)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, target)
        else:
            is_canvas = not _MOODLE.fullmatch(path.name)
            shutil.copy2(path, folder / (_HANDED_IN_AGAIN.sub("", own_name) if is_canvas else own_name))


def _open_zips(folder: Path) -> str:
    """Unpack each beside itself. Returns what went wrong, if anything did."""
    damage = ""
    for archive in [path for path in files_below(folder) if is_zip(path)]:
        inside = archive.with_name(f"{archive.name}.files") if len(_entries(archive.parent)) > 1 else archive.parent
        try:
            packed = archive.rename(new_folder() / archive.name)
            damage = _lost(sorted(path.name for path in unpack_zip(packed, inside, _MEGABYTES_A_STUDENT))) or damage
        except InputError as error:
            damage = str(error)
    return damage


def _lost(names: list[str]) -> str:
    if not names:
        return ""
    return tr("{name} could not be unpacked. It is damaged, too large, or has a password.", name=names[0])


def files_below(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for path in _entries(folder):
            if not path.is_dir():
                yield path
            elif not path.is_symlink() and not (path / "pyvenv.cfg").exists():
                yield from files_below(path)


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_clutter(path.name))


def _composed(name: str) -> str:
    """macOS stores an accent apart from its letter, and a spreadsheet would then not match the name."""
    return unicodedata.normalize("NFC", name)
