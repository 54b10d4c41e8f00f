"""From a file to a level, whatever its family."""

import codecs
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, NamedTuple

from game.errors import printable, reason_for
from game.formats.candidates import Tried, TriedReading, for_a_doubtful_guess, loadable
from game.formats.guessing.doors import place_doors
from game.formats.guessing.support import reason_to_doubt
from game.formats.header import read_header
from game.formats.native import looks_native
from game.formats.options import ReadOptions
from game.formats.source import MAX_BYTES, AmbiguousError, Draft, LevelError, Reading, quoted, read_limited
from game.language import tr
from game.maze.grid import Maze, Position
from game.maze.level import Level

_NO_OVERRIDES: Final = ReadOptions()
_MOST_NAMED: Final = 8
_XML: Final = r"\s*+<(?:[?!a-z]|[A-Z][a-z]++(?:>| \w++=))"
_OTHER_KINDS: Final = {
    (b"RIFF", b"%PDF-", b"II*\0", b"MM\0*"): tr("Save it as PNG, BMP, GIF or JPEG."),
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"): tr("Unpack it, or save it as CSV or plain text."),
}


class ReaderFindings(NamedTuple):
    """A level, and how its file was read."""

    level: Level
    reading: Reading
    is_native: bool
    is_guess: bool
    """Whether its walls or doors rest on a guess that the user has not confirmed."""


def load(path: str | Path, options: ReadOptions = _NO_OVERRIDES) -> Level:
    """Read a level file of any family. Every failure is a `LevelError`."""
    return parse(read_file(path), str(path), options, Path(path).parent)


