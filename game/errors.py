"""The one exception that users are meant to see, and how their text is made safe to show."""

import re

from game.language import tr

# Controls, lone surrogates (undecodable file names) and direction overrides; tab and newline pass.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy, and is shown without a traceback."""


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    if not _UNPRINTABLE.search(text):
        return text  # A message stays one.
    return _UNPRINTABLE.sub(lambda found: ascii(found.group())[1:-1], text)


def explain(error: OSError) -> str:
    """A failed file operation as one line."""
    reason = error.strerror or str(error)
    return tr("{filename}: {reason}", filename=error.filename, reason=reason) if error.filename else reason
