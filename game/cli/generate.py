"""`mazerace generate`: mazes as level text."""

from itertools import islice
from pathlib import Path

import click

from game.cli.maze_options import MazeChoice, advise, maze_options
from game.cli.output import tell
from game.cli.paths import FOLDER
from game.errors import InputError
from game.formats import to_text
from game.lab.engines import engine_for, seconds_to_generate
from game.maze.chance import check_seed
from game.maze.level import Level
from game.storage.atomic import write_bytes

MOST_MAZES = 1_000_000


@click.command("generate")
@maze_options
@click.option("--solvable", is_flag=True, help="Skip the mazes that have no way out.")
@click.option("--count", type=click.IntRange(1, MOST_MAZES), default=1, metavar="N", help="How many mazes.")
@click.option("--out", type=FOLDER, metavar="DIR", help="Write a file for each.")
def command(generated: MazeChoice, solvable: bool, count: int, out: Path | None) -> None:
    """Print a maze as level text, or write many to a folder."""
    recipe, seed, first = generated.recipe, generated.seed_or_new(), generated.index or 0
    check_seed(first + count - 1, "last index")
    indexes = list(range(first, first + count))
    if solvable:
        from game.lab.solvable import solvable_indexes

        indexes = list(islice(solvable_indexes(recipe, seed, first, advise), count))
        if count == 1 and indexes != [first]:
            tell(f"The first with a way out is --index {indexes[0]}.")

    engine = engine_for(count * seconds_to_generate(recipe), advise)
    digits = max(len(str(indexes[-1])), 6)
    for index in indexes:
        text = to_text(Level(recipe.maze(seed, index, engine)))
        if out:
            _save(out / f"{recipe.kind}-{recipe.rows}x{recipe.cols}-seed{seed}-{index:0{digits}}.txt", text.encode())
        else:
            print(text, end="" if index == indexes[-1] else "\n")
    if out:
        tell(f"Wrote {count:,} level{'s' if count > 1 else ''} to {out}.")


def _save(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        write_bytes(path, data)
    elif path.read_bytes() != data:
        raise InputError(f"{path} exists and holds another maze. Move it, or choose another --out.")
