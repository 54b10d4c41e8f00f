"""Level files: one reader for each family, and the writers."""

from game.formats.folders import level_files
from game.formats.options import ReadOptions
from game.formats.reader import is_native, load, parse
from game.formats.source import AmbiguousError, LevelError
from game.formats.writers import encode, to_text

__all__ = [
    "AmbiguousError",
    "LevelError",
    "ReadOptions",
    "encode",
    "is_native",
    "level_files",
    "load",
    "parse",
    "to_text",
]
