"""Names that are one harmless file on every system."""

import os
import re
import unicodedata
from itertools import chain, count
from pathlib import Path

_LONGEST_STEM = 48  # In characters. Each may take four bytes, and a file name is limited to 255.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LEFT_OUT_OF_FOLDERS = re.compile(r"readme|licen[cs]e|copying|requirements|cmakelists", re.IGNORECASE)


def is_device(name: str) -> bool:
    """Whether Windows takes the name for a device, as it does `con` with any suffix."""
    return bool(_DEVICES.fullmatch(name.partition(".")[0].rstrip()))


def file_name(title: str, suffix: str = ".txt") -> str:
    words = unicodedata.normalize("NFC", re.sub(rf"(?i){re.escape(suffix)}$|['’]", "", title))
    safe = "".join(char if char == "_" or unicodedata.category(char)[0] in "LMN" else " " for char in words)
    stem = "-".join(safe.split())[:_LONGEST_STEM].rstrip("-") or "level"
    return f"{stem}-level{suffix}" if is_device(stem) or _LEFT_OUT_OF_FOLDERS.fullmatch(stem) else stem + suffix


def free_name(folder: Path, title: str, suffix: str = ".txt") -> str:
    name = file_name(title, suffix)
    stem = name.removesuffix(suffix)[: _LONGEST_STEM - 6]
    names = chain([name], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(name for name in names if not os.path.lexists(folder / name))
