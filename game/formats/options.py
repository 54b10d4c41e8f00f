"""The user's answers about how a file is to be read, and how they are typed."""

import shlex
from dataclasses import dataclass, fields
from typing import Final, Literal

from game.maze.grid import Position

Span = tuple[int, int]
"""The first and the last, both included, counted from 1 as a text editor does."""
Pixel = tuple[int, int]
"""x and y, from the top left of a picture."""
Corners = tuple[Pixel, Pixel, Pixel, Pixel]
"""The outer corners of a maze in a picture, clockwise from its top left."""
Fill = Literal["floor", "wall"]

_SPELLINGS: Final = {
    "start": "{},{}",
    "exits": "{},{}",
    "meanings": "{}={}",
    "lines": "{}-{}",
    "columns": "{}-{}",
    "cells": "{}x{}",
    "tiles": "{}x{}",
}
_REPEATED_FLAGS: Final = {"exits": "--exit", "meanings": "--symbol"}


@dataclass(frozen=True)
class ReadOptions:
    """Each field that is set overrides what the reader would find or guess."""

    wall: str | None = None
    start: Position | None = None
    exits: tuple[Position, ...] = ()
    encoding: str | None = None
    floor: str | None = None
    start_symbol: str | None = None
    exit_symbol: str | None = None
    maze: int | None = None
    """Which of a file's several mazes, from 1."""
    meanings: tuple[tuple[str, str], ...] = ()
    """Pairs of a symbol's name and a key of `MEANINGS`. They come before `wall` and the other symbols."""
    swap_doors: bool = False
    lines: Span | None = None
    columns: Span | None = None
    characters: bool = False
    """Whether each character of a text is one tile, whatever its spacing."""
    fill: Fill | None = None
    """What the missing tiles of a short row are."""
    corners: Corners | None = None
    cells: tuple[int, int] | None = None
    """The rows and columns of a picture whose walls are lines between cells."""
    tiles: tuple[int, int] | None = None
    """The rows and columns of a picture whose walls are whole tiles."""
    accept_guess: bool = False
    """Whether to take a guess that the file gives little support."""

    @property
    def unanswered(self) -> "ReadOptions":
        """Only the options that find the maze, without those that say what it means."""
        return ReadOptions(encoding=self.encoding, maze=self.maze)

    @property
    def is_answer(self) -> bool:
        return self != self.unanswered

    def _given(self) -> list[str]:
        return [each.name for each in fields(self) if getattr(self, each.name)]

    def as_arguments(self) -> list[str]:
        """The command-line arguments that give these options."""
        words = []
        for name in self._given():
            flag, value = _REPEATED_FLAGS.get(name, "--" + name.replace("_", "-")), getattr(self, name)
            if value is True:
                words.append(flag)
            elif name == "corners":
                words += [flag, ",".join(f"{x},{y}" for x, y in value)]
            else:
                for each in value if name in _REPEATED_FLAGS else [value]:
                    words += [flag, _SPELLINGS[name].format(*each) if name in _SPELLINGS else str(each)]
        return words

    def as_flags(self) -> str:
        """The same, as typed in a shell."""
        return shlex.join(self.as_arguments())

    def as_keywords(self) -> str:
        """The same, as passed to `game.load`."""
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in self._given())
