"""Writing a file so that it is either whole or untouched."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from game.errors import reason_for
from game.language import tr


class KeptElsewhereError(OSError):
    """The file was not replaced, and what was written has another name."""

    def __init__(self, cause: str, kept: Path) -> None:
        super().__init__(errno.EEXIST, tr("{cause} The new file is kept as {kept}", cause=cause, kept=kept))
        self.kept = kept


@contextmanager
def replacing(path: Path, *, rescue: bool = False, objection: Callable[[], str] = str) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` if the block ends well.

    Windows will not replace a file that another program has open. With `rescue`, the new file is then kept beside the
    old. The same happens if `objection`, which is called at the end, returns a reason to keep the old file.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        # A pipe or device must be written to, never replaced.
        is_device = path.exists() and not path.is_file()
        with path.open("wb") if is_device else _drafting(draft, target, rescue, objection) as stream:
            yield stream
    except OSError as error:
        if error.filename in (None, str(draft), str(target)):
            error.filename = str(path)
        raise


def check_writable(path: Path) -> None:
    # A rename asks only the folder's permission, and would replace a file that its owner has protected.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, tr("the file is read-only"), str(path))


@contextmanager
def _drafting(draft: Path, target: Path, rescue: bool, objection: Callable[[], str]) -> Iterator[BinaryIO]:
    check_writable(target)
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if holds_data(target) and (cause := objection()):
            raise KeptElsewhereError(cause, draft.rename(_unused_name(target)))
        try:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        except OSError as error:
            if not rescue:
                raise
            kept = draft.rename(_unused_name(target))
            cause = tr("could not be replaced ({reason}). Is it open in another program?", reason=reason_for(error))
            raise KeptElsewhereError(cause, kept) from error
    finally:
        if draft.exists():
            draft.unlink()


def _unused_name(taken: Path) -> Path:
    names = (taken.with_stem(f"{taken.stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def write_bytes(path: Path, data: bytes, *, rescue: bool = False, objection: str = "") -> None:
    with replacing(path, rescue=rescue, objection=lambda: objection) as stream:
        stream.write(data)


def holds_data(path: Path) -> bool:
    """Whether replacing `path` could lose anything. A pipe, a device or an empty file has nothing to lose."""
    return path.is_file() and path.stat().st_size > 0
