"""How the player has said that a file is to be read. A file is known by its bytes, so the answer follows a copy."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import field

from game.formats import LevelError, ReadOptions
from game.formats.original import original_of
from game.formats.reader import ReaderFindings, examine, read_file
from game.formats.source import Reading
from game.formats.symbol_grid import MEANINGS
from game.maze.level import Level
from game.storage.files.versioned_json import Versioned
from game.storage.files.zips import on_disk

if TYPE_CHECKING:
    from PIL.Image import Image


class Readings(Versioned):
    format: int = 2
    answers: dict[str, ReadOptions] = field(default_factory=dict)
    """By `LevelSource.key`. Format 1 had only `wall`, `meanings`, `start` and `exits`."""

    def remember(self, key: str, options: ReadOptions) -> None:
        self.answers[key] = replace(options, encoding=None)

    def answered(self, data: bytes, given: ReadOptions) -> ReadOptions | None:
        """The player's answer for a file of these bytes. Options that say how to read the file come before it."""
        if given.is_answer or not (answer := self.answers.get(_key(data, given))):
            return None
        meanings = tuple(pair for pair in answer.meanings if pair[1] in MEANINGS)
        # Chosen lines and corners find the maze in the whole file, so they take the place of its number.
        maze = None if answer.lines or answer.corners else given.maze
        return replace(answer, meanings=meanings, encoding=given.encoding, maze=maze, accept_guess=True)


def _key(data: bytes, options: ReadOptions) -> str:
    return f"{sha256(data).hexdigest()[:20]}/{options.maze or 1}"


class LevelSource:
    """One maze of a file, and what was found when it was last read."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.given = path, options
        self.options = options
        """The options to read with: the player's saved answer if one applies, or else those that were given."""
        self.mazes = 1
        self.can_be_reread = False
        self.awaits_confirmation = False
        """Whether the level rests on a guess that the player has not yet seen."""
        self.data = b""
        self.key = ""

    def recall(self, readings: Readings) -> None:
        """Fetch the file's bytes, and the player's answer for them."""
        self.data = read_file(on_disk(self.path))
        self.key = _key(self.data, self.given)
        given = replace(self.given, maze=self.given.maze or 1)
        answer = readings.answered(self.data, given)
        self.options, self.can_be_reread = answer or given, answer is not None

    def load(self, readings: Readings) -> Level:
        return self.find(readings).level

    def find(self, readings: Readings) -> ReaderFindings:
        self.recall(readings)
        try:
            findings = self._examine_as_answered()
        except LevelError:
            self.can_be_reread = True
            raise
        self.can_be_reread |= bool(findings.level.notes) or not findings.is_native
        self.awaits_confirmation = findings.is_guess
        return findings

    def _examine_as_answered(self) -> ReaderFindings:
        if self.options.is_answer and not self.given.is_answer:
            if self.options.maze is None:
                with suppress(LevelError):
                    self.examine(self.unanswered)  # Only this counts the file's other mazes.
            # An answer from an earlier release may not fit the way that the file is read now.
            with suppress(LevelError):
                return self.examine(self.options)
            self.options = self.unanswered
        return self.examine(self.options)

    def original(self) -> "Image | list[str] | None":
        return original_of(self.data, self.given.encoding)

    @property
    def unanswered(self) -> ReadOptions:
        return ReadOptions(encoding=self.given.encoding, maze=self.given.maze or 1)

    def examine(self, options: ReadOptions) -> ReaderFindings:
        """Read again, in another way, the bytes that were last loaded."""
        reading = Reading(options)
        try:
            return examine(self.data, str(self.path), reading, on_disk(self.path).parent)
        finally:
            self.mazes = max(self.mazes, reading.mazes) if options.is_answer else reading.mazes

    def siblings(self) -> list[ReadOptions]:
        """Options for reading each of the file's other mazes. There are none if a particular maze was asked for."""
        return [] if self.given.maze else [replace(self.given, maze=number) for number in range(2, self.mazes + 1)]
