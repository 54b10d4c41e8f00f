"""A font for each letter of a PDF's title. Every PDF reader has a Western font; others come from the system."""

import os
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Final

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

_WESTERN: Final = "Helvetica-Bold"
# Font files of Linux, Windows and macOS. ReportLab embeds only TrueType outlines, which Noto Sans CJK does not have.
_FILES: Final = (
    *("dejavusans-bold.ttf", "notosans-bold.ttf", "liberationsans-bold.ttf", "arialbd.ttf", "arial bold.ttf"),
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "droidsansfallbackfull.ttf", "uming.ttc"),
    *("msyh.ttc", "simsun.ttc", "msgothic.ttc", "malgun.ttf", "arial unicode.ttf"),
)
_FOLDERS: Final = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("$WINDIR/Fonts", "/System/Library/Fonts", "/Library/Fonts"),
)


def unprintable_letters(title: str) -> str:
    return "".join(dict.fromkeys(letter for font, run in runs_by_font(title) if not font for letter in run))


def runs_by_font(title: str) -> list[tuple[str, str]]:
    """Split the title into runs, each with the name of its font. The name is empty where no font has the letters."""
    line = " ".join(unicodedata.normalize("NFC", title).split())
    return [(font, "".join(run)) for font, run in groupby(line, _font_for)]


def _font_for(letter: str) -> str:
    # ReportLab sets letters one by one from the left, which would garble a script that joins or runs from the right.
    if not letter.isprintable() or unicodedata.bidirectional(letter) in ("R", "AL", "NSM"):
        return ""
    if letter.encode("cp1252", "ignore"):
        return _WESTERN
    return next((name for name in _FILES if (font := _load(name)) and ord(letter) in font.face.charToGlyph), "")


@cache
def _load(name: str) -> TTFont | None:
    with suppress(KeyError, TTFError, OSError):
        registerFont(font := TTFont(name, _installed()[name]))
        return font
    return None


@cache
def _installed() -> dict[str, str]:
    folders = (Path(os.path.expanduser(os.path.expandvars(folder))) for folder in _FOLDERS)  # noqa: PTH111
    return {path.name.lower(): str(path) for folder in folders if folder.is_absolute() for path in folder.rglob("*")}
