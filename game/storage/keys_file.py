"""The file of timed key presses that `play --keys` reads."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import webencodings

from game.errors import InputError
from game.language import tr
from game.storage.files.capped_read import read_at_most

_MOST_MEGABYTES = 16
_STROKE = re.compile(r"([-+]?(?:\d{1,6}(?:\.\d*)?|\.\d+)(?:e-\d+)?)\s+(down|up)\s+(\w+)", re.IGNORECASE)
_ALIASES = {"ENTER": "RETURN", "ESC": "ESCAPE", "CALL": "SPACE", "LIFT": "SPACE"}


class KeyStroke(NamedTuple):
    seconds: float
    down: bool
    scancode: int
    lifts: bool = False
    """Whether the file said `lift`. Such a stroke is dropped in a race with no block, where its key would call."""


def read_keys(path: Path, scancodes: Mapping[str, int]) -> list[KeyStroke]:
    """`scancodes` maps each key's name, in capitals, to its scancode."""
    data = read_at_most(path, _MOST_MEGABYTES, tr("a keys file"))
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeError as error:
        raise InputError(tr("{path}: not UTF-8 or UTF-16 text; save it as one of those", path=path)) from error
    strokes = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (words := line.partition("#")[0].strip()):
            continue
        if not (found := _STROKE.fullmatch(words)):
            raise InputError(
                tr(
                    "{path}, line {number}: {words} is not like '0.25 down right' or '0.30 up right'",
                    path=path,
                    number=number,
                    words=repr(words[:60]),
                )
            )
        name = found[3].upper()
        if not (scancode := scancodes.get(_ALIASES.get(name, name))):
            raise InputError(
                tr(
                    "{path}, line {number}: no key is called {found}; try up, left, w, space or lift",
                    path=path,
                    number=number,
                    found=repr(found[3][:60]),
                )
            )
        strokes.append(KeyStroke(float(found[1]), found[2].lower() == "down", scancode, name == "LIFT"))
    return sorted(strokes, key=lambda stroke: stroke.seconds)
