"""Which files in a class's folder are walkers, and what to type for each."""

import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from game.system.installation import python_command
from game.user_code.finding import RUN

_HEAD_BYTES: Final = 1 << 20
_NOT_BUILT: Final = (".c", ".cc", ".cpp")


class Submission(NamedTuple):
    name: str
    walker: str | None
    """As for --walker. None if nothing in it can be run."""

    @classmethod
    def of_file(cls, path: Path) -> "Submission | None":
        """None unless it is plainly a walker."""
        walker = _walker_in(path, among_strangers=True)
        return cls(path.as_posix(), walker) if walker else None


def submissions_in(folder: Path, left_out: Callable[[Path], object]) -> Iterator[Submission]:
    """One for each Python file, Java file, program and subfolder. Other files go to `left_out`."""
    for path in _entries(folder):
        if path.is_dir():
            yield from _in_subfolder(path)
        elif submission := Submission.of_file(path):
            yield submission
        elif path.suffix.lower() == ".py":  # Loading it will say what is wrong.
            yield Submission(path.as_posix(), path.as_posix())
        elif path.suffix.lower() in _NOT_BUILT:
            if not any(_is_program(path.with_suffix(suffix)) for suffix in ("", ".exe")):
                yield Submission(path.as_posix(), None)
        else:
            left_out(path)


def _in_subfolder(folder: Path) -> list[Submission]:
    """One student's work, in which the files that hold no walker are helpers."""
    files = list(_files_below(folder))
    walkers = {path: walker for path in files if (walker := _walker_in(path))}
    walkers = walkers or {path: path.as_posix() for path in files if path.suffix.lower() == ".py"}
    if len(walkers) > 1:
        return [Submission(path.as_posix(), walker) for path, walker in walkers.items()]
    return [Submission(folder.as_posix(), next(iter(walkers.values()), None))]


def _files_below(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for path in _entries(folder):
            if not path.is_dir():
                yield path
            elif not path.is_symlink() and not (path / "pyvenv.cfg").exists():
                yield from _files_below(path)


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def _walker_in(path: Path, *, among_strangers: bool = False) -> str | None:
    suffix, name = path.suffix.lower(), path.as_posix()
    if suffix == ".py":
        code = _head(path)
        is_a_script = re.search(rb"__main__|(?m:^(main\(|while |for ))", code)
        if is_a_script and b"moveForward" in code and b"senses" not in code:
            return RUN + shlex.join(python_command(name, among_strangers=among_strangers))
        return name if re.search(rb"def +move *\(|(?m:^move *=)", code) else None
    if suffix == ".java" and re.search(rb"void\s+main\s*\(", code := _head(path)):
        built = [each for each in re.findall(r"class\s+(\w+)", code.decode("latin-1")) if _is_built(path, each)]
        return RUN + shlex.join(["java", *(["-cp", path.parent.as_posix(), built[0]] if built else [name])])
    return RUN + shlex.quote(name if "/" in name else f"./{name}") if _is_program(path) else None


def _is_built(source: Path, class_name: str) -> bool:
    """Whether a compiled class is surely this source's, and not a classmate's of the same name."""
    compiled = source.with_name(f"{class_name}.class")
    is_its_own = class_name.lower() == source.stem.lower()
    return is_its_own and compiled.is_file() and compiled.stat().st_mtime >= source.stat().st_mtime


def _is_program(path: Path) -> bool:
    if os.name == "nt":
        return path.suffix.lower() in (".exe", ".bat") and path.is_file()
    # Every file that has been on a memory stick is marked as executable, so its first bytes must agree.
    signatures = b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"
    return os.access(path, os.X_OK) and _head(path).startswith(signatures)


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(_HEAD_BYTES)
    return b""
