"""The `mazerace` command. Each subcommand is a module here, imported only when it runs."""

import gc
import os
import sys
from typing import NoReturn

INTERRUPTED = 130


def main() -> NoReturn:
    # Nothing here does linear algebra, and starting OpenBLAS's threads is a good part of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage, so collecting as often as usual only slows the start.
    gc.set_threshold(20_000)
    try:
        from game.cli.root import run  # Inside the `try`, as Ctrl-C may come during imports too.

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
