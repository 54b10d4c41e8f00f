"""What the commands that race have in common."""

import os
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any

import click

from game.cli.output import show, show_json
from game.episodes.policies import Policy
from game.language import tr
from game.maze.level import MOST_BLOCKS
from game.modes.bot_names import BOTS
from game.race.course.difficulty import DIFFICULTIES
from game.race.race import Race
from game.race.rules.clock import to_seconds
from game.race.rules.pace import FASTEST, SLOWEST

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def difficulty_option(default_is: str) -> Decorator:
    choices = click.Choice(DIFFICULTIES, case_sensitive=False)
    return click.option("--difficulty", type=choices, help=f"The walker's pace.  [default: {default_is}]")


def _find_bot(_context: click.Context, _option: click.Parameter, text: str | None) -> str | Policy | None:
    if text is None or text.lower() in BOTS:
        return text and text.lower()
    file, _, name = text.rpartition(":")
    if not (file and name.isidentifier()):
        raise click.BadParameter(
            tr(
                "There is no bot called {text}. Choose from {names}, or give FILE.py:Name.",
                text=repr(text),
                names=", ".join(BOTS),
            )
        )
    return Policy.load(Path(os.path.expanduser(file)), name)  # noqa: PTH111 (a Path raises on an unknown user)


def bot_option(default: str | None, default_is: str) -> Decorator:
    about = f"Who plays: {', '.join(BOTS)}, or your own policy as FILE.py:Name.  [default: {default_is}]"
    return click.option("--bot", metavar="B", default=default, callback=_find_bot, help=about)


def _check_speed(_context: click.Context, _option: click.Parameter, speed: float | None) -> float | None:
    if speed is not None and not SLOWEST <= speed <= FASTEST:
        raise click.BadParameter(
            tr(
                "{speed} is not from {slowest} to {fastest} tiles a second.",
                speed=f"{speed:g}",
                slowest=SLOWEST,
                fastest=FASTEST,
            )
        )
    return speed


speed_option = click.option(
    "--speed", type=float, callback=_check_speed, metavar="S", help="The walker's tiles a second, in place of a pace."
)
blocks_option = click.option(
    "--blocks", type=click.IntRange(0, MOST_BLOCKS), metavar="N", help="Blocks to set before the signal, from 0 to 3."
)


def report_race(race: Race, as_json: bool) -> None:
    result, course, runner = race.result, race.course, race.players[0]
    seconds = round(to_seconds(race.tick), 3)
    par = round(to_seconds(course.best.ticks), 3) if course.best else None
    if as_json:
        outcome = {"winner": result and result.winner, "player_steps": runner.steps, "seconds": seconds}
        details = {"ending": result and result.ending, "ticks": race.tick, "gems": runner.gems, "par": par}
        first = min(range(len(race.robots)), key=lambda who: race.robots[who].due)
        rival = {"rival": course.rivals[first].name, "rival_steps": race.robots[first].steps}
        traps = {"marooned": any(robot.marooned for robot in race.robots), "blocks": list(chain(*race.placing))}
        show_json(outcome | details | {"level": course.level.title} | rival | traps)
        return
    verdict = f"the {result.winner} wins ({result.ending})" if result else "cut short"
    verdict += ", the walker marooned," * any(robot.marooned for robot in race.robots)
    against = f"par {par:.2f} s" if par else "no way out"
    show(f"{course.level.title or 'Race'}: {verdict} at {seconds:.2f} s; {runner.steps} steps, {against}")
