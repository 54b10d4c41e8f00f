"""The game's one executor, for whatever would hold up a frame."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Thread
from typing import Any, TypeVar

from game.errors import InputError
from game.system.garbage import not_collecting

_Result = TypeVar("_Result")


class Background:
    def __init__(self, *, inline: bool = False) -> None:
        """An `inline` executor does each job before it returns, so that a run does not depend on timing."""
        self.inline = inline
        self._saver = ThreadPoolExecutor(1)
        # Threads are started from this helper, since starting one blocks the caller until the system runs it.
        self._starter = ThreadPoolExecutor(1)
        self._last_save: Future[Any] | None = None

    def start(self, job: Callable[[], _Result]) -> Future[_Result]:
        """Begin `job` at once, beside any others. It does not keep the program from exiting."""
        return self._run(
            partial(_without_collecting, job), lambda run: self._starter.submit(Thread(target=run, daemon=True).start)
        )

    def save(self, write: Callable[[], _Result]) -> Future[_Result]:
        """Run `write` after all earlier saves. The program does not exit until it is done."""
        self._last_save = future = self._run(write, self._saver.submit)
        future.add_done_callback(_show_any_bug)
        return future

    def finish_saving(self) -> None:
        if self._last_save:
            wait([self._last_save])

    def _run(self, job: Callable[[], _Result], elsewhere: Callable[[Callable[[], None]], object]) -> Future[_Result]:
        future: Future[_Result] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except BaseException as error:  # Even a walker's `sys.exit` is passed on to whoever asks for the result.
                future.set_exception(error)
                if isinstance(error, KeyboardInterrupt):
                    raise

        if self.inline:
            run()
        else:
            elsewhere(run)
        return future


def _show_any_bug(save: Future[Any]) -> None:
    """Print a save's unexpected exception, which would otherwise be lost, since few saves' results are ever read."""
    if (error := save.exception()) and not isinstance(error, OSError | InputError):
        sys.excepthook(type(error), error, error.__traceback__)


def _without_collecting(job: Callable[[], _Result]) -> _Result:
    """Run `job` with garbage collection off.

    Collecting midway would age the job's short-lived objects, and bring on a full collection, which takes two frames.
    """
    try:
        with not_collecting():
            return job()
    finally:
        gc.collect(0)
