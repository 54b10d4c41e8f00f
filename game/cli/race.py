"""`mazerace race`: many races, rules only."""

from functools import partial
from pathlib import Path

import click

from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, maze_options, walker_option
from game.cli.output import BAD_INPUT, show, show_json, tell
from game.cli.paths import LEVEL, levels_in
from game.cli.race_options import bot_option, difficulty_option
from game.errors import InputError, explain
from game.formats import ReadOptions
from game.lab.series import race_series
from game.maze.generators import Recipe
from game.maze.level import Level
from game.maze.walkers import Walker


@click.command("race", short_help="Race a bot against the walker many times.")
@click.argument("level", type=LEVEL, required=False)
@click.option("-n", "count", type=click.IntRange(1), default=100, metavar="N", help="How many races.  [default: 100]")
@bot_option("human", "human")
@difficulty_option("normal")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@walker_option
@maze_options
@level_options
def command(
    level: str | None,
    count: int,
    bot: str,
    difficulty: str | None,
    as_json: bool,
    walker: Walker | None,
    generated: MazeChoice,
    reading: ReadOptions,
) -> int:
    """Race a bot against the walker many times: on LEVEL, on each level of a folder, or on random mazes."""
    seed, recipe = generated.seed or 0, generated.recipe
    race = partial(_race, count, bot, difficulty or "normal", walker, seed, as_json)
    if not level:
        refuse_without_files(reading)
        race(recipe if generated.index is None else Level(recipe.maze(seed, generated.index)), kind=recipe.kind)
        return 0
    generated.refuse_beside_files()
    if not Path(level).is_dir():
        race(read_level(level, reading), file=level)
        return 0
    failures: list[str] = []
    for file in levels_in(level, lambda error: failures.append(explain(error))):
        try:
            race(read_level(file, reading), file=file, heading=f"{file}: ")
        except InputError as error:
            failures.append(str(error) if file in str(error) else f"{file}: {error}")
    for failure in failures:
        tell(f"Error: {failure}")
    return BAD_INPUT if failures else 0


def _race(
    count: int,
    bot: str,
    difficulty: str,
    walker: Walker | None,
    seed: int,
    as_json: bool,
    source: Level | Recipe,
    *,
    kind: str | None = None,
    file: str | None = None,
    heading: str = "",
) -> None:
    size, notes = (source.maze, source.notes) if isinstance(source, Level) else (source, ())
    for note in notes:
        tell(f"Note: {heading}{note}")
    tally = race_series(count, source, bot=bot, difficulty=difficulty, walker=walker, seed=seed)
    for notice in tally.notices:
        tell(f"Note: {heading}{notice}")
    if as_json:
        counts = {"races": tally.races, "player_wins": tally.player_wins, "walker_wins": tally.walker_wins}
        mazes = {"file": file, "rows": size.rows, "cols": size.cols, "kind": kind}
        show_json({**counts, "bot": bot, "difficulty": difficulty, "seed": seed, **mazes})
    else:
        share = tally.player_wins / tally.races
        show(f"{heading}{bot} won {tally.player_wins:,} of {tally.races:,} races at {difficulty} ({share:.1%})")
