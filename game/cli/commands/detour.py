"""`mazerace detour`: where blocks make the walker's route longest."""

import click

from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, advise, maze_options
from game.cli.output import show, show_json, tell
from game.cli.paths import LEVEL
from game.formats import ReadOptions
from game.kernels.engines import engine_for
from game.lab.detours import DEFAULT_SECONDS, find_detour
from game.language import tr
from game.maze.level import MOST_BLOCKS, Level
from game.maze.time_estimates import seconds_to_generate
from game.maze.walkers.kinds import HANDS
from game.race.solver.longest_detour import Detour
from game.race.streams.maze_filter import race_mazes


@click.command("detour", short_help="Find where blocks make the walker's route longest.")
@click.argument("file", metavar="[LEVEL]", type=LEVEL, required=False)
@click.option(
    "--blocks",
    type=click.IntRange(0, MOST_BLOCKS),
    default=MOST_BLOCKS,
    show_default=True,
    metavar="K",
    help="The most that may be set.",
)
@click.option("--walker", type=click.Choice(HANDS), help="[default: the level's, or right-hand]")
@click.option(
    "--seconds", type=float, default=DEFAULT_SECONDS, show_default=True, metavar="S", help="How long to search."
)
@maze_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@level_options
def command(
    file: str | None,
    blocks: int,
    walker: str | None,
    seconds: float,
    generated: MazeChoice,
    as_json: bool,
    reading: ReadOptions,
) -> None:
    """Place up to K blocks so that the walker's route is longest, and it still escapes.

    With no LEVEL the maze is generated, as by play; - is standard input.
    """
    if not seconds > 0:
        raise click.BadParameter(tr("give a time above 0."), param_hint="--seconds")
    origin: dict[str, object] = {"file": file}
    if file:
        generated.refuse_beside_files()
        level = read_level(file, reading)
    else:
        refuse_without_files(reading)
        recipe, seed, index = generated.recipe, generated.seed_or_new(), generated.index
        engine = engine_for(seconds_to_generate(recipe), advise)
        if index is None:
            index, maze = next(race_mazes(seed, recipe, 0, engine))
        else:
            maze = recipe.maze(seed, index, engine)
        level = Level(maze)
        origin |= {"seed": seed, "index": index, "kind": recipe.kind}
    found = find_detour(level, blocks, walker, seconds)
    if as_json:
        show_json(origin | vars(found) | {"notes": level.notes})
        return
    for note in level.notes:
        tell(tr("Note: {note}", note=note))
    show(_describe(found))


def _describe(found: Detour) -> str:
    where = " ".join(f"--block {row},{col}" for row, col in found.blocks) or "no block"
    proof = "proven best" if found.proven else "the best so far; raise --seconds to search on"
    return f"{found.steps} steps become {found.best_steps} with {where} ({proof})"
