"""The readings that are offered when a file is unclear. Each is tried first, so that none of them fails."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Final, NamedTuple

from game.formats.guessing.meanings import spelled
from game.formats.options import ReadOptions
from game.formats.source import AmbiguousError, LevelError, Reading
from game.maze.grid import Maze

_MOST_OFFERED: Final = 4
_MOST_FURTHER_QUESTIONS: Final = 3
_WALLS_TRIED: Final = 3


class Tried(NamedTuple):
    maze: Maze
    doubt: str | None


TriedReading = Callable[[ReadOptions], Tried]
"""Reads the file with some options, or raises `LevelError`."""


def loadable(candidates: Iterable[ReadOptions], attempt: TriedReading) -> list[ReadOptions]:
    """Those that give a maze, each maze once. Any that the file supports come first."""
    found: dict[ReadOptions, Tried] = {}
    for candidate in candidates:
        if (settled := _settled(candidate, attempt)) and all(settled[1].maze != each.maze for each in found.values()):
            found[settled[0]] = settled[1]
    return sorted(found, key=lambda options: found[options].doubt is not None)[:_MOST_OFFERED]


def _settled(options: ReadOptions, attempt: TriedReading) -> tuple[ReadOptions, Tried] | None:
    """One answer may lead to a further question, which is given its likeliest answer."""
    for _ in range(_MOST_FURTHER_QUESTIONS + 1):
        try:
            return options, attempt(options)
        except AmbiguousError as question:
            options = question.candidates[0]
        except LevelError:
            break
    return None


def for_a_doubtful_guess(maze: Maze, given: ReadOptions, reading: Reading, attempt: TriedReading) -> list[ReadOptions]:
    """The guess itself, and each common symbol as the only wall where the file supports that."""
    names = [symbol.name for symbol in reading.symbols]
    walls = [symbol.name for symbol in reading.symbols if symbol.meaning == "wall"]
    by_its_walls = _settled(replace(given, wall=spelled(walls, names)), attempt) if walls else None
    guess = by_its_walls[0] if by_its_walls and by_its_walls[1].maze == maze else replace(given, accept_guess=True)
    common = [symbol.name for symbol in reading.symbols[:_WALLS_TRIED] if symbol.tiles > 2]
    others = (_settled(replace(given, wall=spelled([name], names)), attempt) for name in common)
    return loadable([guess, *(options for options, tried in filter(None, others) if not tried.doubt)], attempt)
