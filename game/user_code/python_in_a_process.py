"""A walker's Python file in a process of its own, which can be ended whatever it is doing.

The process makes whole walks. Its log is in shared memory, so the parent can watch it move, and read it after a crash.
"""

import itertools
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Self

from game.language import tr
from game.maze.walkers.prints_and_marks import LONGEST_LINE, Listener
from game.maze.walkers.user_walker import Attempt, Log, OwnWalker, WalkerError
from game.system.child_processes import kill_tagged, new_tag, start_worker, starting_python
from game.system.interrupts import stops_as_interrupts
from game.user_code.processes import ProcessGroup
from game.user_code.python_files import load_once, load_walker, printing_to, seconds_to_load
from game.user_code.python_walker import describe_failure
from game.user_code.supervision import POLL_SECONDS, Echo, Stopwatch, describe_status
from game.user_code.time_limit import LIMIT_VARIABLE, seconds_for_a_move

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_GRACE_SECONDS: Final = 1.5
_SECONDS_TO_START: Final = 60.0
_USUAL_ROOM: Final = 1 << 21


class _SharedLog:
    def __init__(self, entries: Any, count: Any) -> None:
        self.entries, self._count = memoryview(entries).cast("B"), memoryview(count).cast("B").cast("q")

    def append(self, entry: int) -> None:
        self.entries[count := self._count[0]] = entry
        self._count[0] = count + 1

    def clear(self) -> None:
        self._count[0] = 0

    def __len__(self) -> int:
        return self._count[0]


@dataclass(frozen=True)
class _Job:
    path: Path
    defined_as: str | None
    quiet: bool
    """Whether what it prints is kept off the terminal."""
    seconds_for_a_move: float
    seconds_to_load: float
    most_lines: float = math.inf
    """Of those that it prints in one maze, how many are passed to the listener."""


class _Child:
    """Answers each request with a result or a `WalkerError`, after a `(steps, line)` for each line that it prints."""

    def __init__(self, job: _Job, room: int) -> None:
        from multiprocessing import get_context

        context = get_context("spawn")
        shared = context.RawArray("B", room), context.RawValue("q")
        self.log, self._name = _SharedLog(*shared), str(job.path)
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(job, far_end, *shared), daemon=True)
        self._tag, self._killed = new_tag(), False
        with starting_python(self._tag):
            self._process.start()
        assert self._process.pid
        self._group = ProcessGroup(self._process.pid)
        far_end.close()

    def stopwatch(self, name: str, for_a_move: float, for_the_walk: float = math.inf) -> Stopwatch:
        assert self._process.pid
        return Stopwatch(name, self._process.pid, for_a_move, for_the_walk, _GRACE_SECONDS)

    def ask(self, request: Attempt | None, stopwatch: Stopwatch, listener: Listener) -> Any:
        try:
            self._pipe.send(request)
            answer = self._await(stopwatch, listener)
        except (EOFError, OSError):
            self._process.join(_GRACE_SECONDS)
            self.kill()
            status = describe_status(self._process.exitcode)
            raise WalkerError(
                tr("The walker {name} ended its own process, with status {status}.", name=self._name, status=status)
            ) from None
        except BaseException:
            self.kill()
            raise
        if isinstance(answer, WalkerError):
            raise answer
        return answer

    def _await(self, stopwatch: Stopwatch, listener: Listener) -> object:
        look_at = time.monotonic() + POLL_SECONDS
        while True:
            if self._pipe.poll(max(look_at - time.monotonic(), 0)):
                if not isinstance(message := self._pipe.recv(), tuple):
                    return message
                listener.printed(*message)
            if time.monotonic() >= look_at:
                look_at = time.monotonic() + POLL_SECONDS
                if not self.alive and not self._pipe.poll():  # Something that it forked holds the pipe open.
                    raise EOFError
                if timeout := stopwatch.look(len(self.log)):
                    raise timeout

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        """End the child and everything that it has started, even if the child itself has already ended."""
        if not self._killed:  # Killing twice could hit another process that has been given the same id.
            self._killed = True
            self._group.kill()
            self._process.kill()
            kill_tagged(self._tag)
        self._process.join()


