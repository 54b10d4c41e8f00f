"""`mazerace watch`: the walker alone, decision by decision."""

from dataclasses import replace
from pathlib import Path

import click

from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, maze_options, walker_option
from game.cli.paths import LEVEL
from game.formats import ReadOptions
from game.maze.level import Level
from game.maze.walkers.walking import Walker
from game.ui.launch import opened
from game.ui.screens.watch import start_watching
from game.ui.seeds import generated_level


@click.command("watch", short_help="Watch the walker alone, decision by decision.")
@click.argument("level", type=LEVEL, required=False)
@walker_option
@maze_options
@level_options
def command(level: str | None, walker: Walker | None, generated: MazeChoice, reading: ReadOptions) -> None:
    """Watch the walker on LEVEL, or on generated mazes, dead ones included."""
    if not level:
        refuse_without_files(reading)
    seed = generated.seed_beside(level)
    loaded = read_level(level, reading) if level else None

    def level_at(number: int) -> Level:
        if level and loaded:
            return replace(loaded, title=loaded.title or Path(level).name)
        return generated_level(generated.recipe, seed, (generated.index or 0) + number)

    with opened() as app:
        start_watching(app, level_at, endless=not loaded, walker=walker, seed=seed)
        app.run()
