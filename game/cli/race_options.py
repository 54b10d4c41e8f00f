"""What the commands that race have in common."""

from collections.abc import Callable
from typing import Any

import click

from game.cli.output import show, show_json
from game.race.bots import BOTS
from game.race.clock import to_seconds
from game.race.difficulty import DIFFICULTIES
from game.race.race import Race

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def difficulty_option(default_is: str) -> Decorator:
    choices = click.Choice(DIFFICULTIES, case_sensitive=False)
    return click.option("--difficulty", type=choices, help=f"The walker's pace.  [default: {default_is}]")


def bot_option(default: str | None, default_is: str) -> Decorator:
    choices = click.Choice(list(BOTS), case_sensitive=False)
    return click.option("--bot", type=choices, default=default, help=f"Who plays.  [default: {default_is}]")


def report_race(race: Race, as_json: bool) -> None:
    result, course, runner = race.result, race.course, race.players[0]
    seconds = round(to_seconds(race.tick), 3)
    par = round(to_seconds(course.best.ticks), 3) if course.best else None
    if as_json:
        outcome = {"winner": result and result.winner, "player_steps": runner.steps, "seconds": seconds}
        details = {"ending": result and result.ending, "ticks": race.tick, "gems": runner.gems, "par": par}
        show_json(outcome | details | {"level": course.level.title, "rival": course.rivals[0].name})
        return
    verdict = f"the {result.winner} wins ({result.ending})" if result else "cut short"
    against = f"par {par:.2f} s" if par else "no way out"
    show(f"{course.level.title or 'Race'}: {verdict} at {seconds:.2f} s; {runner.steps} steps, {against}")
