"""What differs between a Python install and a bundle, which has no pip and no Python of its own to call."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

RUN_SCRIPT: Final = "--run-python-script"
"""Given this as its first argument, a bundle runs a script as Python would."""
_FOLDER_LAST: Final = (
    "import os, runpy, sys; del sys.argv[0]; sys.path.append(os.path.dirname(os.path.abspath(sys.argv[0]))); "
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)
_dll_folder_lock = threading.Lock()


def is_bundle() -> bool:
    return bool(getattr(sys, "frozen", False))


def python_command(script: str, *, among_strangers: bool = False) -> list[str]:
    """The command that runs a Python script.

    With `among_strangers`, the script's folder is searched last, so that a file there cannot pose as a standard module.
    """
    if is_bundle():
        return [sys.executable, RUN_SCRIPT, script]
    return [sys.executable, "-P", "-c", _FOLDER_LAST, script] if among_strangers else [sys.executable, script]


@contextmanager
def without_bundled_libraries() -> Iterator[None]:
    """Start other programs inside this block, or on Windows they inherit the bundle's own DLL folder."""
    if sys.platform == "win32" and is_bundle():
        import ctypes

        with _dll_folder_lock:
            ctypes.windll.kernel32.SetDllDirectoryW(None)
            try:
                yield
            finally:
                ctypes.windll.kernel32.SetDllDirectoryW(vars(sys)["_MEIPASS"])
    else:
        yield
