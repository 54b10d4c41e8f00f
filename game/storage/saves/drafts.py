"""Levels that are being edited, kept so that a quit or a crash loses nothing.

Each draft has a file of its own, locked while an editor holds it. The system drops the lock when that editor dies.
"""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import msgspec
import numpy as np

from game.errors import InputError
from game.formats.header import header_lines, read_header
from game.formats.options import ReadOptions
from game.formats.original import Underlay
from game.formats.source import Reading
from game.language import tr
from game.maze.grid import MAX_SIDE, Maze
from game.maze.level import Level
from game.maze.tiles import FLOOR, SYMBOLS
from game.storage.files.atomic_write import write_bytes
from game.storage.files.versioned_json import Versioned, decode_json

if TYPE_CHECKING:
    from filelock import BaseFileLock

_Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SIDE)]
_Index = Annotated[int, msgspec.Meta(ge=0, lt=MAX_SIDE)]


class Origin(NamedTuple):
    """The file that a level is being edited in."""

    path: Path
    digest: str = ""
    """A hash of the file's bytes when it was last read or written, or empty if there was no such file."""
    native: bool = True


class _Stored(Versioned):
    # A draft is not stored as native text, whose reader would invent an exit for a level that has none yet.
    header: str
    shape: tuple[_Side, _Side]
    start: tuple[_Index, _Index]
    deflated_tiles: bytes
    origin: tuple[bytes, str, bool] | None


@dataclass(frozen=True)
class EditableLevel:
    level: Level
    origin: Origin | None = None
    underlay: Underlay | None = field(default=None, compare=False)
    """What a foreign file showed for each tile. A draft does not keep it."""


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock  # filelock is slow to import, so it is imported on first use, in the background.

        return FileLock(self.path.with_suffix(".lock"), timeout=0, thread_local=False)

    @classmethod
    def new(cls, folder: Path) -> "DraftFile":
        return cls(folder / f"{os.urandom(8).hex()}.json")

    def claim(self) -> bool:
        """Lock the draft for this editor. Returns False if another editor holds it or has discarded it."""
        try:
            self._lock.acquire()
        except TimeoutError:
            return False
        except OSError:
            pass  # In a read-only folder no editor can hold the lock, and the draft is still worth reading.
        if not (there := self.path.is_file()):
            self.release()
        return there

    def read(self) -> EditableLevel:
        try:
            stored = decode_json(self.path.read_bytes(), _Stored)
            if stored.format > Versioned().format:
                raise ValueError(tr("it is from a newer Maze Race"))
            flat = zlib.decompressobj().decompress(stored.deflated_tiles, stored.shape[0] * stored.shape[1])
            tiles = np.frombuffer(flat, np.uint8).reshape(stored.shape)
            if not set(np.unique(tiles).tolist()) <= SYMBOLS.keys() or tiles[stored.start] != FLOOR:
                raise ValueError(tr("its tiles are not a maze"))
            header, _ = read_header(stored.header, Reading(ReadOptions()))
            return EditableLevel(Level.of(Maze(tiles, stored.start), header), stored.origin and _origin(*stored.origin))
        except (OSError, ValueError, IndexError, TypeError, zlib.error, msgspec.DecodeError) as error:
            raise InputError(
                tr("The draft {path} cannot be read, and is left as it is: {error}", path=self.path, error=error)
            ) from None

    def write(self, work: EditableLevel) -> None:
        maze, origin = work.level.maze, work.origin
        stored = _Stored(
            header="\n".join(header_lines(work.level)),
            shape=(maze.rows, maze.cols),
            start=maze.start,
            deflated_tiles=zlib.compress(np.ascontiguousarray(maze.tiles).data, 1),
            origin=origin and (os.fsencode(origin.path), origin.digest, origin.native),
        )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()
        # The hook encodes a title that is a `Message`.
        write_bytes(self.path, msgspec.json.encode(stored, enc_hook=str.__str__))

    def release(self) -> None:
        """Unlock the draft, so that it is offered again later."""
        self._lock.release(force=True)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def _origin(name: bytes, digest: str, native: bool) -> Origin | None:
    """None if the name is not an absolute path here, as in a draft from another system. Saving then asks for a name."""
    path = Path(os.fsdecode(name))
    return Origin(path, digest, native) if path.anchor and b"\0" not in name else None


def abandoned_drafts(folder: Path) -> list[DraftFile]:
    """The drafts that no editor holds, newest first."""
    found = []
    with suppress(OSError):
        for path in folder.glob("*.json"):
            if (draft := DraftFile(path)).claim():
                with suppress(OSError):
                    found.append((path.stat().st_mtime, draft))
                draft.release()
    return [draft for _, draft in sorted(found, key=lambda entry: -entry[0])]
