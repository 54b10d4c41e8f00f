"""Where the bundle's programs start: as the game, as one of its child processes, or as Python for a walker's script."""

import ctypes
import io
import multiprocessing
import os
import runpy
import sys

from game.cli import main, open_missing_streams
from game.system.installation import RUN_SCRIPT

_ERROR_ICON = 0x10


def _restore_environment() -> None:
    """Other programs, such as a walker in Java, must not be handed the bundle's libraries."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # The bundle's own children then find them afresh.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _run_script(path: str) -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True)  # A bundle is deaf to PYTHONUNBUFFERED.
    sys.argv = sys.argv[2:]
    # Last, so that a classmate's file cannot pose as a standard module.
    sys.path.append(os.path.dirname(os.path.realpath(path)))  # noqa: PTH120
    runpy.run_path(path, run_name="__main__")


def _play_with_no_console() -> None:
    """A message, such as why a level that was dropped on the icon will not open, is shown in a box."""
    sys.stderr = messages = io.StringIO()
    try:
        main()
    except SystemExit as leaving:
        if sys.platform == "win32" and leaving.code and messages.getvalue():
            ctypes.windll.user32.MessageBoxW(None, messages.getvalue(), "Maze Race", _ERROR_ICON)
        raise


if __name__ == "__main__":
    has_console = sys.stderr is not None
    _restore_environment()
    open_missing_streams()
    multiprocessing.freeze_support()
    if len(sys.argv) > 2 and sys.argv[1] == RUN_SCRIPT:
        _run_script(sys.argv[2])
    elif has_console:
        main()
    else:
        _play_with_no_console()
