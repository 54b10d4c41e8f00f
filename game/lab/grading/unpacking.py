"""Unpacking students' zips. Unlike in a pack of levels, one odd or broken file must not cost the others anything."""

import errno
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import Final

from game.errors import InputError
from game.language import tr
from game.storage.files.safe_names import is_device
from game.storage.files.zips import member_names

_MOST_FILES: Final = 100_000
_MOST_DEPTH: Final = 20
_DAMAGE: Final = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError
"""What `zipfile` raises for a damaged file, a password or an unknown compression."""
_NOT_IN_A_NAME: Final = re.compile(r'[\x00-\x1f<>:"|?*]')
_LONGEST_NAME_BYTES: Final = 240


def is_clutter(name: str) -> bool:
    """Whether a system or a tool made this file or folder, and not the student."""
    is_hidden = name.startswith((".", "__")) and not name.endswith("__.py")
    return is_hidden or name in ("venv", "node_modules", "site-packages", "CMakeFiles")


def unpack_zip(archive: Path, folder: Path, megabytes: int) -> set[Path]:
    """Returns the files that were damaged, locked, or past `megabytes` in all. Each of those is left empty."""
    try:
        with zipfile.ZipFile(archive) as packed:
            if len(packed.infolist()) > _MOST_FILES:
                raise zipfile.BadZipFile
            return _extract(packed, folder, megabytes << 20)
    except _DAMAGE as error:
        _raise_if_disk_is_full(error)
        raise InputError(tr("{name} is not a zip that can be opened. Get another copy.", name=archive.name)) from None


def _extract(packed: zipfile.ZipFile, folder: Path, room: int) -> set[Path]:
    spoiled = set()
    members = zip(packed.infolist(), member_names(packed), strict=True)
    # Small files go first, so that one student's video cannot use up the room for another's source.
    for member, name in sorted(members, key=lambda pair: pair[0].file_size):
        parts = [part for part in re.split(r"[/\\]", name) if part.strip(". ")]
        if not parts or len(parts) > _MOST_DEPTH:
            continue
        kept = len(parts) if not any(map(is_clutter, parts)) else [*map(is_clutter, parts)].index(True)
        target = folder.joinpath(*map(_harmless, parts[:kept]))
        try:
            if kept < len(parts) or name.endswith(("/", "\\")):
                target.mkdir(parents=True, exist_ok=True)  # A student who handed in nothing still has a folder.
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            target.touch()
            # The other methods of compression can unpack to any size in one read.
            if member.file_size > room or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            room -= member.file_size
            data_path = target.with_name(".unpacking")
            with packed.open(member) as source, data_path.open("wb") as sink:
                shutil.copyfileobj(source, sink)
            data_path.replace(target)
        except _DAMAGE as error:
            _raise_if_disk_is_full(error)
            spoiled.add(target)
    return spoiled


def _harmless(part: str) -> str:
    """A name that every system takes for one ordinary file or folder."""
    name = _NOT_IN_A_NAME.sub("_", part).rstrip(". ").encode(errors="replace")[-_LONGEST_NAME_BYTES:]
    return ("_" if is_device(part) else "") + name.decode(errors="ignore")


def _raise_if_disk_is_full(error: BaseException) -> None:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        raise error
