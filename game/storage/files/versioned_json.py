"""A versioned JSON file in the player's folder that is never half written, lost to another copy, or overwritten."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
import webencodings

from game.errors import explain
from game.language import tr
from game.storage.files.atomic_write import write_bytes

_LOCK_SECONDS = 10
_LONGEST_CAUSE = 100


class Versioned(msgspec.Struct, kw_only=True):
    format: int = 1


Content = TypeVar("Content", bound=Versioned)


class _NewerFormatError(Exception):
    pass


class JsonFile(Generic[Content]):
    """A JSON file of one `kind`. Problems are passed to `report` as a sentence for the player, not raised."""

    def __init__(self, path: Path, kind: type[Content], report: Callable[[str], None]) -> None:
        self._path, self._kind, self._report = path, kind, report
        self._unsaved: list[Callable[[Content], object]] = []

    def read(self) -> Content:
        try:
            return self._decode()
        except msgspec.DecodeError as error:
            words = tr(
                "{name} is damaged ({error}). It will be kept, and a fresh one started.",
                name=self._path.name,
                error=str(error)[:_LONGEST_CAUSE],
            )
            self._report(words)
        except (_NewerFormatError, OSError) as error:
            self._report_failure(error)
        return self._kind()

    def update(self, change: Callable[[Content], object]) -> None:
        """Apply `change` to what is on disk now, which another copy of the game may have added to.

        A change that cannot be saved is tried again with the next.
        """
        from filelock import FileLock  # Slow to import, and not needed before the first frame.

        self._unsaved.append(change)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                try:
                    content = self._decode()
                except msgspec.DecodeError:
                    self._set_aside()
                    content = self._kind()
                # Marking the current format keeps an older release from rewriting the file.
                content.format = self._kind().format
                for unsaved in self._unsaved:
                    unsaved(content)
                write_bytes(self._path, msgspec.json.encode(content))
            self._unsaved.clear()
        except (_NewerFormatError, OSError) as error:
            self._report_failure(error)

    def _decode(self) -> Content:
        try:
            data = self._path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return self._kind()
        if decode_json(data, Versioned).format > self._kind().format:
            raise _NewerFormatError
        return decode_json(data, self._kind)

    def _set_aside(self) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in count(1))
        kept = next(name for name in names if not name.exists())
        self._path.rename(kept)
        self._report(tr("The damaged {name} is kept as {kept}.", name=self._path.name, kept=kept.name))

    def _report_failure(self, error: Exception) -> None:
        reason = (
            explain(error) if isinstance(error, OSError) else tr("it is from a newer Maze Race, and is left as it is")
        )
        self._report(tr("Changes to {name} will not be saved: {reason}.", name=self._path.name, reason=reason))


_Decoded = TypeVar("_Decoded")


def decode_json(data: bytes, kind: type[_Decoded]) -> _Decoded:
    """Decode JSON as `kind`. Any fault in the bytes, even in their encoding, raises `msgspec.DecodeError`."""
    try:
        return msgspec.json.decode(webencodings.decode(data, "utf-8", errors="strict")[0], type=kind)
    except (UnicodeError, RecursionError) as error:
        raise msgspec.DecodeError(str(error)) from error
