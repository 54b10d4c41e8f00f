"""The `key: value` lines above a level's grid."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from game.errors import printable
from game.formats.listed_doors import named_doors
from game.formats.native import NEWEST_LEVEL_FORMAT
from game.formats.source import LevelError, Reading, quoted
from game.language import tr
from game.maze.level import MOST_BLOCKS, THEMES, TWINS, Level
from game.maze.tiles import TILE_KINDS
from game.race.rules.pace import FASTEST, SLOWEST

_MAX_ENTRIES: Final = 50
_ROW_END: Final = 200
_ENTRY: Final = re.compile(r"\s*+(?P<quote>\"?)(?P<key>[A-Za-z][\w -]{1,30}?) {0,30}[:：][ \t]*+(?P<value>.*)")


def _text(value: str) -> str:
    """Quotes are part of the text, unless they hold something that a bare line could not."""
    if value.startswith('"'):
        with suppress(ValueError):
            inner: str = json.loads(value)
            if _needs_quotes(inner):
                return inner
    return value


def _needs_quotes(text: str) -> bool:
    return text != text.strip() or "\n" in text or printable(text) != text or _text(text) != text


def _one_of(value: str, names: list[str]) -> str:
    if value.lower() not in names:
        raise ValueError(tr("Use one of: {names}.", names=", ".join(names)))
    return value.lower()


def _rival(value: str) -> str:
    from game.maze.walkers.kinds import WALKERS

    return _one_of(value, [*WALKERS, TWINS])


def _number(value: str, least: float, most: float, meaning: str) -> float:
    if not (re.fullmatch(r"\d++([.,]\d*)?", value) and least <= (number := float(value.replace(",", "."))) <= most):
        raise ValueError(tr("Use a number from {least} to {most}: {meaning}.", least=least, most=most, meaning=meaning))
    return number


def _blocks(value: str) -> int:
    if value not in map(str, range(MOST_BLOCKS + 1)):
        raise ValueError(
            tr(
                "Use a whole number from 0 to {most_blocks}: how many the player may set before the signal.",
                most_blocks=MOST_BLOCKS,
            )
        )
    return int(value)


def _fog(value: str) -> int:
    if not (re.fullmatch(r"\d{1,100}", value) and int(value) >= 1):
        raise ValueError(
            tr("Use a whole number from 1: how many tiles away the player sees. For no fog, delete the line.")
        )
    return int(value)


def _format(value: str) -> int:
    if value not in map(str, range(1, NEWEST_LEVEL_FORMAT + 1)):
        newer = value.isdecimal() and float(value) > NEWEST_LEVEL_FORMAT
        raise ValueError(
            tr(
                "This level is for a newer Maze Race; this one reads up to format {format}. Update the game.",
                format=NEWEST_LEVEL_FORMAT,
            )
            if newer
            else tr("Write `format: {format}`, or delete the line.", format=NEWEST_LEVEL_FORMAT)
        )
    return int(value)


KEYS: Final[dict[str, Callable[[str], object]]] = {
    "format": _format,
    "title": _text,
    "author": _text,
    "hint": _text,
    "rival": _rival,
    "pace": lambda value: _number(value, 1, 100, tr("the rival's time as a multiple of par")),
    "speed": lambda value: _number(value, SLOWEST, FASTEST, tr("the rival's tiles a second")),
    "blocks": _blocks,
    "medal": lambda value: _number(value, 0.1, 100_000, tr("the seconds that earn the time medal")),
    "fog": _fog,
    "theme": lambda value: _one_of(value, list(THEMES)),
    "mouse": lambda value: _one_of(value, ["cells", "tiles"]),
}


def read_header(text: str, reading: Reading) -> tuple[dict[str, Any], int]:
    """Return the header's values, and the index in `text` at which the rest begins."""
    values: dict[str, Any] = {}
    end = 0
    last_row = text[-_ROW_END:].rstrip().rpartition("\n")[2]
    padding = "" if ":" in last_row else next((separator for separator in ";,\t" if separator in last_row), "")
    for _ in range(_MAX_ENTRIES):
        if not (entry := _ENTRY.match(text, end)) or (entry["quote"] and not padding):
            break
        # A spreadsheet pads each line to the grid's width, and quotes one that holds its separator.
        key, end = entry["key"].lower(), entry.end()
        value = entry["value"].strip().rstrip(f"{padding} {entry['quote']}")
        value = value.replace('""', '"') if entry["quote"] else value
        if key in values:
            raise LevelError(
                tr("`{key}` is given twice", key=key), tr("Delete one of the two lines."), entry.start("key")
            )
        if key not in KEYS:
            line, keys = quoted(entry[0].strip()), ", ".join(KEYS)
            if not any(named_doors(entry[0])):
                reading.ignore(tr("Ignored {line}. The header's keys are {keys}.", line=line, keys=keys))
            reading.dropped_text = True
        elif value:
            try:
                values[key] = KEYS[key](value)
            except ValueError as error:
                raise LevelError(
                    tr("`{key}` cannot be {value}", key=key, value=quoted(value)), str(error), entry.start("value")
                ) from None
    return values, end


def format_of(level: Level) -> int:
    """The oldest that holds it, so that older releases open what they can."""
    tiles = (kind.format for tile, kind in enumerate(TILE_KINDS) if kind.format > 1 and tile in level.maze.cells)
    return max(tiles, default=2 if level.speed or level.blocks or level.rival == TWINS else 1)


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
