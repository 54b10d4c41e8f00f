"""Words for people, in their language.

`tr` gives a `Message`, which is its English text to all code, JSON and CSV. Only what shows it to a person, the font
or the terminal, asks for it `translated`. So no logic can depend on the language, and a message that was made at import
follows a later change.
"""

from game.language.catalogue import CHINESE, ENGLISH, cache_per_language, current_language, set_language
from game.language.message import Message, as_sentence, joined, level_text, tr, tr_count, translated, untranslated
from game.language.system import system_language
from game.language.terms import term

__all__ = [
    "CHINESE", "ENGLISH", "Message", "as_sentence", "cache_per_language", "current_language", "joined", "level_text",
    "set_language", "system_language", "term", "tr", "tr_count", "translated", "untranslated",
]  # fmt: skip
