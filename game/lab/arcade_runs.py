"""Whole Arcade runs by a bot."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import median
from typing import Final

from game.errors import InputError
from game.kernels.engines import engine_for
from game.kernels.random_numbers import check_seed
from game.language import tr
from game.maze.grid import Position
from game.modes.arcade.gambler import favourite_perk
from game.modes.arcade.heats import Kind
from game.modes.arcade.run import Run
from game.modes.bot_names import bot_called
from game.modes.rounds import interlude_seconds
from game.race.bots import raced
from game.race.course.course import Course
from game.race.human_model import Dice
from game.race.plan.where_blocks_may_stand import prospect
from game.race.rules.clock import to_seconds
from game.race.solver.detours_by_tile import ranked_tiles
from game.system.worker_pool import cores, in_order

_SECONDS_TO_CHOOSE_A_PERK: Final = 3.0
_SECONDS_A_RUN: Final = 10.0
"""Interpreted, and roughly."""
_WORTH_PROCESSES: Final = 20


@dataclass
class BotRun:
    """A run that a bot plays, a heat at a time."""

    run: Run
    bot: str
    heats: int = 0
    seconds: float = 0.0
    seconds_in_control: float = 0.0
    traps: int = 0
    longest_taken: int = 0
    """The traps in which the bot's first or only block was on a tile that adds the most steps."""

    @property
    def is_over(self) -> bool:
        return self.run.won or not self.run.lives

    def play_heat(self, dealt: Course) -> None:
        run, dice = self.run, Dice(Random(f"{self.run.seed}/hands {self.heats}"))
        played = run.round_on(dealt)
        plan = bot_called(self.bot)(played.course, dice.chance, ())
        race = raced(played.course, plan, dice)
        if run.brief.kind is Kind.TRAP:
            self.traps += 1
            self.longest_taken += _takes_longest(played.course, plan.blocks)
        run.settle(played, race, to_seconds(plan.ticks), run.award_for(race))
        in_control = to_seconds(plan.ticks + race.tick)
        self.heats, self.seconds_in_control = self.heats + 1, self.seconds_in_control + in_control
        self.seconds += in_control + played.wait_seconds + interlude_seconds(won=bool(race.state.winners))
        while offer := run.offer:
            run.choose(favourite_perk(offer) if self.bot == "gambler" else offer[0])
            self.seconds += _SECONDS_TO_CHOOSE_A_PERK


def after_another_heat(playing: BotRun) -> BotRun:
    playing.play_heat(playing.run.deal(playing.run.step))
    return playing


def _takes_longest(course: Course, blocks: Sequence[Position]) -> bool:
    best = ranked_tiles(course, (), 1)
    return bool(best) and any(prospect(course, (), block).steps >= best[0][1].steps for block in blocks)


@dataclass(frozen=True)
class ArcadeRuns:
    runs: int
    win_share: float
    median_score: float
    median_heats: float
    """The median of heats played, including the lost ones."""
    median_perks: float
    median_seconds: float
    share_in_control: float
    """The share of all the time that was spent planning or running."""
    share_longest: float
    """Of the traps, those in which the bot took the longest detour."""


def arcade_runs(
    runs: int,
    *,
    bot: str,
    difficulty: str,
    seed: int,
    tier: int = 0,
    perks: Sequence[str] | None = None,
    processes: bool = False,
) -> ArcadeRuns:
    """Run number `n` is the game's run for the seed `seed + n`. With `perks`, the bot holds just those throughout."""
    if runs < 1:
        raise InputError(tr("ask for at least one run"))
    check_seed(seed + runs - 1, tr("last seed"))
    bot_called(bot)
    first = Run(seed, difficulty, tier=tier, buys_perks=perks is None, perks=list(perks or ()))
    jobs = cores() if processes and runs >= _WORTH_PROCESSES else 1
    return summed_up(list(in_order(partial(_play, bot, first, runs), range(seed, seed + runs), jobs, processes=True)))


def summed_up(played: Sequence[BotRun]) -> ArcadeRuns:
    def share(part: Callable[[BotRun], float], whole: Callable[[BotRun], float]) -> float:
        return round(sum(map(part, played)) / (sum(map(whole, played)) or 1), 3)

    return ArcadeRuns(
        len(played),
        share(lambda each: each.run.won, lambda each: 1),
        median(each.run.score for each in played),
        median(each.heats for each in played),
        median(len(each.run.perks) for each in played),
        round(median(each.seconds for each in played), 1),
        share(lambda each: each.seconds_in_control, lambda each: each.seconds),
        share(lambda each: each.longest_taken, lambda each: each.traps),
    )


def _play(bot: str, first: Run, runs: int, seed: int) -> BotRun:
    playing, engine = BotRun(replace(deepcopy(first), seed=seed), bot), engine_for(runs * _SECONDS_A_RUN)
    while not playing.is_over:
        playing.play_heat(playing.run.deal(playing.run.step, engine))
    return playing
