"""The language that the player's system asks for."""

import os
import re
import sys

from game.language.catalogue import CHINESE, ENGLISH

_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"  # In gettext's order.
_SIMPLIFIED = re.compile(r"zh($|[.@]|[-_](CN|SG|MY|Hans))", re.IGNORECASE)
_ENGLISH = re.compile(r"(en|C|POSIX)($|[-_.@])")


def system_language() -> str:
    """The first of the player's languages that the game has."""
    listed = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    for name in listed.split(":") if listed else _desktop_languages():
        if _SIMPLIFIED.match(name):
            return CHINESE
        if _ENGLISH.match(name):
            break
    return ENGLISH


def _desktop_languages() -> list[str]:
    """The desktop's languages on Windows and macOS, which set no language variable."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib
        from contextlib import suppress
        from pathlib import Path

        with suppress(OSError, ValueError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", []))
    return []
