"""Reading the graded Detour puzzles that come with the game."""

from functools import cache

import msgspec

from game.modes.detour_chapters import Book
from game.storage.bundled import DETOURS


@cache
def read_book() -> Book:
    return msgspec.json.decode(DETOURS.read_bytes(), type=Book)
