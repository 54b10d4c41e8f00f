"""An Arcade run: lives, score, and a walker that gains on the player with every heat."""

from dataclasses import replace
from typing import Final, NamedTuple

from game.race.arcade_levels import heat_level
from game.race.clock import to_ticks
from game.race.course import Course, plan
from game.race.difficulty import PAR_MULTIPLES
from game.race.race import Race
from game.race.state import Ending

LIVES: Final = 3
INTERLUDE_SECONDS: Final = 1.6
"""From the end of one heat to the first sight of the next."""

# With each heat, this share is kept of the slack between the first heat's pace and look and the tightest.
_SLACK_KEPT = {"easy": 0.98, "normal": 0.965, "hard": 0.935, "expert": 0.89}
_PAR_MULTIPLE = PAR_MULTIPLES["easy"], 1.2
_LOOK_SECONDS = 2.4, 0.9
_FOG_ALLOWANCE = 1.35

_WIN_POINTS = 100
_CALL_POINTS = 200
GEM_POINTS: Final = 50
_WINS_A_MULTIPLIER = 3
_TOP_MULTIPLIER = 5
PHOTO_FINISH_TICKS: Final = to_ticks(0.3)


class Award(NamedTuple):
    base: int
    multiplier: int
    narrow: bool

    @property
    def points(self) -> int:
        return self.base * self.multiplier * (2 if self.narrow else 1)


class Run:
    def __init__(self, seed: int, difficulty: str) -> None:
        self.seed, self.difficulty = seed, difficulty
        self.heat = 1
        self.lives = LIVES
        self.score = 0
        self.wins = self.streak = 0

    @property
    def multiplier(self) -> int:
        return min(_TOP_MULTIPLIER, 1 + self.streak // _WINS_A_MULTIPLIER)

    @property
    def look_seconds(self) -> float:
        """The look and countdown before this heat."""
        return self._tightened(*_LOOK_SECONDS)

    def course(self) -> Course:
        level = heat_level(self.seed, self.heat)
        pace = self._tightened(*_PAR_MULTIPLE) * (_FOG_ALLOWANCE if level.fog else 1)
        return plan(replace(level, pace=pace), "normal")

    def settle(self, race: Race) -> Award:
        """Score a finished heat and move on to the next. Gems count only in a heat that is won."""
        assert race.result
        self.heat += 1
        if not race.result.winners:
            self.lives -= 1
            self.streak = 0
            return Award(0, 1, narrow=False)
        base = _CALL_POINTS if race.result.ending is Ending.RIGHT_CALL else _WIN_POINTS
        award = Award(base + GEM_POINTS * race.players[0].gems, self.multiplier, is_narrow_win(race))
        self.score += award.points
        self.wins += 1
        self.streak += 1
        return award

    def _tightened(self, first: float, tightest: float) -> float:
        return tightest + (first - tightest) * _SLACK_KEPT[self.difficulty] ** (self.heat - 1)


def is_narrow_win(race: Race) -> bool:
    return bool(race.result and race.result.winners) and race.deadline - race.tick <= PHOTO_FINISH_TICKS
