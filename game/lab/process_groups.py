"""A process and whatever it starts, so that they can be ended together."""

import sys

if sys.platform == "win32":
    import ctypes
    import weakref
    from ctypes.wintypes import HANDLE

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

else:
    import os
    import signal
    from contextlib import suppress

    class ProcessGroup:
        """The leader must begin a session of its own."""

        def __init__(self, leader: int) -> None:
            self._leader = leader

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader, signal.SIGKILL)
