"""`mazerace race`: many races, rules only."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from game.cli.exit_status import BAD_INPUT
from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, maze_options, walker_option
from game.cli.output import show, show_json, tell
from game.cli.paths import LEVEL, levels_in
from game.cli.race_options import blocks_option, bot_option, difficulty_option, speed_option
from game.episodes.policies import Policy
from game.errors import InputError, explain
from game.formats import ReadOptions
from game.lab.race_series import race_series
from game.language import tr
from game.maze.generate.recipes import Recipe
from game.maze.level import Level
from game.maze.walkers.walking import Walker
from game.storage.packs import holds_levels


@click.command("race", short_help="Race a bot against the walker many times.")
@click.argument("level", type=LEVEL, required=False)
@click.option("-n", "count", type=click.IntRange(1), default=100, metavar="N", help="How many races.  [default: 100]")
@bot_option("human", "human")
@difficulty_option("normal")
@speed_option
@blocks_option
@click.option("--arcade", is_flag=True, help="Play N whole Arcade runs instead, from --seed on.")
@click.option("--tier", metavar="N", help="With --arcade, the tier: from 1, or `top`.")
@click.option("--perks", metavar="KEY,...", help="With --arcade, hold just these perks for the whole run.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@walker_option
@maze_options
@level_options
def command(
    level: str | None,
    count: int,
    bot: str | Policy,
    difficulty: str | None,
    speed: float | None,
    blocks: int | None,
    arcade: bool,
    tier: str | None,
    perks: str | None,
    as_json: bool,
    walker: Walker | None,
    generated: MazeChoice,
    reading: ReadOptions,
) -> int:
    """Race a bot against the walker many times: on LEVEL, on each level of a folder, or on random mazes."""
    seed, recipe = generated.seed or 0, generated.recipe
    if arcade:
        if level or walker or speed or blocks is not None or recipe != Recipe() or generated.index is not None:
            raise InputError(
                tr("--arcade deals its own mazes and robots, so it takes no level, walker, speed or blocks.")
            )
        if isinstance(bot, Policy):
            raise InputError(tr("--arcade takes only the built-in bots. Leave it out to race a policy."))
        refuse_without_files(reading)
        _arcade(count, bot, difficulty or "normal", seed, tier, perks, as_json)
        return 0
    if tier is not None or perks is not None:
        raise InputError(tr("--tier and --perks need --arcade."))
    race = partial(_race, count, bot, difficulty or "normal", walker, seed, speed, blocks, as_json)
    if not level:
        refuse_without_files(reading)
        race(recipe if generated.index is None else Level(recipe.maze(seed, generated.index)), kind=recipe.kind)
        return 0
    generated.refuse_beside_files()
    if not holds_levels(Path(level)):
        race(read_level(level, reading), file=level)
        return 0
    failures: list[str] = []
    for file in levels_in(level, lambda error: failures.append(explain(error))):
        try:
            race(read_level(file, reading), file=file, heading=f"{file}: ")
        except InputError as error:
            failures.append(str(error) if file in str(error) else tr("{file}: {error}", file=file, error=error))
    for failure in failures:
        tell(tr("Error: {failure}", failure=failure))
    return BAD_INPUT if failures else 0


def _arcade(
    count: int, bot: str, difficulty: str, seed: int, tier: str | None, perks: str | None, as_json: bool
) -> None:
    from game.lab.arcade_runs import arcade_runs
    from game.modes.arcade.tiers import TOP_TIER

    tiers = {None: 0, "0": 0, "top": TOP_TIER} | {str(number): number for number in range(1, TOP_TIER + 1)}
    if tier not in tiers:
        raise InputError(tr("the tiers run from 1 to {top}", top=TOP_TIER))
    held = None if perks is None else [key.strip() for key in perks.split(",") if key.strip()]
    runs = arcade_runs(count, bot=bot, difficulty=difficulty, seed=seed, tier=tiers[tier], perks=held, processes=True)
    if as_json:
        show_json(
            {**asdict(runs), "bot": bot, "difficulty": difficulty, "seed": seed, "tier": tiers[tier], "perks": held}
        )
    else:
        medians = f"{runs.median_score:,.0f} points in {runs.median_heats:g} heats and {runs.median_seconds:.0f} s"
        show(f"{bot}'s median of {runs.runs:,} runs at {difficulty}: {medians}. It won {runs.win_share:.0%}.")


def _race(
    count: int,
    bot: str | Policy,
    difficulty: str,
    walker: Walker | None,
    seed: int,
    speed: float | None,
    blocks: int | None,
    as_json: bool,
    source: Level | Recipe,
    *,
    kind: str | None = None,
    file: str | None = None,
    heading: str = "",
) -> None:
    size, notes = (source.maze, source.notes) if isinstance(source, Level) else (source, ())
    for note in notes:
        tell(tr("Note: {heading}{note}", heading=heading, note=note))
    tally = race_series(
        count, source, bot=bot, difficulty=difficulty, walker=walker, seed=seed, speed=speed, blocks=blocks
    )
    player = bot if isinstance(bot, str) else bot.name
    for notice in tally.notices:
        tell(tr("Note: {heading}{notice}", heading=heading, notice=notice))
    if as_json:
        counts = {"races": tally.races, "player_wins": tally.player_wins, "walker_wins": tally.walker_wins}
        mazes = {"file": file, "rows": size.rows, "cols": size.cols, "kind": kind}
        show_json({**counts, "bot": player, "difficulty": difficulty, "seed": seed, **mazes})
    else:
        share = tally.player_wins / tally.races
        show(f"{heading}{player} won {tally.player_wins:,} of {tally.races:,} races at {difficulty} ({share:.1%})")
