"""Running batches on several cores, with the results in order and only a few queued at a time."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import nullcontext
from itertools import islice
from typing import TypeVar

from game.errors import InputError
from game.language import tr
from game.system.child_processes import start_worker, starting_python
from game.system.interrupts import uninterrupted

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_PROCESSES_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, processes: bool
) -> Generator[Result, None, None]:
    """Like `map`. Threads are enough for compiled code; Python code needs processes."""
    tasks = iter(tasks)
    # The first task runs in this thread, where Ctrl-C can interrupt the compiler or a walker that never answers.
    yield from map(work, islice(tasks, 1))
    yield from map(work, tasks) if jobs == 1 else _in_pool(work, tasks, jobs, processes)


def _in_pool(work: Callable[[Task], Result], tasks: Iterator[Task], jobs: int, processes: bool) -> Iterator[Result]:
    from concurrent import futures
    from multiprocessing import active_children, get_context

    pool: futures.Executor
    others = active_children()
    if processes:
        jobs = min(jobs, _MOST_PROCESSES_ON_WINDOWS) if sys.platform == "win32" else jobs
        with starting_python():
            pool = futures.ProcessPoolExecutor(jobs, get_context("spawn"), start_worker)
    else:
        pool = futures.ThreadPoolExecutor(jobs)
    waiting: deque[futures.Future[Result]] = deque()
    finished = False
    try:
        for task in tasks:
            # Submitting a task may start a worker.
            with uninterrupted(), starting_python() if processes else nullcontext():
                waiting.append(pool.submit(work, task))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
        finished = True
    except futures.BrokenExecutor:
        raise InputError(tr("A worker process was killed. Run with --jobs 1 to see why.")) from None
    finally:
        if processes and not finished:
            for worker in set(active_children()).difference(others):
                worker.kill()  # The worker's results are no longer wanted, and it may be in an endless loop.
        pool.shutdown(cancel_futures=True)
