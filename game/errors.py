"""The one exception that users are meant to see, and how their text is made safe to show."""

import errno
import os
import re

from game.language import tr

# Controls, lone surrogates (undecodable file names) and direction overrides; tab and newline pass.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

_REASONS = {
    errno.ENOENT: tr("No such file or directory"),
    errno.EACCES: tr("Permission denied"),
    errno.EPERM: tr("Operation not permitted"),
    errno.EISDIR: tr("Is a directory"),
    errno.ENOTDIR: tr("Not a directory"),
    errno.EEXIST: tr("File exists"),
    errno.ENOSPC: tr("No space left on device"),
    errno.EROFS: tr("Read-only file system"),
    errno.ENAMETOOLONG: tr("File name too long"),
}
"""Translatable reasons for common errors, which Python gives in English whatever the system's language."""


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy, and is shown without a traceback."""


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    if not _UNPRINTABLE.search(text):
        return text  # Returning the same object keeps a `Message` translatable.
    return _UNPRINTABLE.sub(lambda found: ascii(found.group())[1:-1], text)


def reason_for(error: OSError) -> str:
    # An error that was raised with its own wording keeps that wording.
    if error.errno in _REASONS and error.strerror == os.strerror(error.errno):
        return _REASONS[error.errno]
    return error.strerror or str(error)


def explain(error: OSError) -> str:
    """A failed file operation as one line."""
    reason = reason_for(error)
    return tr("{filename}: {reason}", filename=error.filename, reason=reason) if error.filename else reason
