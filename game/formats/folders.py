"""Which files in a folder are levels."""

import re
from pathlib import Path
from typing import Final

SUFFIXES: Final = (".txt", ".csv", ".tsv", ".png", ".lay", ".map", ".maz", ".maze", ".tmx", ".tmj")
_PAPERWORK: Final = ("readme", "license", "licence", "copying", "requirements", "cmakelists")


def level_files(folder: str | Path) -> list[Path]:
    """The level files directly inside `folder`, with `2` before `10`."""
    return sorted(filter(_is_level, Path(folder).iterdir()), key=_natural_order)


def level_files_below(folder: Path) -> list[Path]:
    """The level files in `folder`, then those in its subfolders. Links to folders are not followed."""
    inner = [
        path for path in folder.iterdir() if path.is_dir() and not path.is_symlink() and not path.name.startswith(".")
    ]
    return level_files(folder) + [
        file for path in sorted(inner, key=_natural_order) for file in level_files_below(path)
    ]


def _is_level(path: Path) -> bool:
    if path.name.startswith(".") or path.stem.lower() in _PAPERWORK:
        return False
    suffix = path.suffix.lower()
    try:
        return path.is_file() and (suffix in SUFFIXES or (suffix == ".json" and _holds_a_grid(path)))
    except OSError:
        return suffix in SUFFIXES  # Loading it will say what is wrong.


def _holds_a_grid(path: Path) -> bool:
    """Most JSON files are not levels; a Tiled map or an array of rows is."""
    with path.open("rb") as stream:
        return bool(re.search(rb'"layers"|\A\s*\[\s*\[', stream.read(4096)))


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
