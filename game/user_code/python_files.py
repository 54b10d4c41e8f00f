"""Taking a walker from a Python file, and running it in this process."""

import io
import runpy
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, Final, cast

from game.language import tr
from game.maze.walkers.prints_and_marks import LONGEST_LINE
from game.maze.walkers.user_walker import Attempt, Log, OwnWalker, WalkerError
from game.user_code.python_walker import PythonWalker, describe_failure, last_line
from game.user_code.time_limit import OutOfTime, TooSlowError, call_within, seconds_for_a_move

_MOVES_TO_LOAD: Final = 6
"""Loading a file may take as long as this many moves, because it may import large libraries."""
_MODULE: Final = "own_walker"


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
        """Whether a module is the walker's own. A library is not, even if its virtual environment is in the folder."""
        package = name.partition(".")[0]
        spec = getattr(sys.modules.get(package), "__spec__", None)
        if not spec or package == "game":
            return False
        homes = {Path(place).resolve().parent for place in spec.submodule_search_locations or [spec.origin or ""]}
        added = (Path(entry).resolve() for entry in self._search_path)
        own = {self._folder, *(folder for folder in added if folder.is_relative_to(self._folder))}
        return (spec.has_location or bool(spec.submodule_search_locations)) and not homes.isdisjoint(own)


class _Lines(io.RawIOBase):
    """A stream that hands on each line that is written to it."""

    def __init__(self, take: Callable[[str], None]) -> None:
        self._take, self._begun = take, b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        *lines, self._begun = (self._begun[: 4 * LONGEST_LINE] + data).split(b"\n")
        for line in lines:
            self._take(line.decode(errors="replace"))
        return len(data)

    def end_line(self) -> None:
        if self._begun:
            self.write(b"\n")


@contextmanager
def printing_to(take: Callable[[str], None]) -> Iterator[None]:
    """Pass each printed line to `take`. The stream is not closed afterwards, because a logger may still hold it."""
    lines = _Lines(take)
    stream = io.TextIOWrapper(cast(BinaryIO, lines), "utf-8", "backslashreplace", "\n", write_through=True)
    try:
        with redirect_stdout(stream), redirect_stderr(stream):
            yield
    finally:
        lines.end_line()


@dataclass(frozen=True)
class WalkerInFile(PythonWalker):
    path: Path
    defined_as: str
    neighbours: _Neighbours

    def files(self) -> list[Path]:
        return [self.path]

    def run(self, attempt: Attempt, log: Log) -> int:
        with self.neighbours.at_hand():
            if not (listener := attempt.listener):
                return super().run(attempt, log)
            with printing_to(lambda line: listener.printed(len(log), line)):
                return super().run(attempt, log)

    def __reduce__(self) -> tuple[Callable[[Path, str, str], OwnWalker], tuple[Path, str, str]]:
        """Another process reads the file for itself, once."""
        return load_once, (self.path, self.defined_as, self.name)


def seconds_to_load() -> float:
    return _MOVES_TO_LOAD * seconds_for_a_move()


def load_walker(path: Path, name: str | None, seconds: float | None = None) -> WalkerInFile:
    """Run a Python file, and take the class or function `name` from it, or else its one walker."""
    if not path.is_file():
        raise WalkerError(
            tr("There is no file {path}. Give a walker of your own as FILE.py or FILE.py:Name.", path=path)
        )
    neighbours, seconds = _neighbours_in(path.resolve().parent), seconds or seconds_to_load()
    try:
        with neighbours.at_hand():
            names = call_within(seconds, partial(runpy.run_path, run_name=_MODULE), str(path))
    except OutOfTime as error:
        raise TooSlowError(str(path), seconds, last_line(error, str(path))) from None
    except (Exception, SystemExit) as error:
        raise WalkerError(
            tr(
                "{path} could not be run: {failure}",
                path=path,
                failure=describe_failure(error, str(path)),
            )
        ) from error
    defined = {each: value for each, value in names.items() if getattr(value, "__module__", "") == _MODULE}
    defined_as = name or ("move" if callable(names.get("move")) else _only_class(path, defined))
    source = names.get(defined_as)
    if not callable(source):
        raise WalkerError(
            tr(
                "{path} has no class or function {name}. It defines: {names}.",
                path=path,
                name=name,
                names=", ".join(defined) or "-",
            )
        )
    if isinstance(source, type) and not hasattr(source, "move"):
        raise WalkerError(tr("The class {name} in {path} needs a method move(self, senses).", name=name, path=path))
    return WalkerInFile(
        name or (path.stem if defined_as == "move" else defined_as), source, path, defined_as, neighbours
    )


def _only_class(path: Path, defined: dict[str, Any]) -> str:
    classes = {value: name for name, value in defined.items() if isinstance(value, type) and hasattr(value, "move")}
    if not classes:
        raise WalkerError(
            tr(
                "{path} has no function move(senses), and no class with that method. Name its walker as "
                "{path}:Name, or run a program for mms as 'run:python {path}'.",
                path=path,
            )
        )
    if len(classes) > 1:
        raise WalkerError(
            tr(
                "{path} has several walkers: {names}. Choose one as {path}:Name.",
                path=path,
                names=", ".join(classes.values()),
            )
        )
    return next(iter(classes.values()))


_neighbours_in = cache(_Neighbours)


@cache
def load_once(path: Path, defined_as: str, name: str) -> OwnWalker:
    return replace(load_walker(path, defined_as), name=name)
