"""Results go to standard output and all else to standard error, with users' text made harmless."""

import json
import sys
from collections.abc import Mapping
from contextlib import suppress

from game.errors import printable
from game.language import translated


def show(text: str) -> None:
    print(printable(text))


def show_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result))


def tell(message: str) -> None:
    with suppress(OSError):  # If standard error fails there is nowhere to say so, and the results may still be wanted.
        print(printable(translated(message)), file=sys.stderr)
