"""How a race's commands are stored, in replays and for ghosts."""

from typing import Annotated

from msgspec import Meta

from game.maze.grid import COMPASS, spell, unspell
from game.race.command import Command, Script

Count = Annotated[int, Meta(ge=0, le=1 << 53)]
Headings = Annotated[str, Meta(pattern=rf"\A[{COMPASS}]*\Z")]
StoredScript = list[tuple[Annotated[int, Meta(ge=1, le=1 << 40)], Headings, Headings, bool]]
"""Ticks, headings held, headings pressed, and whether "no way out" was called."""


def store_script(script: Script) -> StoredScript:
    return [(ticks, spell(command.held), spell(command.pressed), command.call) for command, ticks in script]


def restore_script(stored: StoredScript) -> list[tuple[Command, int]]:
    return [
        (Command(tuple(unspell(held)), tuple(unspell(pressed)), call), ticks) for ticks, held, pressed, call in stored
    ]
