"""Two players against each other and the robot. Each has a block, to use on the robot or on the other."""

from dataclasses import replace
from typing import Final

from game.kernels.kernel import Engine, interpreted
from game.language import tr
from game.modes.arcade.heat_generator import deal_heat
from game.modes.arcade.heats import FIRST_DEAD_HEAT, FIRST_MUD_HEAT, Kind, brief_for
from game.modes.rounds import ROUTE_SHOWN_AT, Round
from game.race.course.course import Course
from game.race.race import Race

POINTS_TO_WIN: Final = 20
HEAT_POINTS: Final = 3
MATCH_GEM_POINTS: Final = 1
ROBOT: Final = 2
"""The robot's index in `Match.points`."""

_PLAN_SECONDS: Final = 8.0
_LOOK_SECONDS: Final = 1.8
_SPRINT_EVERY: Final = FIRST_DEAD_HEAT


class Match:
    def __init__(self, seed: int, difficulty: str) -> None:
        self.seed, self.difficulty = seed, difficulty
        self.heat = 1
        self.points = [0, 0, 0]

    @property
    def champion(self) -> int | None:
        """The index of the match's winner, or None while nobody has enough points or the lead is tied."""
        first, second, _ = sorted(self.points, reverse=True)
        return self.points.index(first) if second < first >= POINTS_TO_WIN else None

    def deal(self, heat: int, engine: Engine = interpreted) -> Course:
        """Make a heat's course: an Arcade sprint, or an early trap, which leaves a block spare for the other player."""
        sprint = heat % _SPRINT_EVERY == 0
        brief = brief_for(
            self.seed + heat, FIRST_DEAD_HEAT if sprint else min(heat + 1, FIRST_MUD_HEAT), self.difficulty
        )
        brief = brief._replace(
            kind=Kind.SPRINT if sprint else Kind.TRAP,
            boss=None,
            dead=sprint and brief.dead,
            machinery="",
            two_islands=False,
        )
        course = deal_heat(self.seed + heat, brief, engine)
        return replace(course, level=replace(course.level, theme=brief._replace(number=2 * heat - 1).theme))

    def round_on(self, dealt: Course) -> Round:
        lesson = {1: "match", FIRST_DEAD_HEAT: "match-call"}.get(self.heat, "")
        return Round(
            dealt,
            tr("Heat {heat} · Robot has {points}", heat=self.heat, points=self.points[ROBOT]),
            look_seconds=None if lesson == "match-call" else _LOOK_SECONDS,
            plan_seconds=None if lesson else _PLAN_SECONDS,
            shows_route=self.difficulty in ROUTE_SHOWN_AT,
            takes_calls=not dealt.level.blocks,
            lesson=lesson,
        )

    def settle(self, race: Race) -> list[int]:
        """Score a heat, and return the points gained by each player and the robot. Gems count whoever wins."""
        assert race.result
        gains = [*(player.gems * MATCH_GEM_POINTS for player in race.players), 0]
        for winner in race.result.winners or (ROBOT,):
            gains[winner] += HEAT_POINTS
        self.points = [points + gain for points, gain in zip(self.points, gains, strict=True)]
        self.heat += 1
        return gains
