"""Starting a user's program, and ending it with whatever it has started, alike on every system."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Final

from game.errors import reason_for
from game.language import tr
from game.maze.walkers.user_walker import WalkerError
from game.system.child_processes import kill_tagged, new_tag, program_environment
from game.system.installation import without_bundled_libraries

NAMES_OF_PYTHON: Final = "python", "python3", "py"
C_COMPILERS: Final = "cc", "gcc", "clang"
CPP_COMPILERS: Final = "c++", "g++", "clang++"
_TOOLS: Final = *NAMES_OF_PYTHON, *C_COMPILERS, *CPP_COMPILERS, "java", "javac"

if sys.platform == "win32":
    import _winapi
    import ctypes
    import msvcrt
    import weakref
    from ctypes.wintypes import HANDLE

    _CREATION_FLAGS = subprocess.CREATE_NO_WINDOW  # Or a console would open over the game.
    _PIPE_BYTES = 1 << 16
    _MAY_JOIN_A_JOB = 0x0101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE.
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE

    class ProcessGroup:
        """A Windows job object. It holds the leader, and the processes that the leader starts from now on."""

        def __init__(self, leader: int) -> None:
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            weakref.finalize(self, _kernel.CloseHandle, self._job)
            process = HANDLE(_kernel.OpenProcess(_MAY_JOIN_A_JOB, False, leader))
            _kernel.AssignProcessToJobObject(self._job, process)  # This fails if it has ended already.
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)

    def _pipe() -> tuple[int, int]:
        """As large as on other systems. The usual 4 KB would soon stall a program that never reads its replies."""
        reader, writer = _winapi.CreatePipe(None, _PIPE_BYTES)
        return msvcrt.open_osfhandle(reader, os.O_RDONLY), msvcrt.open_osfhandle(writer, os.O_WRONLY)

else:
    import signal

    _CREATION_FLAGS = 0
    _pipe = os.pipe

    class ProcessGroup:
        """The leader must begin a session of its own."""

        def __init__(self, leader: int) -> None:
            self._leader = leader

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader, signal.SIGKILL)


class Process(subprocess.Popen[bytes]):
    """A running program. Its input and output are pipes, unless `files` gives a file for each."""

    def __init__(
        self,
        words: Sequence[str],
        errors: BinaryIO,
        tag: str,
        files: tuple[BinaryIO, BinaryIO] | None = None,
        folder: Path | None = None,
    ) -> None:
        self.tag = tag
        with ExitStack() as far_end, ExitStack() as near_end:
            if files:
                given, printed, replies = *files, None
            else:
                reader, writer = _pipe()
                given, printed = far_end.enter_context(os.fdopen(reader, "rb")), None
                replies = near_end.enter_context(os.fdopen(writer, "wb", buffering=0))
            with without_bundled_libraries():
                super().__init__(
                    words,
                    stdin=given,
                    stdout=printed or subprocess.PIPE,
                    stderr=errors,
                    cwd=folder,
                    env={"PYTHONIOENCODING": "utf-8"} | program_environment(tag),
                    start_new_session=True,
                    creationflags=_CREATION_FLAGS,
                )
            near_end.pop_all()  # The program has started, so its input stays open.
        self.stdin = replies
        self._group = ProcessGroup(self.pid)

    def kill(self) -> None:
        self._group.kill()
        super().kill()

    def share_core_with_this_thread(self) -> None:
        """For a long exchange, in which each side waits for the other. Waking an idle core costs more than a reply."""
        if sys.platform == "linux":
            import psutil  # Slow to import, and few runs start a user's program.

            with suppress(OSError, psutil.Error):  # It may have just ended.
                core = {psutil.Process(self.pid).cpu_num()}
                os.sched_setaffinity(self.pid, core)
                os.sched_setaffinity(threading.get_native_id(), core)


class Processes:
    """The programs that are running for one walker. Any thread may end them all."""

    def __init__(self, tag: str = "") -> None:
        self._tag = tag or new_tag()
        self._running: set[Process] = set()

    def __reduce__(self) -> tuple[type["Processes"], tuple[str]]:
        """A copy in a worker process shares the tag, so that `close` here ends its programs too."""
        return Processes, (self._tag,)

    @contextmanager
    def started(
        self,
        name: str,
        words: Sequence[str],
        errors: BinaryIO,
        files: tuple[BinaryIO, BinaryIO] | None = None,
        folder: Path | None = None,
    ) -> Iterator[Process]:
        try:
            process = Process(words, errors, self._tag + new_tag(), files, folder)
        except OSError as error:
            raise WalkerError(
                tr("The walker {name} could not be started: {reason}.", name=name, reason=reason_for(error))
            ) from None
        self._running.add(process)
        try:
            yield process
        finally:
            process.kill()
            process.wait()
            self._running.discard(process)

    def end_running(self) -> None:
        for process in self._running.copy():
            process.kill()

    def close(self) -> None:
        """Also end what they started and left behind."""
        self.end_running()
        kill_tagged(self._tag)


def find_program(word: str) -> str | None:
    """As `run:mouse` is a common slip for `run:./mouse`, the current folder is tried last, but not for a tool.

    `shutil.which` is given whole paths, since on Windows it would look in the current folder first.
    """
    on_path = [] if os.path.dirname(word) else [*filter(os.path.isabs, os.get_exec_path())]  # noqa: PTH120
    folders = on_path if word in _TOOLS else [*on_path, os.curdir]
    suffixes = [*filter(None, os.environ.get("PATHEXT", "").split(os.pathsep)), ""] if os.name == "nt" else [""]
    paths = (os.path.join(folder, word + suffix) for folder in folders for suffix in suffixes)  # noqa: PTH118
    return next(filter(None, map(shutil.which, paths)), None)
