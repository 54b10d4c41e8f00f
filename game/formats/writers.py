"""Levels as native text, CSV and PNG."""

from typing import Final

import numpy as np

from game.errors import InputError
from game.formats.header import format_of, header_lines
from game.language import tr
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import EXIT, TILE_KINDS, TO_SYMBOLS, WALL

WRITTEN_SUFFIXES: Final = (".txt", ".csv", ".png")


def to_text(level: Level) -> str:
    """The level in the native format, which holds all of it."""
    header = [*_declaration(level.maze, format_of(level)), *header_lines(level)]
    grid = _grid_text(level.maze)
    return "\n".join([*header, "", grid]) if header else grid


def encode(level: Level, suffix: str) -> bytes:
    """The bytes of a `.txt`, `.csv` or `.png` file."""
    match suffix.lower():
        case ".txt":
            return to_text(level).encode()
        case ".csv":
            rows = [
                *_declaration(level.maze, format_of(Level(level.maze))),
                *map(",".join, _grid_text(level.maze).split()),
            ]
            return "\n".join([*rows, ""]).encode()
        case ".png":
            from game.formats.picture.own_pictures import write_picture

            return write_picture(level.maze)
    raise InputError(
        tr(
            "cannot write a {suffix} file. End the name in one of {names}.",
            suffix=repr(suffix),
            names=", ".join(WRITTEN_SUFFIXES),
        )
    )


def left_out(level: Level, suffix: str) -> list[str]:
    """The parts of `level` that `encode` cannot put in this kind of file."""
    lost = [] if suffix.lower() == ".txt" else [line.partition(":")[0] for line in header_lines(level)]
    if suffix.lower() == ".png":
        lost += [kind.label.lower() for tile, kind in enumerate(TILE_KINDS) if tile > EXIT and tile in level.maze.cells]
    return lost


def _declaration(maze: Maze, version: int) -> list[str]:
    """The `format` line, if one is needed. Without it, a maze with no # would have its walls guessed."""
    return [] if version == 1 and WALL in maze.tiles else [f"format: {version}"]


def _grid_text(maze: Maze) -> str:
    chars = np.full((maze.rows, maze.cols + 1), ord("\n"), np.uint8)
    chars[:, :-1] = np.frombuffer(maze.tiles.tobytes().translate(TO_SYMBOLS), np.uint8).reshape(maze.tiles.shape)
    chars[maze.start] = ord("S")
    return chars.tobytes().decode()
