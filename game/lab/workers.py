"""Doing batches on several cores, with the results in order and few of them waiting."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import islice
from types import FrameType
from typing import TypeVar

from game.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, processes: bool
) -> Generator[Result, None, None]:
    """Like `map`. Threads are enough for compiled code; Python code needs processes."""
    tasks = iter(tasks)
    # The first is done here, where Ctrl-C can reach the compiler or a walker that never answers.
    yield from map(work, islice(tasks, 1))
    yield from map(work, tasks) if jobs == 1 else _in_pool(work, tasks, jobs, processes)


def _in_pool(work: Callable[[Task], Result], tasks: Iterator[Task], jobs: int, processes: bool) -> Iterator[Result]:
    from concurrent import futures

    pool: futures.Executor
    if processes:
        from multiprocessing import get_context

        # Ctrl-C ends a worker at once and without a traceback; the report is the main process's job.
        pool = futures.ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL))
    else:
        pool = futures.ThreadPoolExecutor(jobs)
    waiting: deque[futures.Future[Result]] = deque()
    try:
        for task in tasks:
            with uninterrupted():
                waiting.append(pool.submit(work, task))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except futures.BrokenExecutor:
        raise InputError("A worker process was killed. Run with --jobs 1 to see why.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and a request to terminate back until the block is done."""
    held: list[int] = []
    with _handling((signal.SIGINT, signal.SIGTERM), lambda number, _frame: held.append(number)):
        yield
    if held:
        signal.raise_signal(held[0])


def termination_as_interrupt() -> AbstractContextManager[None]:
    """Let `kill`, `timeout` or a job scheduler stop a run as Ctrl-C does: with its results, and no worker left."""
    return _handling((signal.SIGTERM,), signal.default_int_handler)


@contextmanager
def _handling(signals: Iterable[int], handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in signals:
                restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield
