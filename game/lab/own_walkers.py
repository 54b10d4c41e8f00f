"""Finding a walker by what the user typed. Only a command line or a caller may name a file of code."""

import os
import runpy
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Final

from game.errors import InputError
from game.maze.senses import OwnWalker, describe_delay, describe_failure
from game.maze.walkers import WALKERS, Walker, walker_name
from game.time_limit import OutOfTime, call_within, seconds_for_a_move

_MOVES_TO_LOAD: Final = 6
"""A file gets the time of so many moves, as it may import large libraries."""


class _Neighbours:
    """Like a script, a walker may import the modules beside it. Other walkers must not get them by the same name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._search_path = [str(folder)]
        self._modules: dict[str, ModuleType] = {}

    @contextmanager
    def at_hand(self) -> Iterator[None]:
        usual_path = sys.path[:]
        sys.path += self._search_path
        sys.modules.update(self._modules)
        known = len(sys.modules)
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not mix with the results.
                yield
        finally:
            if sys.path[len(usual_path) :] != self._search_path:  # It has added to the path.
                self._search_path = list(dict.fromkeys(entry for entry in sys.path if entry not in usual_path))
            newest = list(islice(reversed(sys.modules), max(len(sys.modules) - known, 0)))
            self._modules |= {name: sys.modules[name] for name in newest if self._is_neighbour(name)}
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.path[:] = usual_path

    def _is_neighbour(self, name: str) -> bool:
        """Libraries are shared, even if their virtual environment lies in the folder."""
        package = name.partition(".")[0]
        spec = getattr(sys.modules.get(package), "__spec__", None)
        if not spec or package == "game":
            return False
        homes = {Path(place).resolve().parent for place in spec.submodule_search_locations or [spec.origin or ""]}
        added = (Path(entry).resolve() for entry in self._search_path)
        own = {self._folder, *(folder for folder in added if folder.is_relative_to(self._folder))}
        return (spec.has_location or bool(spec.submodule_search_locations)) and not homes.isdisjoint(own)


@dataclass(frozen=True)
class _WalkerInFile(OwnWalker):
    path: Path
    defined_as: str
    neighbours: _Neighbours

    def running(self) -> AbstractContextManager[object]:
        return self.neighbours.at_hand()

    def __reduce__(self) -> tuple[Callable[[Path, str, str], OwnWalker], tuple[Path, str, str]]:
        """Another process reads the file for itself, once."""
        return _load_once, (self.path, self.defined_as, self.name)


def files_of(walkers: Iterable[Walker | None]) -> list[Path]:
    return [walker.path for walker in walkers if isinstance(walker, _WalkerInFile)]


def named_apart(walkers: Sequence[Walker]) -> list[Walker]:
    """Users' walkers that share a name are called `FILE.py:Name`, or else are numbered."""
    uses, seen = Counter(map(walker_name, walkers)), Counter[str]()
    named: list[Walker] = []
    for walker in walkers:
        if isinstance(walker, _WalkerInFile) and uses[walker.name] > 1:
            walker = replace(walker, name=f"{walker.path.as_posix()}:{walker.name}")
        elif isinstance(walker, OwnWalker) and uses[walker.name] > 1:
            seen[walker.name] += 1
            walker = replace(walker, name=f"{walker.name} #{seen[walker.name]}")
        named.append(walker)
    return named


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
    neighbours, seconds = _neighbours_in(path.resolve().parent), _MOVES_TO_LOAD * seconds_for_a_move()
    try:
        with neighbours.at_hand():
            names = call_within(seconds, partial(runpy.run_path, run_name="own_walker"), str(path))
    except OutOfTime as error:
        raise InputError(f"While it was loading, {path} {describe_delay(error, seconds, str(path))}") from None
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} could not be run: {describe_failure(error, str(path))}") from error
    source = names.get(name)
    if not callable(source):
        found = [each for each, value in names.items() if getattr(value, "__module__", "") == "own_walker"]
        raise InputError(f"{path} has no class or function {name}. It defines: {', '.join(found) or 'none'}.")
    if isinstance(source, type) and not hasattr(source, "move"):
        raise InputError(f"The class {name} in {path} needs a method move(self, senses).")
    return _WalkerInFile(name, source, path, name, neighbours)


_neighbours_in = cache(_Neighbours)


@cache
def _load_once(path: Path, defined_as: str, name: str) -> OwnWalker:
    return replace(load_walker(path, defined_as), name=name)
