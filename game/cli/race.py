"""`mazerace race`: many races, rules only."""

import click

from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, maze_options, walker_option
from game.cli.output import show, show_json, tell
from game.cli.paths import LEVEL
from game.cli.race_options import bot_option, difficulty_option
from game.formats import ReadOptions
from game.lab.series import race_series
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
) -> None:
    """Race a bot against the walker many times, on LEVEL or on random mazes."""
    seed, difficulty, fixed = generated.seed or 0, difficulty or "normal", None
    if level:
        generated.refuse_beside_files()
        fixed = read_level(level, reading)
        for note in fixed.notes:
            tell(f"Note: {note}")
    else:
        refuse_without_files(reading)
        if generated.index is not None:
            fixed = Level(generated.recipe.maze(seed, generated.index))
    tally = race_series(count, fixed or generated.recipe, bot=bot, difficulty=difficulty, walker=walker, seed=seed)
    for notice in tally.notices:
        tell(f"Note: {notice}")
    if as_json:
        counts = {"races": tally.races, "player_wins": tally.player_wins, "walker_wins": tally.walker_wins}
        show_json({**counts, "bot": bot, "difficulty": difficulty, "seed": seed})
    else:
        share = tally.player_wins / tally.races
        show(f"{bot} won {tally.player_wins:,} of {tally.races:,} races at {difficulty} ({share:.1%})")
