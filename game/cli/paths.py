"""The files and folders that a command line names."""

import glob
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from game.errors import InputError
from game.language import tr

SHELL_EXPANDS = os.name != "nt"

force_option = click.option("--force", is_flag=True, help="Replace a file even if something in it would be lost.")


def _expanded(name: str) -> list[str]:
    """On Windows, `~`, variables and wildcards are left to the program. Click would expand more than the paths."""
    if SHELL_EXPANDS or os.path.lexists(name):
        return [name]
    name = os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111 (a Path raises on an unknown user)
    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207 (a Path takes no absolute pattern)


class _Named(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        # An empty name is usually a script's unset variable, and must not mean no name or the current folder.
        if value == "":
            self.fail(tr("the name is empty. Give a path."), param, ctx)
        if isinstance(value, str) and param and param.nargs == 1:
            first, *others = _expanded(value)
            if others:
                self.fail(
                    tr("{value} stands for {count} files. Name one.", value=value, count=len(others) + 1), param, ctx
                )
            value = first
        return super().convert(value, param, ctx)


LEVEL = _Named(readable=False)
"""A level file, a folder of them or `-`, as it was typed."""
FILE = _Named(dir_okay=False, readable=False, path_type=Path)
FOLDER = _Named(file_okay=False, readable=False, path_type=Path)
FILE_OR_FOLDER = _Named(readable=False, path_type=Path)


def paths_argument(name: str, **settings: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A click argument that takes any number of paths, with wildcards expanded on Windows."""

    def expand(_context: click.Context, _argument: click.Parameter, typed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(path for pattern in typed for path in _expanded(pattern))

    return click.argument(name, nargs=-1, callback=expand, **settings)


def levels_in(path: str, report: Callable[[OSError], object]) -> list[str]:
    """The levels in a folder or a zip, or else the path itself. A subfolder that cannot be listed goes to `report`."""
    from game.storage.packs import holds_levels, levels_below

    if not holds_levels(Path(path)):
        return [path]
    if not (files := list(map(str, levels_below(Path(path), report)))):
        raise InputError(tr("{folder} holds no level files. To use a file of an unusual kind, name it.", folder=path))
    return files


def refuse_overlap(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None]) -> None:
    """Not even --force lets a command write over what it reads, or write one file twice."""
    from game.storage.files.zips import zip_holding

    taken = {_identity(zip_holding(Path(path)) or path) for path in inputs if path}
    for path in filter(None, outputs):
        if _identity(path) in taken:
            raise InputError(tr("{path}: this command already uses that file. Choose another name.", path=path))
        taken.add(_identity(path))


def _identity(path: str | Path) -> object:
    """A value that is the same for every path to one file."""
    try:
        status = Path(path).stat()
    except OSError:
        # Unlike `Path.resolve`, `realpath` does not raise on a loop of links.
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino or os.path.realpath(path)
