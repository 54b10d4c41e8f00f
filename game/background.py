"""The game's one executor, for whatever would hold up a frame."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any, TypeVar

from game.errors import InputError

_Result = TypeVar("_Result")


class Background:
    def __init__(self, *, inline: bool = False) -> None:
        """An `inline` executor does each job before it returns, so that a run does not depend on timing."""
        self.inline = inline
        self._last_save: Future[Any] | None = None

    def start(self, job: Callable[[], _Result]) -> Future[_Result]:
        """Begin `job` at once, beside any others. It does not keep the program from exiting."""
        return self._run(lambda: _without_collecting(job), daemon=True)

    def save(self, write: Callable[[], _Result]) -> Future[_Result]:
        """Run `write` after every save before it. The program does not exit until it is done."""
        earlier = self._last_save

        def in_turn() -> _Result:
            if earlier:
                wait([earlier])
            return write()

        self._last_save = future = self._run(in_turn, daemon=False)
        return future

    def finish_saving(self) -> None:
        if self._last_save:
            wait([self._last_save])

    def _run(self, job: Callable[[], _Result], *, daemon: bool) -> Future[_Result]:
        future: Future[_Result] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except BaseException as error:  # Even a walker's `sys.exit` belongs to whoever asks for the result.
                future.set_exception(error)
                if isinstance(error, KeyboardInterrupt) or not (daemon or isinstance(error, OSError | InputError)):
                    raise  # Most saves are never asked for their result, and a bug in one should still be seen.

        if self.inline:
            run()
        else:
            Thread(target=run, daemon=daemon).start()
        return future


def _without_collecting(job: Callable[[], _Result]) -> _Result:
    """Collecting midway would age the job's short-lived objects, and bring on a full collection: two frames' time."""
    gc.disable()
    try:
        return job()
    finally:
        gc.enable()
        gc.collect(0)
