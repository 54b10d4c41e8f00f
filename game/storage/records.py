"""What the player has achieved: the top ten, and for each level the medals and the best run."""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct, field

from game.maze.level import Level
from game.race.medals import Medal
from game.race.race import RULES_VERSION
from game.storage.json_file import Versioned
from game.storage.scripts import Count, StoredSpan

TABLE_SIZE = 10


class Score(Struct):
    run: str
    """Tells runs apart, so that a score saved at once can be given its initials later."""
    initials: str
    points: Count
    heats: Count
    difficulty: str
    seed: Count
    date: str


class LevelRecord(Struct):
    ticks: Count
    medals: set[Medal]
    ghost: list[StoredSpan]
    rules: int = RULES_VERSION


class Records(Versioned):
    scores: Annotated[list[Score], Meta(max_length=TABLE_SIZE)] = field(default_factory=list)
    levels: dict[str, LevelRecord] = field(default_factory=dict)
    """By `fingerprint`."""

    def add_score(self, score: Score) -> None:
        others = [other for other in self.scores if other.run != score.run]
        self.scores = sorted([*others, score], key=lambda entry: -entry.points)[:TABLE_SIZE]

    def add_win(self, level: str, win: LevelRecord) -> None:
        """Keep the quicker run, and every medal of both."""
        before = self.levels.get(level, win)
        quicker = win if win.ticks < before.ticks else before
        self.levels[level] = LevelRecord(quicker.ticks, win.medals | before.medals, quicker.ghost, quicker.rules)


def fingerprint(level: Level) -> str:
    """A level is known by its maze, so records follow a file that is renamed, moved or retitled."""
    maze = level.maze
    return sha256(f"{maze.cols} {maze.cell(maze.start)} ".encode() + maze.cells).hexdigest()[:20]
