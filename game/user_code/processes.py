"""Starting a user's program, and ending it with whatever it has started, alike on every system."""

import os
import subprocess
import sys
from typing import BinaryIO

from game.system.child_processes import program_environment
from game.system.installation import without_bundled_libraries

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
        """Windows calls it a job. It takes in only what the leader starts from now on."""

        def __init__(self, leader: int) -> None:
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            weakref.finalize(self, _kernel.CloseHandle, self._job)
            process = HANDLE(_kernel.OpenProcess(_MAY_JOIN_A_JOB, False, leader))
            _kernel.AssignProcessToJobObject(self._job, process)  # This fails if it has ended already.
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)

    def _pipe() -> tuple[int, int]:
        """As large as elsewhere. The usual 4 KB would soon stall a program that never reads its replies."""
        reader, writer = _winapi.CreatePipe(None, _PIPE_BYTES)
        return msvcrt.open_osfhandle(reader, os.O_RDONLY), msvcrt.open_osfhandle(writer, os.O_WRONLY)

else:
    import signal
    from contextlib import suppress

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
    """A running program, with pipes for its input and output."""

    def __init__(self, words: tuple[str, ...], errors: BinaryIO, tag: str) -> None:
        self.tag = tag
        reader, writer = _pipe()
        try:
            with without_bundled_libraries():
                super().__init__(
                    words,
                    stdin=reader,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    env=program_environment(tag),
                    start_new_session=True,
                    creationflags=_CREATION_FLAGS,
                )
        except BaseException:
            os.close(writer)
            raise
        finally:
            os.close(reader)
        self.stdin = os.fdopen(writer, "wb", buffering=0)
        self._group = ProcessGroup(self.pid)

    def kill(self) -> None:
        self._group.kill()
        super().kill()
