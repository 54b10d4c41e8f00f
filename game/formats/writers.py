"""Levels as native text, CSV and PNG."""

import io
from typing import Final

import numpy as np

from game.errors import InputError
from game.formats.header import FORMAT, header_lines
from game.maze.grid import EXIT, FLOOR, GEM, KEY, MUD, WALL, Maze
from game.maze.level import Level

SYMBOLS: Final = {FLOOR: ".", WALL: "#", EXIT: "E", GEM: "*", MUD: "~", KEY: "k"}


def _grid_text(maze: Maze) -> str:
    symbols = np.array([ord(SYMBOLS[tile]) for tile in range(len(SYMBOLS))], np.uint8)
    chars = np.full((maze.rows, maze.cols + 1), ord("\n"), np.uint8)
    chars[:, :-1] = symbols[maze.tiles]
    chars[maze.start] = ord("S")
    return chars.tobytes().decode()


def to_text(level: Level) -> str:
    """The level in the native format, which holds all of it."""
    header, grid = header_lines(level), _grid_text(level.maze)
    if "#" not in grid:
        header.insert(0, f"format: {FORMAT}")  # Or a reader would look for the wall among the other symbols.
    return "\n".join([*header, "", grid]) if header else grid


def encode(level: Level, suffix: str) -> bytes:
    """The bytes of a `.txt`, `.csv` or `.png` file."""
    match suffix.lower():
        case ".txt":
            return to_text(level).encode()
        case ".csv":
            return "".join(",".join(row) + "\n" for row in _grid_text(level.maze).split()).encode()
        case ".png":
            from PIL import Image

            stream = io.BytesIO()
            Image.fromarray(level.maze.tiles != WALL).save(stream, "PNG")
            return stream.getvalue()
    raise InputError(f"cannot write a '{suffix}' file. End the name in .txt, .csv or .png.")
