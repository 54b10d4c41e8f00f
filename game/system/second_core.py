"""The window's child process, for long searches. On a thread they would compete with the frame for Python's lock."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from game.system.child_processes import start_worker, starting_python

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_Result = TypeVar("_Result")

_NICENESS = 5
# How often cancellation is checked. Killing the child for a shorter job is not worth the start of a new one.
_PATIENCE_SECONDS = 0.5
_turn = Lock()


def call(job: Callable[[], _Result], called_off: Callable[[], bool] = lambda: False) -> _Result:
    """Wait while the child does `job`, which must pickle, as must its result."""
    with _turn:
        if called_off():
            raise CancelledError
        try:
            child, pipe = _child()
            pipe.send(job)
            while not pipe.poll(_PATIENCE_SECONDS):
                if called_off():
                    child.kill()
                    _child.cache_clear()
                    raise CancelledError
            result: _Result = pipe.recv()
        # The child would not start, or the job raised in it. Running the job here gives the result or the error.
        except (EOFError, OSError):
            _child.cache_clear()
            return job()
    return result


@cache
def _child() -> tuple["BaseProcess", "Connection"]:
    from multiprocessing import get_context

    context = get_context("spawn")
    near_end, far_end = context.Pipe()
    child = context.Process(target=_serve, args=(far_end,), daemon=True)
    with far_end, starting_python():
        child.start()
    return child, near_end


def _serve(parent: "Connection") -> None:
    start_worker()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(Exception):
        while True:
            parent.send(parent.recv()())
