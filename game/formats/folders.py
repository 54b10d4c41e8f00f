"""Which files in a folder are levels."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Final

LEVEL_SUFFIXES: Final = (
    ".txt",
    ".csv",
    ".tsv",
    ".png",
    ".bmp",
    ".gif",
    ".jpg",
    ".jpeg",
    ".webp",
    ".svg",
    ".num",
    ".lay",
    ".map",
    ".maz",
    ".maze",
    ".tmx",
    ".tmj",
)
_PAPERWORK: Final = ("readme", "license", "licence", "copying", "requirements", "cmakelists")


def level_files(folder: str | Path) -> list[Path]:
    """The level files directly inside `folder`, with `2` before `10`."""
    return _levels_among(Path(folder).iterdir())


def level_files_below(folder: Path, report: Callable[[OSError], object]) -> Iterator[Path]:
    """The level files in `folder`, then those in its subfolders. Links to folders are not followed.

    A folder that cannot be listed goes to `report`, and does not stop the others.
    """
    for parent, inner, names in os.walk(folder, onerror=report):
        inner[:] = sorted(
            (name for name in inner if not name.startswith(".")), key=lambda name: _natural_order(Path(name))
        )
        yield from _levels_among(Path(parent, name) for name in names)


def _levels_among(paths: Iterable[Path]) -> list[Path]:
    return sorted(filter(_is_level, paths), key=_natural_order)


def _is_level(path: Path) -> bool:
    if path.name.startswith(".") or path.stem.lower() in _PAPERWORK:
        return False
    suffix = path.suffix.lower()
    try:
        return path.is_file() and (suffix in LEVEL_SUFFIXES or (suffix == ".json" and _holds_a_grid(path)))
    except OSError:
        return suffix in LEVEL_SUFFIXES  # Loading it will say what is wrong.


def _holds_a_grid(path: Path) -> bool:
    """Most JSON files are not levels; a Tiled map or an array of rows is."""
    with path.open("rb") as stream:
        return bool(re.search(rb'"layers"|\A\s*\[\s*\[|"(?:maze|grid)"\s*:\s*\[', stream.read(4096)))


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
