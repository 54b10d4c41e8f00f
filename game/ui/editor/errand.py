"""Slow work done beside the frames."""

import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

_Result = TypeVar("_Result")

# A frame gives up the interpreter's lock many times, and by default waits 5 ms each time to have it back.
_SWITCH_SECONDS = 0.0002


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

    sys.setswitchinterval(_SWITCH_SECONDS)
    Thread(target=run, daemon=True).start()
    return future
