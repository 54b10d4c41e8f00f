"""Holding off Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def not_collecting() -> Iterator[None]:
    """For work that makes objects by the hundred thousand, which the collector would scan again and again."""
    if not gc.isenabled():  # Whoever turned it off, perhaps in another thread, will turn it on again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
