"""Writing a file so that it is either whole or untouched."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        # A pipe or device must be written to, never replaced.
        with path.open("wb") if path.exists() and not path.is_file() else _drafting(draft, target) as stream:
            yield stream
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise


@contextmanager
def _drafting(draft: Path, target: Path) -> Iterator[BinaryIO]:
    # A rename asks only the folder's permission, and would replace a file that its owner has protected.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)
