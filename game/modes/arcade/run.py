"""An Arcade run: twenty heats and a final boss, with lives, a score that buys perks, and a bank of planning time."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Final

from game.errors import InputError
from game.kernels.kernel import Engine, interpreted
from game.kernels.random_numbers import check_seed
from game.language import tr
from game.maze.level import MOST_BLOCKS
from game.modes.arcade.furnishing import topped_up
from game.modes.arcade.heat_generator import deal_heat
from game.modes.arcade.heats import (
    FINAL_HEAT,
    FIRST_CHOICE_HEAT,
    FIRST_DEAD_HEAT,
    FIRST_LIFT_HEAT,
    FIRST_MUD_HEAT,
    LAST_STEP,
    Brief,
    Kind,
    brief_for,
)
from game.modes.arcade.runners import RUNNERS
from game.modes.arcade.scoring import Award, award_for, island_multiple, shortest_lap
from game.modes.arcade.tiers import TOP_TIER, TWISTS, speed_multiple
from game.modes.rounds import ROUTE_SHOWN_AT, Round, is_learned
from game.race.course.course import Course
from game.race.course.difficulty import par_multiple
from game.race.make_course import make_course
from game.race.race import Race
from game.race.rules.perks import HOT_STREAK, MASON, PERK_BITS, PERKS, PROSPECTOR, QUICKSAND, SPARE_HEART

PERKS_OFFERED: Final = 3
FULL_BANK: Final = 30.0
LEAST_BANK: Final = 6.0
"""Seconds. However hard the last plan drew on the bank, the next has this long."""
BANKED_A_WIN: Final = 4.0
SECONDS_TO_MOVE_A_BLOCK: Final = 2.0
"""Above `easy`, so that trying every tile cannot take the place of reading the walls."""
_FIRST_BANK: Final = 20.0
_BOSS_BANK: Final = 5.0
_LOOK_SECONDS: Final = 1.0
_TOP_STREAK: Final = 5
_FIRST_PRICE: Final = 900
_PRICE_RISE: Final = 1600
_PUDDLES_OF_QUICKSAND: Final = 6


@dataclass
class Run:
    """It holds only plain values, so that it can be saved between heats."""

    seed: int
    difficulty: str
    taught: set[str] = field(default_factory=set)
    """The lessons that the player has had."""
    tier: int = 0
    runner: str = "fox"
    contest: bool = False
    """In a contest, a lesson gives its words but no help."""
    buys_perks: bool = True
    perks: list[str] = field(default_factory=list)
    """Their keys, oldest first."""
    step: int = 1
    """The race that comes next. It differs from the heat because the final boss takes several."""
    lost: int = 0
    score: int = 0
    streak: int = 0
    meter: int = 0
    """Points towards the next perk."""
    offers_made: int = 0
    bank: float = _FIRST_BANK
    tally: dict[str, int] = field(default_factory=dict)
    """Counts for the runners' feats: `wins`, `gems` and `tight islands`."""

    def __post_init__(self) -> None:
        par_multiple(self.difficulty)
        check_seed(self.seed)
        if unknown := [key for key in self.perks if key not in PERK_BITS]:
            words = tr(
                "there is no perk called {name}; choose from {names}", name=repr(unknown[0]), names=", ".join(PERK_BITS)
            )
            raise InputError(words)
        if not 0 <= self.tier <= TOP_TIER:
            raise InputError(tr("the tiers run from 1 to {top}", top=TOP_TIER))

    @property
    def rules(self) -> int:
        """The bits of the perks that are held, and of the runner's own rule."""
        return sum({PERK_BITS[key] for key in self.perks}) | RUNNERS[self.runner].rules

    @property
    def hearts(self) -> int:
        """The lives that the player would have if no heat had been lost."""
        twisted = sum(twist.lives for twist in TWISTS[: self.tier])
        return RUNNERS[self.runner].lives + twisted + bool(self.rules & SPARE_HEART)

    @property
    def lives(self) -> int:
        return max(0, self.hearts - self.lost)

    @property
    def wins(self) -> int:
        return self.tally.get("wins", 0)

    @property
    def won(self) -> bool:
        """Whether the final boss is beaten. The player may then go on, for the score."""
        return self.step > LAST_STEP

    @property
    def multiplier(self) -> int:
        wins_each = 2 if self.rules & HOT_STREAK else 3
        return min(_TOP_STREAK, 1 + self.streak // wins_each) if RUNNERS[self.runner].has_streak else 1

    @property
    def price(self) -> int:
        """The points that fill the meter."""
        return round(RUNNERS[self.runner].price * (_FIRST_PRICE + _PRICE_RISE * self.offers_made))

    @property
    def offer(self) -> list[int]:
        """The perks to choose from before the next heat, if the meter is full."""
        if self.meter < self.price or not (self.lives and self.buys_perks):
            return []
        chance = Random(f"{self.seed}/perks {self.offers_made}")
        return [perk for perk in sorted(PERKS, key=lambda _: chance.random()) if not perk & self.rules][:PERKS_OFFERED]

    @property
    def brief(self) -> Brief:
        return brief_for(self.seed, self.step, self.difficulty)

    def deal(self, step: int, engine: Engine = interpreted) -> Course:
        """This is slow, and depends on nothing that happens in the run, so it may be done ahead in another process."""
        return deal_heat(self.seed, brief_for(self.seed, step, self.difficulty), engine)

    def round_on(self, dealt: Course) -> Round:
        brief, lesson, course = self.brief, self._lesson(), self._as_played(dealt)
        waits = bool(lesson) and (self.step == 1 or not self.contest)
        holds_a_wall = all(rival.kind.hand for rival in dealt.rivals)  # If not, there would be nothing to read.
        helped = self.difficulty == "easy" or (lesson in ("block", "lift", "island") and waits) or not holds_a_wall
        return Round(
            course,
            brief.title,
            look_seconds=None if waits else _LOOK_SECONDS,
            plan_seconds=None if waits else self.bank,
            shows_route=helped or self.difficulty in ROUTE_SHOWN_AT,
            previews=helped,
            seconds_to_move_a_block=0.0 if helped else SECONDS_TO_MOVE_A_BLOCK,
            marks_islands=brief.number >= FIRST_CHOICE_HEAT
            and not any(each.hides_islands for each in TWISTS[: self.tier]),
            takes_calls=brief.kind is Kind.SPRINT and brief.number >= FIRST_DEAD_HEAT and not brief.foggy,
            lesson=lesson,
            runner=RUNNERS[self.runner].sprite,
            boss=brief.boss.sprite if brief.boss else "",
        )

    def award_for(self, race: Race) -> Award:
        if RUNNERS[self.runner].needs_a_gem and not race.course.dead and not race.players[0].gems:
            return Award()
        return award_for(race, self.multiplier, boss=self.brief.kind is Kind.BOSS)

    def settle(self, played: Round, race: Race, planned_seconds: float, award: Award) -> None:
        """Add a finished heat's award, and move on."""
        assert race.result
        if is_learned(played.lesson, race):
            self.taught.add(played.lesson)
        self.bank -= 0.0 if played.plan_seconds is None else planned_seconds
        if not race.result.winners:
            self.lose()
            return
        tight = island_multiple(shortest_lap(race), self.rules) > 1
        ends_a_heat = not FINAL_HEAT <= self.step < LAST_STEP
        for name, count in ("wins", ends_a_heat), ("gems", race.players[0].gems), ("tight islands", tight):
            self.tally[name] = self.tally.get(name, 0) + count
        takes_toll = any(twist.takes_toll for twist in TWISTS[: self.tier])
        self.score += award.points
        self.meter += award.points - takes_toll * award.base * self.multiplier
        self.streak, self.bank = self.streak + 1, self.bank + BANKED_A_WIN
        self._go_to(self.step + 1)

    def lose(self) -> None:
        """A stage of the final boss must be won, so it comes again."""
        self.lost, self.streak = self.lost + 1, 0
        self._go_to(self.step + (not self.brief.stage))

    def choose(self, perk: int | None) -> None:
        """With None, the offer is skipped, and half of the meter is kept."""
        self.meter -= self.price if perk else self.price // 2
        self.perks += [PERKS[perk].key] if perk else []
        self.offers_made += 1

    def feats(self) -> set[str]:
        """The runners that this run has earned."""
        return {key for key, each in RUNNERS.items() if each.feat and self.tally.get(each.tally, 0) >= each.needed}

    def _go_to(self, step: int) -> None:
        self.step = step
        self.bank = min(FULL_BANK, max(LEAST_BANK, self.bank) + _BOSS_BANK * (self.brief.kind is Kind.BOSS))

    def _as_played(self, dealt: Course) -> Course:
        """The heat as it was dealt to everyone, changed by the player's perks, runner and tier."""
        rules, level = self.rules, dealt.level
        maze = topped_up(
            dealt,
            Random(f"{self.seed}/extras {self.step}"),
            gems=int(bool(rules & PROSPECTOR)),
            key=self.brief.kind is Kind.TRAP and any(twist.locks_exits for twist in TWISTS[: self.tier]),
            quicksand=_PUDDLES_OF_QUICKSAND * bool(rules & QUICKSAND),
        )
        blocks = dealt.blocks and min(
            MOST_BLOCKS, dealt.blocks + bool(rules & MASON) + RUNNERS[self.runner].more_blocks
        )
        speed = level.speed and round(level.speed * speed_multiple(self.tier, self.brief), 1)
        changed = replace(level, maze=maze, speed=speed, blocks=blocks)
        course = dealt if maze is level.maze and speed == level.speed else make_course(changed, engine=dealt.engine)
        return replace(course, level=changed, perks=rules)

    def _lesson(self) -> str:
        brief, trap = self.brief, self.brief.kind is Kind.TRAP
        if self.step == 1:
            return "run"
        news = {
            "block": trap,
            "lift": trap and brief.number >= FIRST_LIFT_HEAT,
            brief.boss.rival if brief.boss else "boss": bool(brief.boss),
            "fog": brief.foggy,
            "call": brief.kind is Kind.SPRINT and not brief.foggy,
            brief.machinery: bool(brief.machinery),
            "key": brief.keyed,
            "island": brief.two_islands,
            "mud": brief.number >= FIRST_MUD_HEAT and trap,
        }
        return next((lesson for lesson, here in news.items() if here and lesson not in self.taught), "")
