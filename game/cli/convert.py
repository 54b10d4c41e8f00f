"""`mazerace convert`: a level in another format."""

from pathlib import Path

import click

from game.cli.level_options import level_options, read_level
from game.cli.output import tell
from game.cli.paths import FILE, LEVEL
from game.errors import InputError
from game.formats import ReadOptions, encode
from game.formats.writers import left_out
from game.storage.atomic import write_bytes


@click.command("convert")
@click.argument("source", metavar="IN", type=LEVEL)
@click.argument("target", metavar="OUT", type=FILE)
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@level_options
def command(source: str, target: Path, force: bool, reading: ReadOptions) -> None:
    """Write a level as .txt, .csv or .png.

    IN is any level that the game reads, or - for standard input. Only .txt holds everything; whatever OUT cannot
    hold is named.
    """
    level = read_level(source, reading)
    data = encode(level, target.suffix)
    if target.exists():
        if source != "-" and target.samefile(source):
            raise InputError(f"{target} is the file being converted. Give OUT another name.")
        if not force and not _loses_nothing(target, data):
            raise InputError(f"{target} exists. Give OUT another name, or add --force to replace it.")
    write_bytes(target, data)
    for note in level.notes:
        tell(f"Note: {note}")
    if lost := left_out(level, target.suffix):
        tell(f"Note: a {target.suffix.lower()} file cannot hold the level's {', '.join(lost)}. A .txt file can.")
    tell(f"Wrote {target}: {level.maze.rows}x{level.maze.cols} tiles.")


def _loses_nothing(target: Path, data: bytes) -> bool:
    size = target.stat().st_size
    return size == 0 or (size == len(data) and target.read_bytes() == data)
