"""The progress bar of a long command."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache

_QUIET_SECONDS = 1.0


def progress_bar(total: int, label: str, running: ExitStack) -> Callable[[int], None] | None:
    """A bar that appears once a run on a terminal has proved long, and goes when `running` ends."""
    if not sys.stderr.isatty():
        return None
    began = time.monotonic()

    @cache
    def bar() -> Callable[[int], None]:
        from rich.console import Console
        from rich.progress import Progress

        progress = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)

        @running.callback
        def remove() -> None:
            with suppress(OSError):  # The terminal may have been closed.
                progress.stop()

        with suppress(OSError):
            progress.start()
        task = progress.add_task(label, total=total)
        return lambda done: progress.update(task, completed=done)

    return lambda done: bar()(done) if time.monotonic() - began > _QUIET_SECONDS else None
