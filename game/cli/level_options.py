"""The options shared by every command that reads a level."""

import functools
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from game.errors import InputError
from game.formats import ReadOptions, parse
from game.formats.source import read_limited
from game.language import tr
from game.maze.grid import Maze, Position
from game.maze.level import Level
from game.storage.files.zips import load_level

Result = TypeVar("Result")

_OPTIONS = ("wall", "floor", "start_symbol", "exit_symbol", "start", "exits", "encoding", "maze")


def parse_position(text: str) -> Position:
    found = re.fullmatch(r"[\s(\[]*(\d{1,9})\s*[,，]\s*(\d{1,9})[\s)\]]*", text)
    if not found:
        raise click.BadParameter(
            tr("{text} is not a position. Give row,column from 0 at the top left, such as 1,0.", text=repr(text))
        )
    return int(found[1]), int(found[2])


def level_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add the options that say how to read a file, and hand them to the command as `reading`."""

    @click.option("--wall", metavar="CHARS", help="The symbols that are wall in the file.")
    @click.option("--floor", metavar="CHARS", help="The symbols that are floor.")
    @click.option("--start-symbol", metavar="CHAR", help="The symbol that marks the start.")
    @click.option("--exit-symbol", metavar="CHARS", help="The symbols that mark exits.")
    @click.option("--start", type=parse_position, metavar="R,C", help="Start here, whatever the file says.")
    @click.option(
        "--exit", "exits", type=parse_position, metavar="R,C", multiple=True, help="Exit here. May be repeated."
    )
    @click.option("--encoding", metavar="NAME", help="The file's text encoding, if not UTF-8 or UTF-16.")
    @click.option("--maze", type=click.IntRange(min=1), metavar="N", help="Which of a file's several mazes, from 1.")
    @functools.wraps(command)
    def with_reading(*args: Any, **kwargs: Any) -> Result:
        reading = ReadOptions(**{name: kwargs.pop(name) for name in _OPTIONS})
        return command(*args, reading=reading, **kwargs)

    return with_reading


def refuse_without_files(reading: ReadOptions) -> None:
    """Refuse reading options when no file is named. Ignoring them would hide a slip, such as --wall for --walls."""
    if reading != ReadOptions():
        raise InputError(
            tr(
                "--wall, --floor, --start, --exit, --maze and the like say how to read a level file. Name one, "
                "or for a generated maze's share of wall use --walls."
            )
        )


def read_level(path: str, reading: ReadOptions) -> Level:
    """Read a level file, or standard input for `-`."""
    if path == "-":
        return parse(read_limited(sys.stdin.buffer), tr("standard input"), reading)
    return load_level(path, reading)


def subject_of(path: str, reading: ReadOptions, maze: Maze | None) -> object:
    """What identifies this level in a picture's signature. A file goes by name, so it can be edited and redrawn."""
    return (maze.cells, maze.start) if maze and not Path(path).is_file() else (os.path.normpath(path), reading.maze)


def as_arguments(reading: ReadOptions) -> list[str]:
    """The options that would read a file in the same way again."""
    typed = [
        (name, getattr(reading, name)) for name in ("wall", "floor", "start_symbol", "exit_symbol", "encoding", "maze")
    ]
    places = [("start", reading.start), *(("exit", parse_position) for parse_position in reading.exits)]
    typed += [(name, "{},{}".format(*parse_position)) for name, parse_position in places if parse_position]
    return [word for name, value in typed if value for word in (f"--{name.replace('_', '-')}", str(value))]
