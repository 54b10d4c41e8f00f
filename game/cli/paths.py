"""The files and folders that a command line names."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from game.errors import InputError


class _Named(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # Usually a script's unset variable. It must not pass for no name, or for the current folder.
            self.fail("the name is empty. Give a path.", param, ctx)
        return super().convert(value, param, ctx)


LEVEL = _Named(readable=False)
"""A level file, a folder of them or `-`, as it was typed."""
FILE = _Named(dir_okay=False, readable=False, path_type=Path)
FOLDER = _Named(file_okay=False, readable=False, path_type=Path)


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None]) -> None:
    """Before the work, so that none is done in vain and no input is overwritten."""
    # Unlike `Path.resolve`, `realpath` does not raise on a loop of links.
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        target = os.path.realpath(path)
        if not Path(target).parent.is_dir():
            raise InputError(f"{path}: there is no such folder to save in. Make it, or choose another.")
        if target in taken:
            raise InputError(f"{path}: this command already uses that file. Choose another name.")
        taken.add(target)
