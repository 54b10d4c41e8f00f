"""English text that remembers how it was made, so that it can be made again in another language."""

from collections.abc import Iterable
from typing import NamedTuple

from game.language.catalogue import ENGLISH, catalogue, current_language

LEVEL_CONTEXT = "level"


class _Recipe(NamedTuple):
    template: str
    values: dict[str, str]
    plural: str = ""
    number: int = 1
    listed: bool = True
    """Whether the catalogue has the template."""
    context: str = ""

    def follow(self, language: str) -> str:
        words, template = catalogue(language), self.template
        if self.context:
            template = words.pgettext(self.context, template)
        elif self.listed:
            template = words.ngettext(template, self.plural, self.number) if self.plural else words.gettext(template)
        if not self.values:
            return template
        if language == ENGLISH:
            return template.format_map(self.values)
        return template.format_map({name: translated(value) for name, value in self.values.items()})


class Message(str):
    """English text that can be translated later.

    It stays translatable through `str`, `+`, its own `join` and changes of case. An f-string or a slice is plain
    English.
    """

    recipe: _Recipe

    def __str__(self) -> str:
        return self

    def __add__(self, other: str) -> str:
        return untranslated("{first}{second}", first=self, second=other)

    def __radd__(self, other: str) -> str:
        return untranslated("{first}{second}", first=other, second=self)

    def join(self, parts: Iterable[str]) -> str:
        values = {f"part{number}": part for number, part in enumerate(parts)}
        return untranslated("{separator}".join(f"{{{name}}}" for name in values), separator=self, **values)

    def format(self, /, *_: object, **values: object) -> str:
        """Fill the named places of a message that was made without values."""
        return _message(self.recipe._replace(values=_as_text(values)))

    # Chinese has no case, so these change the English alone.
    def upper(self) -> str:
        return _message(self.recipe, super().upper())

    def lower(self) -> str:
        return _message(self.recipe, super().lower())

    def title(self) -> str:
        return _message(self.recipe, super().title())

    def capitalize(self) -> str:
        return _message(self.recipe, super().capitalize())


def tr(template: str, /, **values: object) -> str:
    """A message from the catalogue. Its `{named}` places are filled with values, which may be messages or errors."""
    return _message(_Recipe(template, _as_text(values))) if values else _message(_Recipe(template, {}), template)


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """A message whose wording depends on a number, which fills `{count}`."""
    return _message(_Recipe(singular, _as_text({"count": f"{count:,}"} | values), plural, count))


def untranslated(template: str, /, **values: object) -> str:
    """Fill a template that has no words to translate, with values that may be messages."""
    return _message(_Recipe(template, _as_text(values), listed=False))


def level_text(text: str) -> str:
    """A level's title or hint as a message. The bundled levels' translations have a catalogue context of their own."""
    return text if isinstance(text, Message) else _message(_Recipe(text, {}, context=LEVEL_CONTEXT), text)


def joined(separator: str, parts: Iterable[str]) -> str:
    """`str.join`, for parts that may be messages."""
    return untranslated(separator).join(parts)


def as_sentence(text: str) -> str:
    """Capitalise the first letter, and leave the others as they are."""
    english = text[:1].upper() + text[1:]
    return _message(text.recipe, english) if isinstance(text, Message) else english


def translated(text: str) -> str:
    """A message in the language in force. Other text, such as a user's, is left as it is."""
    if isinstance(text, Message) and (language := current_language()) != ENGLISH:
        return text.recipe.follow(language)
    return text


def _as_text(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items()}


def _message(recipe: _Recipe, english: str | None = None) -> Message:
    message = Message(recipe.follow(ENGLISH) if english is None else english)
    message.recipe = recipe
    return message
