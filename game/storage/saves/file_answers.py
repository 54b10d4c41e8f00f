"""How the player has said that a file is to be read. A file is known by its bytes, so the answer follows a copy."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from msgspec import Struct, field

from game.formats import ReadOptions
from game.formats.reader import Findings, examine, read_file
from game.formats.source import Reading
from game.formats.symbol_grid import MEANINGS
from game.maze.level import Level
from game.storage.files.json_file import Versioned
from game.storage.files.zips import on_disk


class Answer(Struct):
    wall: str | None = None
    meanings: list[tuple[str, str]] = field(default_factory=list)
    start: tuple[int, int] | None = None
    exits: list[tuple[int, int]] = field(default_factory=list)


class Readings(Versioned):
    answers: dict[str, Answer] = field(default_factory=dict)
    """By `LevelSource.key`."""

    def remember(self, key: str, options: ReadOptions) -> None:
        self.answers[key] = Answer(options.wall, list(options.meanings), options.start, list(options.exits))

    def answered(self, data: bytes, given: ReadOptions) -> ReadOptions | None:
        """The player's saved answer for a file of these bytes. None if `given` already names symbols or doors."""
        if given != ReadOptions(encoding=given.encoding, maze=given.maze):
            return None
        if not (answer := self.answers.get(_key(data, given))):
            return None
        meanings = tuple(pair for pair in answer.meanings if pair[1] in MEANINGS)
        return replace(given, wall=answer.wall, meanings=meanings, start=answer.start, exits=tuple(answer.exits))


def _key(data: bytes, options: ReadOptions) -> str:
    return f"{sha256(data).hexdigest()[:20]}/{options.maze or 1}"


class LevelSource:
    """One maze of a file, and what was found when it was last read."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.given = path, options
        self.options = options
        """The options to read with: the player's saved answer if one applies, or else those that were given."""
        self.mazes = 1
        self.guessed = False
        self._data = b""
        self.key = ""

    def recall(self, readings: Readings) -> None:
        """Fetch the file's bytes, and the player's answer for them."""
        self._data = read_file(on_disk(self.path))
        self.key = _key(self._data, self.given)
        given = replace(self.given, maze=self.given.maze or 1)
        answer = readings.answered(self._data, given)
        self.options, self.guessed = answer or given, answer is not None

    def load(self, readings: Readings) -> Level:
        self.recall(readings)
        findings = self.examine(self.options)
        self.guessed |= findings.guessed
        return findings.level

    @property
    def unanswered(self) -> ReadOptions:
        return ReadOptions(encoding=self.given.encoding, maze=self.given.maze or 1)

    def examine(self, options: ReadOptions) -> Findings:
        """Read again, in another way, the bytes that were last loaded."""
        reading = Reading(options)
        try:
            return examine(self._data, str(self.path), reading, on_disk(self.path).parent)
        finally:
            self.mazes = reading.mazes

    def siblings(self) -> list[ReadOptions]:
        """Options for reading each of the file's other mazes. There are none if a particular maze was asked for."""
        return [] if self.given.maze else [replace(self.given, maze=number) for number in range(2, self.mazes + 1)]
