"""Bring the Chinese catalogue up to date with the code and the levels, and compile it."""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.language.catalogue import CATALOGUE_FOLDER, CHINESE, DOMAIN
from game.language.message import LEVEL_CONTEXT
from game.storage.bundled import CAMPAIGN

ROOT = Path(__file__).parents[2]
SOURCE = CATALOGUE_FOLDER / f"{CHINESE}.po"
COMPILED = CATALOGUE_FOLDER / CHINESE / "LC_MESSAGES" / f"{DOMAIN}.mo"
# What Click says of a bad command line. A release that words one otherwise says it in English.
CLICKS = (
    "Invalid value for {param_hint}: {message}",
    "Missing argument",
    "Missing option",
    "No such command {name!r}.",
    "No such option {name!r}.",
    "No such option: {name}",
    "Option {name!r} does not take a value.",
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


def used_messages() -> Iterator[tuple[str | tuple[str, ...], str | None, Path]]:
    """Each with its context and its file."""
    for path in sorted((ROOT / "game").rglob("*.py")):
        # Babel's own extractor warns of every f-string among a call's values.
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("tr"), [ast.Constant(str(message))]):
                    yield message, None, path
                case ast.Call(ast.Name("tr_count"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
                    yield (one, many), None, path
    for words in CLICKS:
        yield words, None, ROOT / "game/cli/root.py"
    for path in sorted(CAMPAIGN.parent.rglob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith(("title:", "hint:")):
                yield line.partition(":")[2].strip(), LEVEL_CONTEXT, path


def stored_catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def main() -> None:
    catalogue = stored_catalogue()
    used = Catalog(creation_date=catalogue.creation_date)
    for message, context, path in used_messages():
        used.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    catalogue.update(used, no_fuzzy_matching=True)
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    COMPILED.write_bytes(compiled(catalogue))
    missing = [entry for entry in catalogue if entry.id and not (entry.string and all(entry.string))]
    print(f"{len(catalogue)} messages, of which {len(missing)} have no translation in {SOURCE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
