"""What the player has achieved: the top tens, the Daily's first tries, and each level's medals and best run."""

from datetime import date
from hashlib import sha256

from msgspec import Struct, field
from msgspec.structs import replace

from game.maze.level import Level
from game.race.medals import Medal
from game.race.race import RULES_VERSION
from game.storage.files.versioned_json import Versioned
from game.storage.saves.daily_results import DailyDetour, DailyRun, Day
from game.storage.saves.stored_commands import Count, StoredBlocks, StoredPace, StoredSpan

TABLE_SIZE = 10
SCORING = 3
"""The version of Arcade's scoring. Points from different versions cannot be compared."""
EARLIER = "earlier"
"""The name of the table for the first version's scores, which all difficulties share. The second's tables start so."""


class Score(Struct):
    run: str
    """Tells runs apart, so that a score saved at once can be given its initials later."""
    initials: str
    points: Count
    heats: Count
    difficulty: str
    seed: Count
    date: str
    scoring: int = 1
    tier: Count = 0
    won: bool = False

    @property
    def table(self) -> str:
        if self.scoring == SCORING:
            return self.difficulty
        return EARLIER if self.scoring == 1 else f"{EARLIER} {self.difficulty}"


class LevelRecord(Struct):
    ticks: Count
    medals: set[Medal]
    ghost: list[StoredSpan]
    rules: int = RULES_VERSION
    blocks: StoredBlocks = field(default_factory=list)
    pace: StoredPace | None = None
    """When a lift takes effect depends on the robot, so a ghost with blocks keeps the pace that it raced."""


class Records(Versioned, kw_only=True):
    format: int = 3
    scores: list[Score] = field(default_factory=list)
    """The scores of all the tables together, best first."""
    levels: dict[str, LevelRecord] = field(default_factory=dict)
    """The best run on each level, by the level's `fingerprint`."""
    taught: set[str] = field(default_factory=set)
    """The lessons that the player has had."""
    losses: dict[str, Count] = field(default_factory=dict)
    """How often each campaign level has been lost, by its `fingerprint`."""
    detours: dict[int, Count] = field(default_factory=dict)
    """The medals won, by the puzzle's number."""
    chapter_detours: dict[str, Count] = field(default_factory=dict)
    """The medals won in Detour's chapters, by the puzzle's `fingerprint`."""
    days: dict[date, Day] = field(default_factory=dict)
    gambler: dict[date, Count] = field(default_factory=dict)
    """What the `gambler` bot scored in each day's run."""
    tiers_open: Count = 0
    """One more than the highest tier that has been won, where a run with no tier is tier 0."""
    runners: set[str] = field(default_factory=set)
    """The keys of the runners that have been earned."""
    best_tally: dict[str, Count] = field(default_factory=dict)
    """The most that one run has counted towards each feat."""

    def day(self, day: date) -> Day:
        return self.days.get(day) or Day()

    def table(self, name: str) -> list[Score]:
        """The top ten of a difficulty, or `EARLIER`."""
        return [score for score in self.scores if score.table == name][:TABLE_SIZE]

    def add_lessons(self, lessons: set[str]) -> None:
        self.taught |= lessons

    def add_progress(self, tiers_open: int, runners: set[str], tally: dict[str, int]) -> None:
        self.tiers_open, self.runners = max(self.tiers_open, tiers_open), self.runners | runners
        for name, count in tally.items():
            self.best_tally[name] = max(count, self.best_tally.get(name, 0))

    def add_detour(self, number: int, medals: int) -> None:
        self.detours[number] = max(medals, self.detours.get(number, 0))

    def add_chapter_detour(self, level: str, medals: int) -> None:
        self.chapter_detours[level] = max(medals, self.chapter_detours.get(level, 0))

    def add_daily_run(self, day: date, run: DailyRun) -> None:
        if (self.day(day).run or run).run == run.run:
            self.days[day] = replace(self.day(day), run=run)

    def add_daily_detour(self, day: date, detour: DailyDetour) -> None:
        self.days[day] = replace(self.day(day), detour=self.day(day).detour or detour)

    def add_gambler(self, day: date, points: int) -> None:
        self.gambler[day] = points

    def add_score(self, score: Score) -> None:
        others = [other for other in self.scores if other.run != score.run]
        self.scores = sorted([*others, score], key=lambda entry: -entry.points)
        self.scores = [each for each in self.scores if each in self.table(each.table)]

    def add_loss(self, level: str) -> None:
        self.losses[level] = self.losses.get(level, 0) + 1

    def add_win(self, level: str, win: LevelRecord) -> None:
        """Keep the quicker run, and every medal of both."""
        before = self.levels.get(level, win)
        quicker = win if win.ticks < before.ticks else before
        self.levels[level] = replace(quicker, medals=win.medals | before.medals)


def fingerprint(level: Level) -> str:
    """A level is known by its maze, so records follow a file that is renamed, moved or retitled."""
    maze = level.maze
    return sha256(f"{maze.cols} {maze.cell(maze.start)} ".encode() + maze.cells).hexdigest()[:20]
