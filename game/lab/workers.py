"""Doing batches on several cores, with the results in order and few of them waiting."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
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
    for task in tasks:
        yield work(task)
        if jobs > 1:
            break
    else:
        return
    pool = _processes(jobs) if processes else ThreadPoolExecutor(jobs)
    waiting: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            with uninterrupted():
                waiting.append(pool.submit(work, task))
            if len(waiting) > jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise InputError("A worker process was killed. Run with --jobs 1 to see why.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _processes(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl-C ends a worker at once and without a traceback; the report is the main process's job.
    return ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL))


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)
