"""A zip read as a folder: `pack.zip/1.txt` names a file in it. It is unpacked once, into a private temporary folder."""

import errno
import shutil
from functools import cache
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Final

from game.errors import InputError, explain
from game.formats import LevelError, ReadOptions, load
from game.language import tr
from game.maze.level import Level
from game.storage.files.capped_read import read_at_most
from game.storage.files.safe_names import is_device

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MOST_MEGABYTES: Final = 64
"""The limit on a zip's size, both packed and unpacked."""
MOST_FILES: Final = 2000
_MOST_DEPTH = 8
_LISTING_MARK = b"PK\x01\x02"
_ENCRYPTED = 1
_UTF8_NAME = 1 << 11
_CODE_PAGES = "utf-8", "gb18030", "big5", "cp932", "cp949", "cp866", "cp850", "cp852"


def is_zip(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".zip" and path.is_file()
    except OSError:
        return False


def zip_holding(path: Path) -> Path | None:
    """The zip that `path` is, or lies in."""
    return next(filter(is_zip, (path, *path.parents)), None)


def on_disk(path: Path) -> Path:
    """Where `path` can be read: itself, unless it is in a zip."""
    if not (archive := zip_holding(path)):
        return path
    try:
        status = archive.stat()
        return _unpacked(archive, status.st_mtime_ns, status.st_size) / path.relative_to(archive)
    except OSError as error:
        raise InputError(
            tr("{archive}: this zip cannot be opened ({error}).", archive=archive, error=explain(error))
        ) from None


def load_level(path: str | Path, reading: ReadOptions) -> Level:
    """Load a level from a file that may be inside a zip."""
    try:
        return load(on_disk(Path(path)), reading)
    except LevelError as error:
        error.file = str(path)
        raise


@cache
def _unpacked(archive: Path, *_stamp: int) -> Path:
    # These are imported here, so that only opening a zip pays for them.
    import zipfile
    import zlib

    from game.storage.files.temporary_folders import new_folder

    data = read_at_most(archive, MOST_MEGABYTES, tr("a pack"))
    if data.count(_LISTING_MARK) > MOST_FILES:  # Entries are counted before `ZipFile` makes an object for each.
        raise InputError(
            tr(
                "{archive}: a pack may hold {most_files} files. Split it.",
                archive=archive,
                most_files=f"{MOST_FILES:,}",
            )
        )
    root = new_folder()
    try:
        with zipfile.ZipFile(BytesIO(data)) as packed:
            _extract(packed, root)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError) as error:
        shutil.rmtree(root, ignore_errors=True)
        if isinstance(error, InputError):
            raise InputError(tr("{archive}: {error}", archive=archive, error=error)) from None
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        raise InputError(
            tr(
                "{archive}: this is not a whole zip, or two of its files share a name. Get another copy.",
                archive=archive,
            )
        ) from None
    while len(inside := list(root.iterdir())) == 1 and inside[0].is_dir():  # Zipping a folder wraps it in its name.
        root = inside[0]
    return root


def _extract(packed: "ZipFile", root: Path) -> None:
    spelled = zip(packed.infolist(), member_names(packed), strict=True)
    members = [(member, name) for member, spelling in spelled if (name := _checked_name(member, spelling))]
    if sum(member.file_size for member, _ in members) > MOST_MEGABYTES << 20:
        raise InputError(tr("a pack may hold {most_megabytes} MB, unpacked. Split it.", most_megabytes=MOST_MEGABYTES))
    for member, name in members:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        # `ZipFile` reads no more than the size that is listed, and a link becomes a plain file.
        with packed.open(member) as source, (root / name).open("xb") as target:
            shutil.copyfileobj(source, target)


def member_names(packed: "ZipFile") -> list[str]:
    """A name with no UTF-8 flag is in the code page of whoever zipped it, which `zipfile` takes for that of DOS."""
    members = packed.infolist()
    unflagged = {
        member: member.orig_filename.encode("cp437")
        for member in members
        if not member.flag_bits & _UTF8_NAME and not member.orig_filename.isascii()
    }
    if not unflagged:
        return [member.filename for member in members]
    import chardet

    encoding = chardet.detect(b"\n".join(unflagged.values()), include_encodings=_CODE_PAGES)["encoding"] or "cp437"
    return [unflagged[each].decode(encoding, "replace") if each in unflagged else each.filename for each in members]


def _checked_name(member: "ZipInfo", filename: str) -> PurePosixPath | None:
    """The entry's path, checked to be safe. None for a folder, a hidden file or macOS's metadata."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    spelled = filename.replace("\\", "/")  # Some Windows programs write backslashes.
    name = PurePosixPath(spelled)
    unsafe = any(not part.strip(". ") or ":" in part or is_device(part) for part in name.parts)
    if unsafe or name.is_absolute() or len(name.parts) > _MOST_DEPTH:
        raise InputError(
            tr("the name {filename} is not safe to unpack. Zip the levels again.", filename=repr(filename[:80]))
        )
    if not name.parts or spelled.endswith("/") or any(part.startswith((".", "__MACOSX")) for part in name.parts):
        return None
    # Other compression methods are refused, since one read of them can unpack to any size.
    if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(tr("it has a password or an unusual compression. Zip the levels again, plainly."))
    return name
