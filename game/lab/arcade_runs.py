"""Whole Arcade runs by a bot."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import median
from typing import Final, NamedTuple

from game.errors import InputError
from game.kernels.engines import engine_for
from game.kernels.random_numbers import check_seed
from game.language import tr
from game.modes.arcade.run import Run
from game.modes.rounds import interlude_seconds
from game.race.bots import bot_called, raced
from game.race.route_running import Dice
from game.race.rules.clock import to_seconds
from game.system.worker_pool import cores, in_order

MOST_HEATS: Final = 100
"""A run is stopped after this many heats, in case the bot never loses."""

_SECONDS_TO_CHOOSE_A_PERK: Final = 3.0
_SECONDS_A_RUN: Final = 0.15
"""Roughly the time that compiling saves on each run."""
_WORTH_PROCESSES: Final = 20


class _Played(NamedTuple):
    score: int
    heats: int
    seconds: float
    seconds_in_control: float


@dataclass(frozen=True)
class ArcadeRuns:
    runs: int
    median_score: float
    median_heats: float
    """The median of heats played, including the lost ones."""
    median_seconds: float
    share_in_control: float
    """The share of all the time that was spent planning or running."""


def arcade_runs(runs: int, *, bot: str, difficulty: str, seed: int, processes: bool = False) -> ArcadeRuns:
    """Run number `n` is the game's run for the seed `seed + n`."""
    if runs < 1:
        raise InputError(tr("ask for at least one run"))
    check_seed(seed + runs - 1, tr("last seed"))
    bot_called(bot)
    jobs = cores() if processes and runs >= _WORTH_PROCESSES else 1
    played = list(in_order(partial(_play, bot, difficulty, runs), range(seed, seed + runs), jobs, processes=True))
    scores, heats, seconds, in_control = zip(*played, strict=True)
    return ArcadeRuns(
        runs, median(scores), median(heats), round(median(seconds), 1), round(sum(in_control) / sum(seconds), 3)
    )


def _play(bot: str, difficulty: str, runs: int, seed: int) -> _Played:
    run, dice, engine = Run(seed, difficulty), Dice(Random(seed)), engine_for(runs * _SECONDS_A_RUN)
    seconds = in_control = 0.0
    while run.lives and run.heat <= MOST_HEATS:
        played = run.round_on(replace(run.deal(run.heat, engine), engine=engine))
        plan = bot_called(bot)(played.course, dice.chance, ())
        race = raced(played.course, plan, dice)
        run.settle(played, race, to_seconds(plan.ticks), run.award_for(race))
        in_control += to_seconds(plan.ticks + race.tick)
        seconds += (
            to_seconds(plan.ticks + race.tick) + played.wait_seconds + interlude_seconds(won=bool(race.state.winners))
        )
        if run.offer:
            run.choose(run.offer[0])
            seconds += _SECONDS_TO_CHOOSE_A_PERK
    return _Played(run.score, run.heat - 1, seconds, in_control)
