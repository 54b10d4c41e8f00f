"""A pack is the levels of a folder or a zip: first those that its `pack.order` names, and then the rest by name."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Final
from unicodedata import normalize

import webencodings

from game.errors import InputError
from game.formats import ReadOptions, level_files, to_text
from game.formats.folders import level_files_below
from game.language import tr
from game.maze.level import Level
from game.storage.files.atomic_write import replacing, write_bytes
from game.storage.files.capped_read import read_at_most
from game.storage.files.overwrite_rule import is_output
from game.storage.files.safe_names import file_name, free_name
from game.storage.files.zips import MOST_FILES, MOST_MEGABYTES, on_disk, zip_holding
from game.storage.saves.file_answers import LevelSource, Readings

ORDER_FILE: Final = "pack.order"


def is_pack(folder: Path) -> bool:
    """Whether the folder is in a zip or has an order file. Any other folder can still be played as a pack."""
    return bool(zip_holding(folder)) or (folder / ORDER_FILE).is_file()


def holds_levels(path: Path) -> bool:
    """Whether the path is a folder, a zip or a folder in a zip."""
    return on_disk(path).is_dir()


def levels_below(pack: Path, report: Callable[[OSError], object]) -> list[Path]:
    """The levels in a pack and its subfolders, leaving out tables and pictures that a command wrote."""
    folder = on_disk(pack)
    return [pack / file.relative_to(folder) for file in level_files_below(folder, report) if not is_output(file)]


def levels_to_play(pack: Path) -> list[Path]:
    """A folder's own levels. A zip, or a folder with none, goes on through its subfolders, each in its own order."""
    own = pack_levels(pack)
    if own and not zip_holding(pack):
        return own
    folders = dict.fromkeys(level.parent for level in levels_below(pack, lambda unlisted: None))
    return [level for folder in folders for level in pack_levels(folder)]


def pack_levels(pack: Path) -> list[Path]:
    folder = on_disk(pack)
    levels = [pack / path.name for path in level_files(folder)]
    if not (folder / ORDER_FILE).is_file():
        return levels
    text, _ = webencodings.decode(read_at_most(folder / ORDER_FILE, 1, tr("a pack's order")), "utf-8")
    places = {_plain(line): place for place, line in reversed(list(enumerate(text.splitlines())))}
    return sorted(levels, key=lambda path: places.get(_plain(path.name), len(text)))


def write_order(folder: Path, levels: Sequence[Path]) -> None:
    write_bytes(folder / ORDER_FILE, "".join(f"{path.name}\n" for path in levels).encode(errors="replace"))


def move_level(level: Path, by: int) -> None:
    levels = pack_levels(level.parent)
    if level in levels:
        place = levels.index(level)
        levels.insert(max(0, place + by), levels.pop(place))
        write_order(level.parent, levels)


def add_level(level: Path, folder: Path, readings: Readings) -> None:
    """Copy a level to the end of the pack in `folder`, which is made if need be."""
    copies = _native_copies(level, readings)
    folder.mkdir(parents=True, exist_ok=True)
    levels = pack_levels(folder)
    for data in copies:
        levels.append(folder / free_name(folder, level.stem))
        write_bytes(levels[-1], data)
    write_order(folder, levels)


def write_zip(folder: Path, into: Path, readings: Readings) -> Path:
    """Zip a pack under an unused name in `into`. The levels are numbered, so the zip needs no order file."""
    from zipfile import ZIP_DEFLATED, ZipFile

    files: dict[str, bytes] = {}
    room = (MOST_MEGABYTES - 1) << 20  # One megabyte is left for the zip's own listing.
    for level in pack_levels(folder):
        for data in _native_copies(level, readings):
            files[f"{len(files) + 1}-{file_name(level.stem)}"] = data
            if (room := room - len(data)) < 0 or len(files) >= MOST_FILES:
                raise InputError(
                    tr(
                        "A zip may hold {most_files} files and {most_megabytes} MB. Split the pack.",
                        most_files=f"{MOST_FILES:,}",
                        most_megabytes=MOST_MEGABYTES,
                    )
                )
    into.mkdir(parents=True, exist_ok=True)
    path = into / free_name(into, folder.name, ".zip")
    with replacing(path) as stream, ZipFile(stream, "w", ZIP_DEFLATED) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return path


def mazes_of(source: LevelSource, readings: Readings) -> Iterator[Level]:
    """Every level that a file adds to a pack."""
    yield source.load(readings)
    for options in source.siblings():
        yield LevelSource(source.path, options).load(readings)


def _native_copies(level: Path, readings: Readings) -> list[bytes]:
    """Each of a file's mazes as native text, which needs no tileset or guess, so that a friend gets the same maze."""
    return [to_text(each).encode() for each in mazes_of(LevelSource(level, ReadOptions()), readings)]


def _plain(name: str) -> str:
    return normalize("NFC", name.strip()).casefold()
