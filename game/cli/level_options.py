"""The options shared by every command that reads a level."""

import functools
import os
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from game.errors import InputError
from game.formats import ReadOptions, parse
from game.formats.options import Corners, Span
from game.formats.source import read_limited
from game.formats.symbol_grid import MEANINGS
from game.language import tr
from game.maze.grid import Maze, Position
from game.maze.level import Level
from game.storage.files.zips import load_level

Result = TypeVar("Result")


def parse_position(text: str) -> Position:
    found = re.fullmatch(r"[\s(\[]*(\d{1,9})\s*[,，]\s*(\d{1,9})[\s)\]]*", text)
    if not found:
        raise click.BadParameter(
            tr("{text} is not a position. Give row,column from 0 at the top left, such as 1,0.", text=repr(text))
        )
    return int(found[1]), int(found[2])


def _parse_span(text: str) -> Span:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[-:,]\s*(\d{1,9})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(
            tr("{text} is not a range. Give the first and the last, from 1, such as 3-14.", text=repr(text))
        )
    return int(found[1]), int(found[2])


def _parse_counts(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([1-9]\d{0,3})\s*(?:[xX×]\s*([1-9]\d{0,3})\s*)?", text)
    if not found:
        raise click.BadParameter(tr("{text} is not a size. Give rows and columns, such as 12x16.", text=repr(text)))
    return int(found[1]), int(found[2] or found[1])


def _parse_corners(text: str) -> Corners:
    if not re.fullmatch(r"\s*-?\d{1,6}(?:[\s,]+-?\d{1,6}){7}\s*", text):
        raise click.BadParameter(
            tr("{text} is not four corners. Give x,y of each, clockwise from the top left.", text=repr(text))
        )
    x0, y0, x1, y1, x2, y2, x3, y3 = map(int, re.findall(r"-?\d+", text))
    return (x0, y0), (x1, y1), (x2, y2), (x3, y3)


def _parse_meaning(text: str) -> tuple[str, str]:
    symbol, _, meaning = text.rpartition("=")
    if not symbol or meaning not in MEANINGS:
        raise click.BadParameter(
            tr("{text} is not SYMBOL=MEANING. The meanings are {names}.", text=repr(text), names=", ".join(MEANINGS))
        )
    return symbol, meaning


_OPTIONS = (
    click.option("--wall", metavar="CHARS", help="The symbols that are wall in the file."),
    click.option("--floor", metavar="CHARS", help="The symbols that are floor."),
    click.option("--start-symbol", metavar="CHAR", help="The symbol that marks the start."),
    click.option("--exit-symbol", metavar="CHARS", help="The symbols that mark exits."),
    click.option(
        "--symbol",
        "meanings",
        type=_parse_meaning,
        metavar="S=TILE",
        multiple=True,
        help="Such as 7=gem. May be repeated.",
    ),
    click.option("--start", type=parse_position, metavar="R,C", help="Start here, whatever the file says."),
    click.option(
        "--exit", "exits", type=parse_position, metavar="R,C", multiple=True, help="Exit here. May be repeated."
    ),
    click.option("--swap-doors", is_flag=True, help="Run from the exit to the start."),
    click.option("--lines", type=_parse_span, metavar="A-B", help="The lines of a text that are the maze, from 1."),
    click.option("--columns", type=_parse_span, metavar="A-B", help="Its columns of characters, from 1."),
    click.option("--characters", is_flag=True, help="Take each character as one tile."),
    click.option("--fill", type=click.Choice(["floor", "wall"]), help="Fill out short rows with this."),
    click.option(
        "--corners", type=_parse_corners, metavar="X,Y,...", help="A pictured maze's corners, clockwise from top left."
    ),
    click.option("--cells", type=_parse_counts, metavar="RxC", help="Its cells, if its walls are lines."),
    click.option("--tiles", type=_parse_counts, metavar="RxC", help="Its tiles, if its walls are blocks."),
    click.option("--accept-guess", is_flag=True, help="Use a guess that the file gives little support."),
    click.option("--encoding", metavar="NAME", help="The file's text encoding, if not UTF-8 or UTF-16."),
    click.option("--maze", type=click.IntRange(min=1), metavar="N", help="Which of a file's several mazes, from 1."),
)


def level_options(command: Callable[..., Result]) -> Callable[..., Result]:
    """Add the options that say how to read a file, and hand them to the command as `reading`."""

    @functools.wraps(command)
    def with_reading(*args: Any, **kwargs: Any) -> Result:
        reading = ReadOptions(**{each.name: kwargs.pop(each.name) for each in fields(ReadOptions)})
        return command(*args, reading=reading, **kwargs)

    return functools.reduce(lambda wrapped, option: option(wrapped), reversed(_OPTIONS), with_reading)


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
