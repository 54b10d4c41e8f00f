"""Handling Ctrl-C and other stop signals so that finished work can be kept."""

import math
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from types import FrameType
from typing import Final

# Ctrl-C; `kill`; a terminal that closes; and Ctrl-Break on Windows.
_STOPS: Final = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
_ECHO_SECONDS: Final = 0.5


def stops_as_interrupts() -> AbstractContextManager[None]:
    """Let every request to stop raise `KeyboardInterrupt`, as Ctrl-C does."""
    latest = -math.inf

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        nonlocal latest
        # `timeout` and a closing terminal both send their signal twice, and the second must not cut the saving short.
        if time.monotonic() - latest > _ECHO_SECONDS:
            latest = time.monotonic()
            raise KeyboardInterrupt

    return _handling(_STOPS, interrupt)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold requests to stop back until the block is done."""
    held: list[int] = []
    with _handling(_STOPS, lambda number, _frame: held.append(number)):
        yield
    if held:
        signal.raise_signal(held[0])


@contextmanager
def _handling(signals: Iterable[int], handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in signals:
                # A signal that is being ignored, as under `nohup`, stays ignored.
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield
