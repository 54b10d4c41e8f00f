"""Finding a walker by what the user typed. Only a command line or a caller may name a file of code."""

import os
import runpy
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from game.errors import InputError
from game.maze.senses import OwnWalker, describe_failure
from game.maze.walkers import WALKERS, Walker


@dataclass(frozen=True)
class _WalkerInFile(OwnWalker):
    path: Path

    def running(self) -> AbstractContextManager[object]:
        """What it prints, or has other modules print, must not mix with the results."""
        return redirect_stdout(sys.stderr)

    def __reduce__(self) -> tuple[Callable[[Path, str], OwnWalker], tuple[Path, str]]:
        """Another process reads the file for itself, once."""
        return _load_once, (self.path, self.name)


def find_walker(text: str) -> Walker:
    """A built-in walker by name, or a user's as `FILE.py:Name`."""
    if text in WALKERS:
        return text
    file, _, name = text.rpartition(":")
    if file and name.isidentifier():
        return load_walker(Path(os.path.expanduser(file)), name)  # noqa: PTH111 (a Path raises on an unknown user)
    if text.endswith((".py", ".py:")):
        raise InputError(f"Say which class or function in the file is the walker: {text.rstrip(':')}:Name.")
    raise InputError(f"There is no walker called {text!r}. Choose from {', '.join(WALKERS)}, or give FILE.py:Name.")


def load_walker(path: Path, name: str) -> OwnWalker:
    """Run a Python file, and take the class or function `name` from it."""
    if not path.is_file():
        raise InputError(f"There is no file {path}. Give a walker of your own as FILE.py:Name.")
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # Like a script, it may import its neighbours.
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(str(path), run_name="own_walker")
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} could not be run: {describe_failure(error, str(path))}") from error
    source = names.get(name)
    if not callable(source):
        found = [each for each, value in names.items() if getattr(value, "__module__", "") == "own_walker"]
        raise InputError(f"{path} has no class or function {name}. It defines: {', '.join(found) or 'none'}.")
    if isinstance(source, type) and not hasattr(source, "move"):
        raise InputError(f"The class {name} in {path} needs a method move(self, senses).")
    return _WalkerInFile(name, source, path)


@cache
def _load_once(path: Path, name: str) -> OwnWalker:
    return load_walker(path, name)
