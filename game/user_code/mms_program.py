"""A walker in any language: a program that is started for each maze, and drives a `Mouse` through its pipes."""

import os
import shlex
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO, Final, Self

from game.errors import InputError
from game.language import tr
from game.maze.walkers.moves import CAME_BACK
from game.maze.walkers.prints_and_marks import LONGEST_LINE, Listener
from game.maze.walkers.user_walker import Attempt, Log, OwnWalker, WalkerError, WalkerTimeoutError
from game.system.child_processes import kill_tagged
from game.system.installation import python_command
from game.system.interrupts import stops_as_interrupts
from game.user_code.building import build, files_beside
from game.user_code.mms_protocol import Mouse
from game.user_code.processes import NAMES_OF_PYTHON, Process, Processes, find_program
from game.user_code.supervision import (
    MOST_PRINTED_MEGABYTES,
    POLL_SECONDS,
    Echo,
    LastWords,
    Stopwatch,
    printed_too_much,
)
from game.user_code.time_limit import seconds_for_a_move

_LONGEST_COMMAND: Final = 1 << 16
_STORE_STUBS: Final = "WindowsApps"
"""The folder where Windows keeps a `python.exe` that only offers to install Python."""
_SECONDS_TO_DRAIN: Final = 1.0
_CHUNK_BYTES: Final = 1 << 13
_COMMANDS_BEFORE_SHARING_A_CORE: Final = 300


@dataclass(frozen=True)
class Program(OwnWalker):
    is_a_program = True
    words: tuple[str, ...]
    _processes: Processes = field(default_factory=Processes, compare=False, repr=False)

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
        program = find_program(words[0])
        if words[0] in NAMES_OF_PYTHON and words[1:] and (not program or Path(program).parent.name == _STORE_STUBS):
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

    @classmethod
    def built_from(cls, name: str, source: Path) -> Self:
        """Compile a C, C++ or Java file, with what it needs from its folder."""
        if not source.is_file():
            raise WalkerError(tr("There is no file {path}. Name a walker, or a folder of them.", path=source))
        return cls(name, build(source, files_beside(source), Processes()))

    def files(self) -> list[Path]:
        return [Path(word) for word in filter(os.path.isfile, (self.name, *self.words))]

    def run(self, attempt: Attempt, log: Log) -> int:
        listener = attempt.listener or Echo()
        mouse = Mouse(self.name, attempt, log, listener)
        with stops_as_interrupts(), _standard_error(listener) as printed:
            try:
                with self._processes.started(self.name, self.words, printed.sink) as process:
                    stopwatch = Stopwatch(self.name, process.pid, seconds_for_a_move(), attempt.seconds)
                    self._supervise(process, _Conversation(process, mouse, log, printed), stopwatch)
            except WalkerTimeoutError as timeout:
                raise mouse.spoiled_command() or timeout from None
            finally:
                printed.hand_on(len(log), to_the_end=True)
        if mouse.ending is not None:
            return mouse.ending
        if process.returncode:
            raise printed.last_words.fault(self.name, process.returncode)
        return CAME_BACK

    def close(self) -> None:
        self._processes.close()

    def _supervise(self, process: Process, conversation: "_Conversation", stopwatch: Stopwatch) -> None:
        """Wait for the walk or the program to end, and raise if the program breaks a limit first."""
        try:
            while not conversation.is_over(POLL_SECONDS):
                if process.poll() is not None:  # It has ended, but something that it started holds its pipes open.
                    process.kill()
                    kill_tagged(process.tag)
                    conversation.is_over(_SECONDS_TO_DRAIN)
                    return
                if timeout := stopwatch.look(len(conversation.log)):
                    raise timeout
                if conversation.printed.size > MOST_PRINTED_MEGABYTES << 20:
                    raise printed_too_much(self.name)
        finally:
            conversation.abandon()


class _StandardError:
    """What a program writes to standard error. It is a file, read after each step, which dates each line."""

    def __init__(self, sink: BinaryIO, source: BinaryIO, listener: Listener) -> None:
        self.sink, self._source, self._listener = sink, source, listener
        self.last_words = LastWords()
        self._begun, self._room = b"", MOST_PRINTED_MEGABYTES << 20

    @property
    def size(self) -> int:
        return os.fstat(self.sink.fileno()).st_size

    def hand_on(self, steps: int, *, to_the_end: bool = False) -> None:
        """Pass the new lines to the listener. Most steps print nothing, and cost one read."""
        chunks = [self._begun]
        while self._room > 0 and (chunk := self._source.read(min(self._room, _CHUNK_BYTES))):
            chunks.append(chunk)
            self._room -= len(chunk)
        if len(chunks) == 1 and not to_the_end:
            return
        *lines, self._begun = b"".join(chunks).split(b"\n")
        for line in [*lines, self._begun] if to_the_end and self._begun else lines:
            text = line[:LONGEST_LINE].decode(errors="replace").rstrip()
            self.last_words.add(text)
            self._listener.printed(steps, text)


@contextmanager
def _standard_error(listener: Listener) -> Iterator[_StandardError]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "stderr")
        with path.open("wb") as sink, path.open("rb", buffering=0) as source:
            yield _StandardError(sink, source, listener)


class _Conversation:
    """Passes a program's commands to the mouse, and the replies back, until the walk or the program is over.

    It has a thread of its own, which can be left behind: a read or a write on a pipe cannot be interrupted.
    """

    def __init__(self, process: Process, mouse: Mouse, log: Log, printed: _StandardError) -> None:
        self._process, self._mouse, self.log, self.printed = process, mouse, log, printed
        self._obeying, self._abandoned = threading.Lock(), False
        self._outcome: Future[None] = Future()
        threading.Thread(target=self._run, daemon=True).start()

    def is_over(self, seconds: float) -> bool:
        """Wait up to `seconds` for it to end. A fault of the walker's is raised here."""
        try:
            self._outcome.result(seconds)
        except TimeoutError:
            return False
        return True

    def abandon(self) -> None:
        """Once this returns, the log and the listener are left alone."""
        self._abandoned = True
        with self._obeying:
            pass

    def _run(self) -> None:
        try:
            self._converse()
        except Exception as error:
            self._outcome.set_exception(error)
        else:
            self._outcome.set_result(None)

    def _converse(self) -> None:
        process, mouse, log = self._process, self._mouse, self.log
        assert process.stdout and process.stdin
        with process.stdout as commands, process.stdin as replies:
            for number, line in enumerate(iter(partial(commands.readline, _LONGEST_COMMAND), b"")):
                if number == _COMMANDS_BEFORE_SHARING_A_CORE:
                    process.share_core_with_this_thread()
                with self._obeying:
                    if self._abandoned:
                        return
                    steps = len(log)
                    try:
                        reply = mouse.obey(line.decode("utf-8", "replace").strip())
                    except WalkerError:
                        process.kill()
                        raise
                    if len(log) > steps:
                        self.printed.hand_on(steps)
                if mouse.ending is not None:
                    process.kill()  # Or it would complain of the closed pipes.
                    return
                try:
                    if reply:
                        replies.write(f"{reply}\n".encode())
                except OSError:
                    pass  # A program need not wait for its replies.
            process.wait()
