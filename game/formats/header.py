"""The `key: value` lines above a level's grid."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from game.formats.source import LevelError
from game.maze.level import THEMES, Level

FORMAT: Final = 1
_ENTRY: Final = re.compile(r"\s*([A-Za-z][\w -]{1,30}?)\s*[:：]\s*")


def _text(value: str) -> str:
    """Quotes are part of the text, unless they hold something that a bare line could not."""
    if value.startswith('"'):
        with suppress(ValueError):
            inner: str = json.loads(value)
            if _needs_quotes(inner):
                return inner
    return value


def _needs_quotes(text: str) -> bool:
    return text != text.strip() or not text.isprintable() or _text(text) != text


def _one_of(value: str, names: list[str]) -> str:
    if value.lower() not in names:
        raise ValueError(f"Use one of: {', '.join(names)}.")
    return value.lower()


def _rival(value: str) -> str:
    from game.maze.walkers import WALKERS

    return _one_of(value, list(WALKERS))


def _pace(value: str) -> float:
    if not (re.fullmatch(r"\d+([.,]\d*)?", value) and 1 <= (pace := float(value.replace(",", "."))) <= 100):
        raise ValueError("Use a number from 1 to 100: the rival's time as a multiple of par.")
    return pace


def _fog(value: str) -> int:
    if not (re.fullmatch(r"\d{1,100}", value) and int(value) >= 1):
        raise ValueError("Use a whole number from 1: how many tiles away the player sees. For no fog, delete the line.")
    return int(value)


def _format(value: str) -> int:
    if value != str(FORMAT):
        newer = value.isdecimal() and float(value) > FORMAT
        raise ValueError(
            f"This level is for a newer Maze Race; this one reads format {FORMAT}. Update the game."
            if newer
            else f"Write `format: {FORMAT}`, or delete the line."
        )
    return FORMAT


KEYS: Final[dict[str, Callable[[str], object]]] = {
    "format": _format,
    "title": _text,
    "author": _text,
    "hint": _text,
    "rival": _rival,
    "pace": _pace,
    "fog": _fog,
    "theme": lambda value: _one_of(value, list(THEMES)),
}


def read_header(lines: list[str], notes: list[str]) -> dict[str, Any]:
    """Return the header's values, and blank its lines so that those below keep their numbers."""
    values: dict[str, Any] = {}
    for index, line in enumerate(lines):
        entry = _ENTRY.match(line)
        if not entry:
            if line.strip():
                break
            continue
        key, value = entry[1].lower(), line[entry.end() :].strip()
        if key in values:
            raise LevelError(f"`{key}` is given twice", "Delete one of the two lines.", index + 1, 1, line)
        if key not in KEYS:
            notes.append(f"Line {index + 1}: ignored `{entry[1]}`, which is none of {', '.join(KEYS)}.")
        elif value:
            try:
                values[key] = KEYS[key](value)
            except ValueError as error:
                cause = f"`{key}` cannot be {value[:40]!r}"
                raise LevelError(cause, str(error), index + 1, entry.end() + 1, line) from None
        lines[index] = ""
    return values


def header_lines(level: Level) -> list[str]:
    lines = []
    for key in KEYS:
        if value := getattr(level, key, None):
            if isinstance(value, str) and _needs_quotes(value):
                value = json.dumps(value)
            elif isinstance(value, float) and value.is_integer():
                value = int(value)
            lines.append(f"{key}: {value}")
    return lines
