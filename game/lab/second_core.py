"""The window's child process, for long searches. On a thread they would compete with the frame for Python's lock."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from game.lab.workers import start_worker

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Result = TypeVar("_Result")

_NICENESS = 5
_turn = Lock()


def call(job: Callable[[], _Result]) -> _Result:
    """Wait while the child does `job`, which must pickle, as must its result."""
    with _turn:
        try:
            (child := _child()).send(job)
            result: _Result = child.recv()
        except (EOFError, OSError):  # The child was killed, or the job raised, as it will now do where that is seen.
            _child.cache_clear()
            return job()
    return result


@cache
def _child() -> "Connection":
    from multiprocessing import get_context

    context = get_context("spawn")
    near_end, far_end = context.Pipe()
    with far_end:
        context.Process(target=_serve, args=(far_end,), daemon=True).start()
    return near_end


def _serve(parent: "Connection") -> None:
    start_worker()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(Exception):
        while True:
            parent.send(parent.recv()())
