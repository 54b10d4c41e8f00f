"""A recorded race: enough to run it again, and what to expect when that is done."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.race.command import Command
from game.race.course import Course
from game.race.rules import RULES_VERSION, Race, Result

Spans = Sequence[tuple[Command, int]]


@dataclass(frozen=True)
class Outcome:
    result: Result | None
    """None if the race was cut short."""
    tick: int
    steps: int
    gems: int

    @classmethod
    def of(cls, race: Race) -> "Outcome":
        return cls(race.result, race.tick, race.runners[0].steps, race.runners[0].gems)

    def __str__(self) -> str:
        ending = self.result.ending if self.result else "cut short"
        return f"{ending} at tick {self.tick}, after {self.steps} steps and {self.gems} gems"


@dataclass(frozen=True)
class Replay:
    course: Course
    script: Spans
    outcome: Outcome
    rules: int = RULES_VERSION

    def rerun(self) -> Race:
        race = Race(self.course)
        for command, ticks in self.script:
            race.step((command,), ticks)
        return race

    def drift(self, race: Race) -> str | None:
        """How `race`, a rerun of this recording, differs from it."""
        if (outcome := Outcome.of(race)) == self.outcome:
            return None
        return (
            f"the replay has drifted: it was recorded under rules {self.rules} as {self.outcome}, "
            f"but under rules {RULES_VERSION} it runs as {outcome}"
        )
