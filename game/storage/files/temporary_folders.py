"""Temporary folders that are removed at exit or, if the program is killed, by the next run that needs one."""

import atexit
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final

from filelock import BaseFileLock, FileLock

_PREFIX: Final = "mazerace-"
_FILES: Final = "files"


def new_folder() -> Path:
    """A new empty folder that only this user can read."""
    return Path(tempfile.mkdtemp(dir=_own_root() / _FILES))


@cache
def _own_root() -> Path:
    root = Path(tempfile.mkdtemp(prefix=_PREFIX))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    lock = _lock_of(root)
    lock.acquire()
    atexit.register(lock.release)
    (root / _FILES).mkdir()  # Made after locking, so that no other process takes the folder for abandoned.
    for files in root.parent.glob(f"{_PREFIX}*/{_FILES}"):
        if files.parent != root:
            _remove_if_abandoned(files.parent, root.stat().st_uid)
    return root


def _remove_if_abandoned(root: Path, user: int) -> None:
    """Remove another run's folder if its lock is free. The system frees a lock however its holder ends."""
    with suppress(OSError):  # A lock that is still held raises an OSError too.
        lock = _lock_of(root)
        if root.lstat().st_uid == user and not root.is_symlink() and Path(lock.lock_file).is_file():
            lock.acquire()
            lock.release()
            shutil.rmtree(root)


def _lock_of(root: Path) -> BaseFileLock:
    return FileLock(root / "unpacked.lock", timeout=0, thread_local=False)
