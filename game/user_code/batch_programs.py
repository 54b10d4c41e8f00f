"""Running a program that is given all its input at once, such as a compiler or an answer to the trail exercise."""

import math
import os
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import IO, BinaryIO, NamedTuple, cast

from game.maze.walkers.user_walker import WalkerError
from game.user_code.processes import Processes
from game.user_code.supervision import (
    MOST_PRINTED_MEGABYTES,
    POLL_SECONDS,
    LastWords,
    Stopwatch,
    printed_too_much,
)


class Ended(NamedTuple):
    output: str
    errors: str
    fault: WalkerError | None


def run_to_end(
    name: str, words: Sequence[str], given: bytes, folder: Path, seconds: float, processes: Processes
) -> Ended:
    """Run it in `folder`, with `given` on standard input, for up to `seconds` of processor time."""
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        source.write(given)
        source.seek(0)
        fault: WalkerError | None = None
        files = cast(BinaryIO, source), cast(BinaryIO, output)
        with processes.started(name, words, cast(BinaryIO, errors), files, folder) as process:
            # `Popen.wait` with a timeout sleeps between looks, and would notice the end of a short run late.
            waiter = threading.Thread(target=process.wait, daemon=True)
            waiter.start()
            stopwatch = Stopwatch(name, process.pid, math.inf, seconds)
            while not fault and waiter.is_alive():
                waiter.join(POLL_SECONDS)
                if _size(output) + _size(errors) > MOST_PRINTED_MEGABYTES << 20:
                    fault = printed_too_much(name)
                elif waiter.is_alive():
                    fault = stopwatch.look(0)
        printed, complaints = _text(output), _text(errors)
    if process.returncode and not fault:
        last_words = LastWords()
        for line in complaints.splitlines():
            last_words.add(line)
        fault = last_words.fault(name, process.returncode)
    return Ended(printed, complaints, fault)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MOST_PRINTED_MEGABYTES << 20).decode(errors="replace")
