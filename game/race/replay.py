"""A recorded race: enough to run it again, and the outcome that the rerun should have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.language import tr
from game.maze.grid import Position
from game.race.course.course import Course
from game.race.course.rivals import Recording
from game.race.live_race import Result
from game.race.race import RULES_VERSION, Race
from game.race.rules.command import Command

RecordedScript = Sequence[tuple[Command, int]]


class ReplayOutcome(NamedTuple):
    result: Result | None
    """None if the race was cut short."""
    tick: int
    steps: int
    gems: int

    @classmethod
    def of(cls, race: Race) -> "ReplayOutcome":
        return cls(race.result, race.tick, race.players[0].steps, race.players[0].gems)

    def __str__(self) -> str:
        ending = self.result.ending if self.result else "cut short"
        return tr(
            "{ending} at tick {tick}, after {steps} steps and {gems} gems",
            ending=ending,
            tick=self.tick,
            steps=self.steps,
            gems=self.gems,
        )


@dataclass(frozen=True)
class Replay:
    course: Course
    script: RecordedScript
    outcome: ReplayOutcome
    blocks: Sequence[Position] = ()
    rules: int = RULES_VERSION

    @classmethod
    def of(cls, race: Race, script: RecordedScript) -> "Replay":
        """Record a race. A user's walker is replaced by the routes that it took."""
        rivals = [
            rival if isinstance(rival.walker, str) else rival._replace(walker=Recording(list(routes)))
            for rival, routes in zip(race.course.rivals, race.routes, strict=True)
        ]
        return cls(
            replace(race.course, rivals=rivals), script, ReplayOutcome.of(race), race.placing[0] if race.placing else ()
        )

    def lined_up(self) -> Race:
        race = Race(self.course)
        if self.blocks:
            race.set_blocks([self.blocks])
        return race

    def rerun(self) -> Race:
        race = self.lined_up()
        for command, ticks in self.script:
            race.step((command,), ticks)
        return race

    def drift(self, race: Race) -> str | None:
        """A message that says how `race`, a rerun of this recording, ended differently. None if it did not."""
        if (outcome := ReplayOutcome.of(race)) == self.outcome:
            return None
        return tr(
            "the replay has drifted: it was recorded under rules {rules} as {outcome}, but under rules "
            "{rules_version} it runs as {outcome_now}",
            rules=self.rules,
            outcome=self.outcome,
            rules_version=RULES_VERSION,
            outcome_now=outcome,
        )