def read_file(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            return read_limited(stream, expected=os.fstat(stream.fileno()).st_size)
    except (OSError, ValueError) as error:
        cause = reason_for(error) if isinstance(error, OSError) else str(error)
        raise _unreadable(str(path), cause, tr("Check that it names a level file that you may read.")) from None


def parse(data: bytes, name: str, options: ReadOptions = _NO_OVERRIDES, folder: Path | None = None) -> Level:
    """Read a level from a file's bytes. `name` is for messages; `folder` is where a Tiled map's tilesets are."""
    return examine(data, name, Reading(options), folder).level


def examine(data: bytes, name: str, reading: Reading, folder: Path | None = None) -> ReaderFindings:
    """As `parse`. Even after an error, `reading` says how many mazes were found."""
    given = reading.options

    def attempt(options: ReadOptions) -> Tried:
        maze = _find(data, trial := Reading(options), folder).level.maze
        return Tried(maze, reason_to_doubt(maze, trial))

    try:
        try:
            findings = _find(data, reading, folder)
        except AmbiguousError as question:
            # Taken a character at a time, a format's heading would become part of the maze.
            as_typed = [] if reading.names_its_format else [replace(given, characters=True, fill="floor")]
            raise _with_loadable_candidates(question, as_typed, attempt) from None
        if reading.guessed_walls and not given.is_answer and (doubt := reason_to_doubt(findings.level.maze, reading)):
            raise AmbiguousError(doubt, for_a_doubtful_guess(findings.level.maze, given, reading, attempt))
    except LevelError as error:
        error.file = name
        raise
    except MemoryError:
        raise _unreadable(
            name, tr("there is not enough memory to read it"), tr("Check that it is a maze, or crop it.")
        ) from None
    return findings


def _find(data: bytes, reading: Reading, folder: Path | None) -> ReaderFindings:
    given = reading.options
    _check_ranges(given)
    draft, header = _read(data, reading, folder)
    reading.check_maze_number()
    maze = place_doors(draft, reading)
    guessed_walls = reading.guessed_walls and not (given.wall or given.floor or given.meanings)
    guessed_doors = reading.guessed_doors and not (draft.native or given.is_answer)
    notes = [_guess_in_one_line(maze, reading)] if guessed_walls else []
    level = Level.of(maze, header, (*reading.notes, *notes))
    return ReaderFindings(level, reading, draft.native, (guessed_walls or guessed_doors) and not given.accept_guess)


def _check_ranges(options: ReadOptions) -> None:
    spans, sizes = filter(None, (options.lines, options.columns)), filter(None, (options.cells, options.tiles))
    if any(not 1 <= first <= last for first, last in spans) or any(min(size) < 1 for size in sizes):
        raise LevelError(tr("a range or a size is empty"), tr("Count them from 1, as a text editor does."))


def _guess_in_one_line(maze: Maze, reading: Reading) -> str:
    def symbols(*meanings: str) -> str:
        names = [quoted(symbol.name) for symbol in reading.symbols if symbol.meaning in meanings]
        return " ".join(names[:_MOST_NAMED] + ["..."] * (len(names) > _MOST_NAMED))

    def door(place: Position) -> str:
        at, grid = "{},{}".format(*place), reading.grid
        symbol = grid and grid.symbols.get(int(grid.codes[place]))
        is_marked = symbol and quoted(symbol.name) in symbols("start", "exit", "doors")
        return tr("{symbol} at {at}", symbol=quoted(symbol.name), at=at) if symbol and is_marked else at

    return printable(
        tr(
            "Guessed: wall {wall}; start {start}; exit {exit}.",
            wall=symbols("wall") or tr("none") if reading.symbols else tr("between cells"),
            start=door(maze.start),
            exit=door(maze.exits[0]),
        )
    )


def _with_loadable_candidates(
    question: AmbiguousError, last_resort: list[ReadOptions], attempt: TriedReading
) -> LevelError:
    question.candidates = loadable(question.candidates, attempt) or loadable(last_resort, attempt)
    if question.candidates:
        question.offer([candidate.as_flags() for candidate in question.candidates])
        return question
    error = LevelError(question.cause, question.advice or tr("Check that it is a maze, or crop it."))
    error.line, error.column, error.excerpt, error.mark = (
        question.line,
        question.column,
        question.excerpt,
        question.mark,
    )
    return error


def is_native(data: bytes) -> bool:
    """Whether saving this file's level over it as native text would keep its format, and all that it says."""
    reading = Reading(_NO_OVERRIDES)
    try:
        draft, _ = _read(data, reading, None)
    except LevelError:
        return False
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return draft.native and not is_utf16 and not reading.dropped_text


def _unreadable(name: str, cause: str, remedy: str) -> LevelError:
    error = LevelError(cause, remedy)
    error.file = name
    return error


def _read(data: bytes, reading: Reading, folder: Path | None) -> tuple[Draft, dict[str, Any]]:
    # A command that only generates mazes starts sooner without these.
    from game.formats.cells.micromouse import read_maz
    from game.formats.original import picture_in

    if len(data) > MAX_BYTES:
        raise LevelError(
            tr("the file is larger than {max_bytes} MB", max_bytes=MAX_BYTES >> 20),
            tr("Check that it is a maze, or crop it."),
        )
    if picture := picture_in(data, reading.options.encoding):
        from game.formats.picture.reading import read_picture

        return read_picture(picture, reading), {}
    if data.startswith(b"\x93NUMPY"):
        from game.formats.numpy_files import read_npy

        return read_npy(data, reading), {}
    if mouse := read_maz(data, reading):
        return mouse, {}
    for signatures, remedy in _OTHER_KINDS.items():
        if data.startswith(signatures):
            raise LevelError(tr("this kind of file cannot be read as a maze"), remedy)
    return _read_text(data, reading, folder)


def _read_text(data: bytes, reading: Reading, folder: Path | None) -> tuple[Draft, dict[str, Any]]:
    from game.formats.rows_of_text import decode, without_emoji_selectors
    from game.formats.text.families import read_xml

    text = decode(data, reading.options.encoding)
    try:
        if (is_xml := re.match(_XML, text)) and (draft := read_xml(text, reading)):
            return draft, {}
        if is_xml or (re.match(r'\s*+\{\s*+"', text) and '"layers"' in text):
            from game.formats.tiled.reading import read_tiled

            return read_tiled(text, folder, reading)
        header, end = read_header(text, reading)
        text = without_emoji_selectors(text, end)
        draft = _read_or_offer_tools(text, end, reading, declared=header.pop("format", 0))
        if reading.grid_indices:
            first, last = (text.count("\n", 0, index) + 1 for index in reading.grid_indices)
            reading.lines = first, last
        return draft, header
    except LevelError as error:
        raise error.point_into(text) from None


def _read_or_offer_tools(text: str, start: int, reading: Reading, declared: int) -> Draft:
    """A fault at one place in a foreign grid becomes a question. In a native grid it is a typo to be corrected."""
    from game.formats.text.families import read_text

    given = reading.options
    try:
        return read_text(text, start, reading, declared)
    except AmbiguousError:
        raise
    except LevelError as error:
        if error.at is None or declared or given.fill or looks_native(set(text[start:]) - set("\n\t,;")):
            raise
        raise AmbiguousError(error.cause, [replace(given, fill="floor")], error.at, error.remedy) from None
