"""A walker in any language: a program that is started for each maze, and drives a `Mouse` through its pipes."""

import os
import shlex
import shutil
import tempfile
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Final, Self

from game.errors import InputError, reason_for
from game.installation import python_command
from game.interrupts import stops_as_interrupts
from game.lab.processes import Process
from game.lab.supervision import LOOK_SECONDS, Echo, Stopwatch, describe_status
from game.language import tr
from game.maze.attempts import Attempt, Log, OwnWalker, WalkerError
from game.maze.journal import LONGEST_LINE, Listener
from game.maze.mouse import Mouse
from game.maze.moves import CAME_BACK
from game.time_limit import seconds_for_a_move

MOST_PRINTED_MEGABYTES: Final = 16
_LONGEST_COMMAND: Final = 1 << 16
_LAST_WORDS: Final = 4
_NAMES_OF_PYTHON: Final = "python", "python3", "py"


@dataclass(frozen=True)
class Program(OwnWalker):
    words: tuple[str, ...]
    _running: set[Process] = field(default_factory=set, compare=False, repr=False)

    @classmethod
    def of(cls, name: str, command: str) -> Self:
        """`command` is split as a shell would, but no shell runs it."""
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if os.name == "nt":
            lexer.escape = ""
        try:
            words = [os.path.expanduser(word) for word in lexer]  # noqa: PTH111 (a Path raises on an unknown user)
        except ValueError:
            raise InputError(tr("The walker {name} has a quote that is never closed.", name=name)) from None
        if not words:
            raise InputError(tr("The walker run: needs a command, such as run:./mouse or 'run:python mouse.py'."))
        # As `run:mouse` is a common slip for `run:./mouse`, the current folder is tried last.
        program = shutil.which(words[0]) or shutil.which(os.path.join(os.curdir, words[0]))  # noqa: PTH118
        if not program and words[0] in _NAMES_OF_PYTHON and words[1:]:
            return cls(name, (*python_command(words[1]), *words[2:]))  # So that a bundle can run a starter.
        if not program:
            raise WalkerError(
                tr(
                    "{words} is not a program that can be run. Compile it, or name its interpreter first, as in "
                    "'run:python mouse.py'.",
                    words=words[0],
                )
            )
        return cls(name, (program, *words[1:]))

    def __reduce__(self) -> tuple[type[Self], tuple[str, tuple[str, ...]]]:
        return type(self), (self.name, self.words)

    def files(self) -> list[Path]:
        return [Path(word) for word in filter(os.path.isfile, self.words)]

    def run(self, attempt: Attempt, log: Log) -> int:
        listener = attempt.listener or Echo()
        mouse = Mouse(self.name, attempt, log, listener)
        stopwatch = Stopwatch(self.name, seconds_for_a_move(), attempt.seconds)
        with stops_as_interrupts(), _standard_error(listener) as printed:
            try:
                with self._started(printed.sink) as process, self._watched(process, stopwatch, log, printed) as stops:
                    _converse(process, mouse, log, printed)
                    if mouse.ending is not None:
                        return mouse.ending
                    status = process.wait()
            finally:
                printed.hand_on(len(log), to_the_end=True)
        if stops:
            raise stops[0]
        if status:
            last_words = "".join(f"\n  {line}" for line in printed.latest)
            raise WalkerError(
                tr(
                    "The walker {name} ended with status {status}.{last_words}",
                    name=self.name,
                    status=describe_status(status),
                    last_words=last_words,
                )
            )
        return CAME_BACK

    def close(self) -> None:
        for process in self._running.copy():
            process.kill()

    @contextmanager
    def _started(self, errors: BinaryIO) -> Iterator[Process]:
        try:
            process = Process(self.words, errors)
        except OSError as error:
            raise WalkerError(
                tr("The walker {name} could not be started: {reason}.", name=self.name, reason=reason_for(error))
            ) from None
        self._running.add(process)
        with process:
            try:
                yield process
            finally:
                process.kill()
                self._running.discard(process)

    @contextmanager
    def _watched(
        self, process: Process, stopwatch: Stopwatch, log: Log, printed: "_StandardError"
    ) -> Iterator[list[WalkerError]]:
        """Yields a list, which gets the reason if the program has to be killed. That ends any wait on its pipes."""
        stops: list[WalkerError] = []
        over = threading.Event()

        def watch() -> None:
            while not stops and not over.wait(LOOK_SECONDS):
                if timeout := stopwatch.look(len(log)):
                    stops.append(timeout)
                elif printed.size > MOST_PRINTED_MEGABYTES << 20:
                    stops.append(
                        WalkerError(
                            tr(
                                "The walker {name} printed over {most_printed_megabytes} MB in one maze.",
                                name=self.name,
                                most_printed_megabytes=MOST_PRINTED_MEGABYTES,
                            )
                        )
                    )
            if stops:
                process.kill()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield stops
        finally:
            over.set()
            watcher.join()


class _StandardError:
    """A file, where a pipe would need a thread: each line is then known to come before the command that follows it."""

    def __init__(self, sink: BinaryIO, source: BinaryIO, listener: Listener) -> None:
        self.sink, self._source, self._listener = sink, source, listener
        self.latest: deque[str] = deque(maxlen=_LAST_WORDS)
        self._begun = b""

    @property
    def size(self) -> int:
        return os.fstat(self.sink.fileno()).st_size

    def hand_on(self, steps: int, *, to_the_end: bool = False) -> None:
        room = max((MOST_PRINTED_MEGABYTES << 20) - self._source.tell(), 0)
        *lines, self._begun = (self._begun + self._source.read(min(room, self.size))).split(b"\n")
        for line in [*lines, self._begun] if to_the_end and self._begun else lines:
            self.latest.append(line[:LONGEST_LINE].decode(errors="replace").rstrip())
            self._listener.printed(steps, self.latest[-1])


@contextmanager
def _standard_error(listener: Listener) -> Iterator[_StandardError]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "stderr")
        with path.open("wb") as sink, path.open("rb") as source:
            yield _StandardError(sink, source, listener)


def _converse(process: Process, mouse: Mouse, log: Log, printed: _StandardError) -> None:
    """Until the walk is over, or the program's output ends."""
    assert process.stdin and process.stdout
    while mouse.ending is None and (line := process.stdout.readline(_LONGEST_COMMAND)):
        steps = len(log)
        reply = mouse.obey(line.decode(errors="replace").strip())
        if len(log) > steps:
            printed.hand_on(steps)
        if reply and mouse.ending is None:
            with suppress(OSError):  # A program need not wait for its replies.
                os.write(process.stdin.fileno(), f"{reply}\n".encode())
