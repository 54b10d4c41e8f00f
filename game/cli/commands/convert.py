"""`mazerace convert`: a level in another format."""

from pathlib import Path

import click

from game.cli.level_options import level_options, read_level
from game.cli.output import tell
from game.cli.paths import FILE, LEVEL, force_option, refuse_overlap
from game.formats import ReadOptions, encode
from game.formats.writers import left_out
from game.language import tr
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import check_replaceable, holds_just
from game.system.interrupts import stops_as_interrupts


@click.command("convert")
@click.argument("source", metavar="IN", type=LEVEL)
@click.argument("target", metavar="OUT", type=FILE)
@force_option
@level_options
def command(source: str, target: Path, force: bool, reading: ReadOptions) -> None:
    """Write a level as .txt, .csv or .png.

    IN is any level that the game reads, or - for standard input. Only .txt holds everything; whatever OUT cannot
    hold is named.
    """
    level = read_level(source, reading)
    data = encode(level, target.suffix)
    refuse_overlap([target], [] if source == "-" else [source])
    check_replaceable(target, holds_just(data), tr("this level"), force=force)
    with stops_as_interrupts():
        write_bytes(target, data, rescue=True)
    for note in level.notes:
        tell(tr("Note: {note}", note=note))
    if lost := left_out(level, target.suffix):
        tell(
            tr(
                "Note: a {suffix} file cannot hold the level's {names}. A .txt file can.",
                suffix=target.suffix.lower(),
                names=", ".join(lost),
            )
        )
    tell(tr("Wrote {target}: {rows}x{cols} tiles.", target=target, rows=level.maze.rows, cols=level.maze.cols))
