"""The language in force, and its gettext catalogue."""

import gettext
import os
from collections.abc import Callable
from functools import cache, lru_cache
from gettext import NullTranslations
from pathlib import Path
from typing import Final, ParamSpec, TypeVar, cast

ENGLISH: Final = "en"
CHINESE: Final = "zh_CN"
DOMAIN: Final = "mazerace"
CATALOGUE_FOLDER: Final = Path(__file__).parent

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_language: str = ENGLISH
_cache_clearers: list[Callable[[], None]] = []


def current_language() -> str:
    return _language


def set_language(language: str) -> None:
    global _language
    if language != _language:
        _language = language
        for clear in _cache_clearers:
            clear()


@cache
def catalogue(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUE_FOLDER, [language])


def share_with_libraries() -> None:
    """Let Click, which asks gettext for its own words, find them in the catalogue."""
    if _language != ENGLISH:
        os.environ["LANGUAGE"] = _language  # On Windows and macOS, no environment variable names the language yet.
        gettext.bindtextdomain(DOMAIN, CATALOGUE_FOLDER)
        gettext.textdomain(DOMAIN)


def cache_per_language(size: int) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """An `lru_cache` that is emptied when the language changes, for what is measured or drawn from messages."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        # `typed` keeps a user's title apart from a message with the same English text.
        cached = lru_cache(size, typed=True)(function)
        _cache_clearers.append(cached.cache_clear)
        return cast("Callable[_Arguments, _Result]", cached)

    return decorate
