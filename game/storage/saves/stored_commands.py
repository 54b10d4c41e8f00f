"""How a race's commands and pace are stored, in replays and for ghosts."""

from typing import Annotated

from msgspec import Meta, Struct

from game.maze.grid import COMPASS, MAX_SIDE, spell, unspell
from game.maze.level import MOST_BLOCKS
from game.race.rules.command import Command, Script

Count = Annotated[int, Meta(ge=0, le=1 << 53)]
Ticks = Annotated[int, Meta(ge=1, le=1 << 40)]
Headings = Annotated[str, Meta(pattern=rf"\A[{COMPASS}]*\Z")]
_Index = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]
StoredBlocks = Annotated[list[tuple[_Index, _Index]], Meta(max_length=MOST_BLOCKS)]
StoredPace = tuple[Count, Ticks, Count, Ticks]


class StoredSpan(Struct, array_like=True):
    ticks: Ticks
    held: Headings
    pressed: Headings
    call: bool
    lift: bool = False


def store_script(script: Script) -> list[StoredSpan]:
    return [StoredSpan(ticks, spell(held), spell(pressed), *buttons) for (held, pressed, *buttons), ticks in script]


def restore_script(stored: list[StoredSpan]) -> list[tuple[Command, int]]:
    return [
        (Command(tuple(unspell(span.held)), tuple(unspell(span.pressed)), span.call, span.lift), span.ticks)
        for span in stored
    ]
