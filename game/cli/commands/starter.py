"""`mazerace starter`: a small program to begin a walker from."""

from pathlib import Path

import click

from game.cli.output import tell
from game.cli.paths import FILE, force_option
from game.errors import InputError
from game.language import tr
from game.storage.bundled import ASSETS
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import check_replaceable, holds_just

STARTER_SUFFIXES = (".py", ".cpp", ".java")


@click.command("starter", short_help="Write a program to begin a walker from.")
@click.argument("file", type=FILE)
@click.option("--exercise", type=click.Choice(["trail"]), help="Write one that reads a maze and prints its trail.")
@force_option
def command(file: Path, exercise: str | None, force: bool) -> None:
    """Write a wall follower to FILE, in the language that its name ends in: .py, .cpp or .java."""
    if (suffix := file.suffix.lower()) not in STARTER_SUFFIXES:
        raise InputError(
            tr(
                "There is no starter for {file}. End the name in one of {names}.",
                file=file,
                names=", ".join(STARTER_SUFFIXES),
            )
        )
    original = f"{exercise or 'mouse'}{suffix}"
    text = (ASSETS / "starters" / original).read_text(encoding="utf-8")
    program = text.replace(original, file.name).encode(errors="replace")
    file.parent.mkdir(parents=True, exist_ok=True)
    check_replaceable(file, holds_just(program), tr("this starter"), force=force)
    write_bytes(file, program)
    tell(tr("Wrote {file}. Its first lines say how to run it.", file=file))
