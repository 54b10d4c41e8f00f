"""An Arcade run: heats until three are lost, with a score, a bank of planning time, and a perk after each boss."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import Final

from game.kernels.kernel import Engine, interpreted
from game.language import term, tr
from game.maze.level import MOST_BLOCKS
from game.modes.arcade.heat_generator import deal_heat
from game.modes.arcade.heats import FIRST_DEAD_HEAT, FIRST_LIFT_HEAT, FIRST_MUD_HEAT, Brief, Kind, brief_for
from game.modes.arcade.scoring import Award, award_for
from game.modes.rounds import ROUTE_SHOWN_AT, Round, is_learned
from game.race.course.course import Course
from game.race.course.difficulty import par_multiple
from game.race.race import Race
from game.race.rules.clock import to_seconds
from game.race.rules.perks import MASON, PERKS

LIVES: Final = 3
PERKS_OFFERED: Final = 3
PERKS_HELD: Final = 3
"""A further one takes the place of the oldest, so that a long run keeps changing."""
FULL_BANK: Final = 30.0
LEAST_BANK: Final = 4.0
"""Seconds. However hard the last plan drew on it, the next has this long."""

_FIRST_BANK: Final = 20.0
_BOSS_BANK: Final = 5.0
_LOOK_SECONDS: Final = 1.0
_WINS_A_MULTIPLIER: Final = 3
_TOP_MULTIPLIER: Final = 5


class Run:
    def __init__(self, seed: int, difficulty: str, taught: Collection[str] = (), *, contest: bool = False) -> None:
        """`taught` names the lessons that the player has had. In a `contest` the others give words, but no help."""
        par_multiple(difficulty)
        self.seed, self.difficulty, self.taught = seed, difficulty, set(taught)
        self.contest = contest
        self.heat, self.lives, self.bank = 1, LIVES, _FIRST_BANK
        self.score = self.wins = self.streak = 0
        self.perks: list[int] = []
        """Oldest first."""
        self.offer: list[int] = []
        """The perks to choose from before the next heat."""

    @property
    def multiplier(self) -> int:
        return min(_TOP_MULTIPLIER, 1 + self.streak // _WINS_A_MULTIPLIER)

    @property
    def brief(self) -> Brief:
        return brief_for(self.seed, self.heat, self.difficulty)

    def deal(self, heat: int, engine: Engine = interpreted) -> Course:
        """Slow, and it depends on nothing that happens in the run, so it may be done ahead, elsewhere."""
        return deal_heat(self.seed, brief_for(self.seed, heat, self.difficulty), engine)

    def round_on(self, dealt: Course) -> Round:
        brief, lesson = self.brief, self._lesson()
        waits = bool(lesson) and (self.heat == 1 or not self.contest)
        holds_a_wall = all(rival.kind.hand for rival in dealt.rivals)  # If not, there would be nothing to read.
        blocks = dealt.blocks and min(MOST_BLOCKS, dealt.blocks + (MASON in self.perks))
        return Round(
            replace(dealt, level=replace(dealt.level, blocks=blocks), perks=sum(self.perks)),
            tr(
                "Heat {heat} · {name}", heat=self.heat, name=brief.boss.name if brief.boss else term(brief.kind).title()
            ),
            look_seconds=None if waits else _LOOK_SECONDS,
            plan_seconds=None if waits else self.bank,
            shows_route=self.difficulty in ROUTE_SHOWN_AT or lesson in ("block", "lift") or not holds_a_wall,
            takes_calls=brief.kind is Kind.SPRINT and self.heat >= FIRST_DEAD_HEAT and not brief.foggy,
            lesson=lesson,
        )

    def award_for(self, race: Race) -> Award:
        return award_for(race, self.multiplier, boss=self.brief.kind is Kind.BOSS)

    def settle(self, played: Round, race: Race, planned_seconds: float, award: Award) -> None:
        """Add a finished heat's award, and move on to the next heat."""
        assert race.result
        boss, won = self.brief.kind is Kind.BOSS, bool(race.result.winners)
        if is_learned(played.lesson, race):
            self.taught.add(played.lesson)
        self.score += award.points
        self.wins += won
        self.streak = self.streak + 1 if won else 0
        self.lives -= not won
        if boss and self.lives:
            self.offer = self._perks_on_offer()
        self.heat += 1
        spent = 0.0 if played.plan_seconds is None else planned_seconds
        bonus = _BOSS_BANK * (self.brief.kind is Kind.BOSS)
        self.bank = min(FULL_BANK, max(LEAST_BANK, self.bank - spent + to_seconds(award.spare_ticks)) + bonus)

    def choose(self, perk: int) -> None:
        assert perk in self.offer
        self.perks, self.offer = [*self.perks, perk][-PERKS_HELD:], []

    def _perks_on_offer(self) -> list[int]:
        chance = Random(f"{self.seed}/perks {self.heat}")
        return [perk for perk in sorted(PERKS, key=lambda _: chance.random()) if perk not in self.perks][:PERKS_OFFERED]

    def _lesson(self) -> str:
        brief, trap = self.brief, self.brief.kind is Kind.TRAP
        if self.heat == 1:
            return "run"
        news = {
            "block": trap,
            "lift": trap and self.heat >= FIRST_LIFT_HEAT,
            brief.boss.rival if brief.boss else "boss": bool(brief.boss),
            "fog": brief.foggy,
            "call": brief.kind is Kind.SPRINT and not brief.foggy,
            brief.machinery: bool(brief.machinery),
            "key": brief.keyed,
            "mud": self.heat >= FIRST_MUD_HEAT and trap,
        }
        return next((lesson for lesson, here in news.items() if here and lesson not in self.taught), "")
