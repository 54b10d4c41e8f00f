"""Bring the Chinese catalogue up to date with the code and the levels, and compile it."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from game.language.catalogue import CHINESE, FOLDER
from game.storage.bundled import CAMPAIGN

ROOT = Path(__file__).parents[2]
SOURCE = FOLDER / f"{CHINESE}.po"
COMPILED = SOURCE.with_suffix(".mo")


def used_messages() -> Iterator[tuple[str | tuple[str, ...], Path]]:
    for path in sorted((ROOT / "game").rglob("*.py")):
        for _, message, _, _ in extract_from_file("python", path, {"tr": None, "tr_count": (1, 2)}):
            yield message, path
    for path in sorted(CAMPAIGN.parent.rglob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith(("title:", "hint:")):
                yield line.partition(":")[2].strip(), path


def stored_catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def main() -> None:
    catalogue = stored_catalogue()
    used = Catalog(creation_date=catalogue.creation_date)
    for message, path in used_messages():
        used.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    catalogue.update(used, no_fuzzy_matching=True)
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    COMPILED.write_bytes(compiled(catalogue))
    missing = [entry for entry in catalogue if entry.id and not (entry.string and all(entry.string))]
    print(f"{len(catalogue)} messages, of which {len(missing)} have no translation in {SOURCE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
