"""`mazerace generate`: mazes as level text, or as arrays."""

from collections.abc import Callable
from pathlib import Path

import click

from game.cli.maze_options import MazeChoice, advise, maze_options
from game.cli.output import tell
from game.cli.paths import FILE_OR_FOLDER, force_option
from game.errors import InputError
from game.formats import to_text
from game.kernels.engines import engine_for
from game.lab.datasets import holds_only, indexes_of, make_mazes
from game.language import tr, tr_count
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_generate
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import check_replaceable, holds_just
from game.system.interrupts import stops_as_interrupts

MOST_GENERATED_MAZES = 1_000_000


@click.command("generate", short_help="Print a maze as level text, or write many.")
@maze_options
@click.option("--solvable", is_flag=True, help="Skip the mazes that have no way out.")
@click.option("--count", type=click.IntRange(1, MOST_GENERATED_MAZES), default=1, metavar="N", help="How many mazes.")
@click.option("--out", type=FILE_OR_FOLDER, metavar="DIR|FILE.npz", help="Write a file for each, or arrays of all.")
@force_option
def command(generated: MazeChoice, solvable: bool, count: int, out: Path | None, force: bool) -> None:
    """Print a maze as level text, or write many to a folder or as arrays."""
    recipe, seed, first = generated.recipe, generated.seed_or_new(), generated.index or 0
    if out and out.suffix.lower() == ".npz" and not out.is_dir():

        def is_own(path: Path) -> bool:
            return holds_only(path, recipe, seed, indexes_of(recipe, seed, first, count, solvable=solvable))

        check_replaceable(out, is_own, tr("a batch of these mazes"), force=force)
        with stops_as_interrupts():
            make_mazes(recipe, seed, first, count, solvable=solvable, advise=advise).save(out)
        tell(tr_count("Wrote {count} maze to {out}.", "Wrote {count} mazes to {out}.", count, out=out))
        return
    if out and out.exists() and not out.is_dir():
        raise InputError(tr("{out} is a file. Give --out a folder, or a name that ends in .npz.", out=out))
    indexes = indexes_of(recipe, seed, first, count, solvable=solvable, advise=advise).tolist()
    if count == 1 and indexes != [first]:
        tell(tr("The first with a way out is --index {indexes}.", indexes=indexes[0]))

    engine = engine_for(count * seconds_to_generate(recipe), advise)

    def text_of(index: int) -> str:
        return to_text(Level(recipe.maze(seed, index, engine)))

    if not out:
        for index in indexes:
            print(text_of(index), end="" if index == indexes[-1] else "\n")
        return
    stem, digits = f"{recipe.kind}-{recipe.rows}x{recipe.cols}-seed{seed}", max(len(str(indexes[-1])), 6)
    out.mkdir(parents=True, exist_ok=True)
    _save(indexes, lambda index: out / f"{stem}-{index:0{digits}}.txt", text_of, force)
    tell(tr_count("Wrote {count} level to {out}.", "Wrote {count} levels to {out}.", count, out=out))


def _save(indexes: list[int], path_of: Callable[[int], Path], text_of: Callable[[int], str], force: bool) -> None:
    """Every name is checked before any file is written."""
    due = []
    for index in indexes:
        if (path := path_of(index)).exists():
            is_same = holds_just(text_of(index).encode())
            if is_same(path):
                continue
            check_replaceable(path, is_same, tr("this maze"), force=force)
        due.append(index)
    with stops_as_interrupts():
        for index in due:
            write_bytes(path_of(index), text_of(index).encode(), rescue=True)
