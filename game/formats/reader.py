"""From a file to a level."""

from pathlib import Path

import numpy as np
import webencodings

from game.formats.header import read_header
from game.formats.source import MAX_BYTES, LevelError, ReadOptions, check_size
from game.formats.writers import SYMBOLS
from game.maze.grid import EXIT, FLOOR, WALL, Maze
from game.maze.level import Level

_DEFAULTS = ReadOptions()


def load(path: str | Path, options: ReadOptions = _DEFAULTS) -> Level:
    try:
        with Path(path).open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        refusal = LevelError(error.strerror or str(error), "Check the file's name.")
        refusal.file = str(path)
        raise refusal from None
    return parse(data, str(path), options)


def parse(data: bytes, name: str, options: ReadOptions = _DEFAULTS) -> Level:
    try:
        return _parse(data, options)
    except LevelError as error:
        error.file = name
        raise


def is_native(data: bytes) -> bool:
    try:
        return not _parse(data, _DEFAULTS).notes and b". " not in data.split(b"\n\n")[-1]
    except LevelError:
        return False


def _parse(data: bytes, options: ReadOptions) -> Level:
    try:
        lines = webencodings.decode(data, options.encoding or "utf-8", errors="strict")[0].splitlines()
    except (UnicodeDecodeError, LookupError):
        raise LevelError("this is not UTF-8 text", "Name its encoding with --encoding.") from None
    notes: list[str] = []
    header = read_header(lines, notes)
    header.pop("format", None)
    rows = {number: line.rstrip() for number, line in enumerate(lines, 1) if line.strip()}
    if not rows:
        raise LevelError("there is no maze in this file", "Draw one with # for walls and . for floor.")
    step = 1 if any(row[1::2].strip() for row in rows.values()) else 2
    cols = max(len(row[::step]) for row in rows.values())
    check_size(len(rows), cols)
    legend = {symbol: tile for tile, symbol in SYMBOLS.items()} | {" ": FLOOR, "S": FLOOR}
    tiles = np.zeros((len(rows), cols), np.uint8)
    start = options.start
    for row, (number, line) in enumerate(rows.items()):
        for col, char in enumerate(line[::step]):
            if char not in legend:
                raise LevelError(f"unknown symbol {char!r}", "Use # . S E * ~ k.", number, col * step + 1, line)
            tiles[row, col] = legend[char]
            if char == "S":
                start = start or (row, col)
    spaces = [(int(row), int(col)) for col, row in np.argwhere(tiles.T != WALL)]
    doors = [(row, col) for row, col in spaces if row in (0, len(rows) - 1) or col in (0, cols - 1)] or spaces
    if len(spaces) < 2:
        raise LevelError("the maze has no room for a start and an exit", "Open two tiles.")
    start = start or doors[0]
    if EXIT not in tiles:
        tiles[doors[-1]] = EXIT
    return Level(Maze(tiles, start), **header, notes=tuple(notes))
