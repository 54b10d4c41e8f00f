"""Finding a walker by what the user typed. Only a command line or a caller may name a file of code."""

import math
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from game.errors import InputError
from game.language import tr
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.user_walker import OwnWalker
from game.maze.walkers.walking import AnyWalker, Walker, walker_name
from game.user_code.python_files import WalkerInFile, load_walker
from game.user_code.python_in_a_process import WalkerInProcess
from game.user_code.python_walker import as_walker
from game.user_code.source_files import COMPILED_SUFFIXES
from game.user_code.time_limit import seconds_for_a_move

RUN: Final = "run:"


def find_walker(wanted: AnyWalker, *, apart: bool = False) -> Walker:
    """A built-in walker's name, `FILE.py`, `FILE.py:Name`, `run:COMMAND`, a source file, or a function or class.

    A file that is kept `apart` runs in a process of its own, unless the time limit is off, as for a debugger.
    """
    if not isinstance(wanted, str) or wanted in WALKERS:
        return as_walker(wanted)
    if wanted.startswith(RUN):
        from game.user_code.mms_program import Program  # Few runs need processes, which are slow to import.

        return Program.of(wanted, wanted.removeprefix(RUN))
    if wanted.lower().endswith(COMPILED_SUFFIXES):
        from game.user_code.mms_program import Program

        return Program.built_from(wanted, Path(os.path.expanduser(wanted)))  # noqa: PTH111 (as in `file_and_name`)
    path, name = file_and_name(wanted)
    if apart and seconds_for_a_move() < math.inf:
        return WalkerInProcess.of(path, name)
    return load_walker(path, name)


def file_and_name(text: str) -> tuple[Path, str | None]:
    file, _, name = text.rpartition(":")
    if text.lower().endswith((".py", ".py:")):
        file, name = text.rstrip(":"), ""
    elif not (file and name.isidentifier()):
        raise InputError(
            tr(
                "There is no walker called {text}. Choose from {names}, or give FILE.py, FILE.py:Name or run:COMMAND.",
                text=repr(text),
                names=", ".join(WALKERS),
            )
        )
    return Path(os.path.expanduser(file)), name or None  # noqa: PTH111 (a Path raises on an unknown user)


def files_of(walkers: Iterable[Walker | None]) -> list[Path]:
    return [file for walker in walkers if isinstance(walker, OwnWalker) for file in walker.files()]


def named_apart(walkers: Sequence[Walker]) -> list[Walker]:
    """Users' walkers that share a name are called `FILE.py:Name`, or else are numbered."""
    uses, seen = Counter(map(walker_name, walkers)), Counter[str]()
    named: list[Walker] = []
    for walker in walkers:
        if isinstance(walker, WalkerInFile | WalkerInProcess) and uses[walker.name] > 1:
            walker = replace(walker, name=f"{walker.path.as_posix()}:{walker.defined_as}")
        elif isinstance(walker, OwnWalker) and uses[walker.name] > 1:
            seen[walker.name] += 1
            walker = replace(walker, name=f"{walker.name} #{seen[walker.name]}")
        named.append(walker)
    return named
