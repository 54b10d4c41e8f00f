"""Slow work done beside the frames."""

import gc
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

_Result = TypeVar("_Result")


def errand(work: Callable[[], _Result]) -> Future[_Result]:
    """Unlike an executor's, its thread does not keep the game from quitting."""
    future: Future[_Result] = Future()

    def run() -> None:
        # Collecting midway would age the work's short-lived objects, and bring on a full collection: two frames' time.
        gc.disable()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        finally:
            gc.enable()
            gc.collect(0)

    Thread(target=run, daemon=True).start()
    return future
