"""Which files in a folder are levels."""

import re
from pathlib import Path
from typing import Final

SUFFIXES: Final = (".txt", ".csv", ".tsv", ".png", ".lay", ".map", ".maz", ".maze", ".tmx", ".tmj")


def level_files(folder: str | Path) -> list[Path]:
    """The level files directly inside `folder`, with `2` before `10`."""
    return sorted(filter(_is_level, Path(folder).iterdir()), key=natural_order)


def _is_level(path: Path) -> bool:
    return not path.name.startswith(".") and path.suffix.lower() in SUFFIXES and path.is_file()


def natural_order(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name
