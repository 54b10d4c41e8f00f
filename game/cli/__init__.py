"""The `mazerace` command. `root.py` finds the subcommand in `commands`, and runs it."""

import gc
import os
import sys
from typing import NoReturn

from game.cli.exit_status import INTERRUPTED


def main() -> NoReturn:
    # Nothing here does linear algebra, and starting OpenBLAS's threads is a good part of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage, so collecting as often as usual only slows the start.
    gc.set_threshold(20_000)
    open_missing_streams()
    try:
        from game.cli.root import run  # Inside the `try`, as Ctrl-C may come during imports too.

        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        _drop_unwritable_output()
        gc.freeze()  # Nothing is gained by collecting on the way out.


def open_missing_streams() -> None:
    """Give any missing standard stream a stand-in.

    Python leaves one None under `pythonw`, or if the shell closed it.
    """
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def _drop_unwritable_output() -> None:
    """Discard output that cannot be written, or Python would retry at exit, complain, and set the status to 120."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