class _Keeper:
    """Keeps a child with the file loaded. It starts another when that one has died, or its log is too small."""

    def __init__(self, job: _Job) -> None:
        self.job, self.turn = job, threading.Lock()
        self.child: _Child | None = None
        self.walker_name = self.defined_as = ""

    def ready(self, room: int) -> _Child:
        if self.child and self.child.alive and len(self.child.log.entries) >= room:
            return self.child
        self.close()
        child = self.child = _Child(self.job, max(room, _USUAL_ROOM))
        name, listener = str(self.job.path), Listener() if self.job.quiet else Echo()
        try:
            child.ask(None, child.stopwatch(name, _SECONDS_TO_START), listener)
            loading = child.stopwatch(name, self.job.seconds_to_load)
            self.walker_name, self.defined_as = child.ask(None, loading, listener)
        except WalkerError:
            self.close()
            raise
        return child

    def close(self) -> None:
        if self.child:
            self.child.kill()


@dataclass(frozen=True)
class WalkerInProcess(OwnWalker):
    path: Path
    _keeper: _Keeper = field(repr=False)

    @classmethod
    def of(cls, path: Path, defined_as: str | None) -> Self:
        """Load the file now. The walker takes its name from the file."""
        keeper = _Keeper(_Job(path, defined_as, False, seconds_for_a_move(), seconds_to_load()))
        keeper.ready(0)
        return cls(keeper.walker_name, path, keeper)

    @classmethod
    def quiet(
        cls, name: str, path: Path, defined_as: str | None, for_a_move: float, to_load: float, most_lines: int
    ) -> Self:
        """A walker that prints only to its listener, up to `most_lines` in a maze. Call `load` before using it."""
        return cls(name, path, _Keeper(_Job(path, defined_as, True, for_a_move, to_load, most_lines)))

    @property
    def defined_as(self) -> str:
        return self._keeper.defined_as

    def __reduce__(self) -> tuple[Callable[[Path, str, str], OwnWalker], tuple[Path, str, str]]:
        """A worker process can be killed already, so it runs the file itself."""
        return load_once, (self.path, self.defined_as, self.name)

    def files(self) -> list[Path]:
        return [self.path]

    def load(self) -> None:
        self._keeper.ready(0)

    def run(self, attempt: Attempt, log: Log) -> int:
        with self._keeper.turn, stops_as_interrupts():
            child = self._keeper.ready(attempt.steps_allowed)
            child.log.clear()
            stopwatch = child.stopwatch(self.name, self._keeper.job.seconds_for_a_move, attempt.seconds)
            try:
                return int(child.ask(attempt._replace(listener=None), stopwatch, attempt.listener or Echo()))
            finally:
                for entry in child.log.entries[: len(child.log)]:
                    log.append(entry)

    def close(self) -> None:
        self._keeper.close()


def _serve(job: _Job, pipe: "Connection", entries: Any, count: Any) -> None:
    start_worker()
    if sys.platform != "win32":
        os.setsid()  # So that whatever it starts ends with it.
    os.environ[LIMIT_VARIABLE] = str(job.seconds_for_a_move)
    if job.quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)  # Not even compiled code may write among the results.
    log, sending = _SharedLog(entries, count), threading.Lock()

    def send(message: object) -> None:
        with sending:
            pipe.send(message)

    def say(lines_said: Iterator[int], line: str) -> None:
        if next(lines_said) < job.most_lines:
            send((len(log), line[:LONGEST_LINE]))

    def outcome(work: Callable[[], Any]) -> Any:
        try:
            with printing_to(partial(say, itertools.count())):
                return work()
        except WalkerError as error:
            return error
        except BaseException as error:  # Such as a `KeyboardInterrupt` of its own raising.
            return WalkerError(
                tr(
                    "The walker {path} raised {failure}",
                    path=job.path,
                    failure=describe_failure(error, str(job.path)),
                )
            )

    with suppress(EOFError, OSError):  # The parent has gone.
        send(pipe.recv())  # Starting Python is not charged to the walker.
        pipe.recv()
        walker = outcome(lambda: load_walker(job.path, job.defined_as, job.seconds_to_load))
        if isinstance(walker, WalkerError):
            send(walker)
            return
        send([walker.name, walker.defined_as])
        while True:
            send(outcome(partial(walker.run, pipe.recv(), log)))
