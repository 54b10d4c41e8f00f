"""The environment that child processes start in, and finding them again by it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

_SAFE_PATH: Final = "PYTHONSAFEPATH"
_SET_BY_US: Final = "mazerace"
"""Python accepts any value for `_SAFE_PATH`. This value shows that the game set it, and not the user."""
_TAG: Final = "MAZERACE_STARTED_FOR"

_environment_lock = threading.Lock()


def new_tag() -> str:
    """A mark for a child's environment. Everything that the child starts inherits it, even if it detaches."""
    return os.urandom(8).hex()


@contextmanager
def starting_python(tag: str = "") -> Iterator[None]:
    """Start `multiprocessing` children inside this block, or they import from the current folder first.

    That folder may be full of downloaded files, and `multiprocessing` has no way to pass `-P` or an environment.
    """
    with _environment_lock:
        added = {} if os.environ.get(_SAFE_PATH) else {_SAFE_PATH: _SET_BY_US}
        try:
            os.environ.update(added)
            if tag:
                _start_resource_tracker()
                os.environ.update(added := added | {_TAG: tag})
            yield
        finally:
            for name in added:
                del os.environ[name]


def _start_resource_tracker() -> None:
    """Start multiprocessing's resource tracker early. It serves every child, so it must not inherit one's tag."""
    if os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()


def start_worker() -> None:
    """The first call in every `multiprocessing` child."""
    import signal
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    if os.environ.get(_SAFE_PATH) == _SET_BY_US:
        del os.environ[_SAFE_PATH]  # A script that a user's walker starts must find the modules beside it.
    # Ctrl-C ends a worker at once and without a traceback; the report is the main process's job.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def program_environment(tag: str) -> dict[str, str]:
    with _environment_lock:
        return os.environ | {"PYTHONUNBUFFERED": "1", _TAG: tag}


def kill_tagged(tag: str) -> None:
    """End every process whose tag begins with `tag`, including any that has left its process group."""
    import psutil  # psutil is slow to import, and few runs start a user's program.

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and process.environ().get(_TAG, "").startswith(tag):
                process.kill()
