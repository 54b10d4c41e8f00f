"""The languages that Settings offers, and which of them the window can show."""

from typing import Final

from game.language import CHINESE, ENGLISH, set_language, system_language, tr
from game.ui.art import chinese_font

CHOICES: Final = "system", ENGLISH, CHINESE
NO_FONT: Final = tr("The game stays in English, as it found no Chinese font. Install one, such as Noto Sans CJK SC.")


def speak(choice: str) -> bool:
    """Switch to the chosen language. If no font can show it, use English and return False."""
    language = system_language() if choice == "system" else choice
    legible = language == ENGLISH or chinese_font.is_installed()
    set_language(language if legible else ENGLISH)
    return legible


def language_name(choice: str) -> str:
    """A language's name in that language, for a player who cannot read the current one."""
    if choice == CHINESE:
        return "简体中文" if chinese_font.is_installed() else tr("Chinese (no font)")
    return "English" if choice == ENGLISH else tr("As the system")
