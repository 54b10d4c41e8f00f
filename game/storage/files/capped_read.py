"""Reading a file that could be of any size, or endless."""

from pathlib import Path

from game.errors import InputError
from game.formats.source import read_limited
from game.language import tr


def read_at_most(path: Path, megabytes: int, kind: str) -> bytes:
    """Read a file, or refuse it if it is too large. `kind` names the file in that error: "a replay"."""
    limit = megabytes << 20
    with path.open("rb") as stream:
        data = read_limited(stream, limit)
    if len(data) > limit:
        raise InputError(
            tr("{path}: larger than the {megabytes} MB that {kind} may be", path=path, megabytes=megabytes, kind=kind)
        )
    return data
