"""Which family a text belongs to, from the most distinctive to the most general."""

from dataclasses import replace
from itertools import pairwise
from math import isqrt

from game.formats.cells.micromouse import mark_if_micromouse, read_num
from game.formats.cells.wall_lists import read_cell_table
from game.formats.guessing.doors import is_closed
from game.formats.listed_doors import Listed, named_doors, use_listed_doors
from game.formats.native import native_legend
from game.formats.rows_of_text import TextRow, narrowed, split_rows
from game.formats.source import AmbiguousError, Draft, Reading, note_ignored
from game.formats.text.array_literals import find_arrays
from game.formats.text.captions import CaptionedGrid, find_grid, numbers_in
from game.formats.text.char_grid import no_maze, read_symbols
from game.formats.text.chosen_part import chosen_rows
from game.formats.text.hex_cells import read_hex
from game.formats.text.line_drawn import LINE_SYMBOLS, UnevenError, cut_drawing, find_drawing
from game.formats.text.moving_ai import read_map
from game.formats.text.several_mazes import split_mazes
from game.formats.text.tile_lists import read_tile_list
from game.formats.text.tokens import cut
from game.formats.text.underscores import read_underscores
from game.formats.text.xml_rows import find_xml_rows
from game.language import tr


def read_text(original: str, start: int, reading: Reading, declared: int) -> Draft:
    """Read the maze that begins at index `start`. `declared` is the native format that the file names, or 0."""
    exact = declared > 0
    text = narrowed(original, start)
    told = reading.options
    wall, floor, start_symbol, exit_symbol = (
        symbols and narrowed(symbols) for symbols in (told.wall, told.floor, told.start_symbol, told.exit_symbol)
    )
    reading.options = replace(told, wall=wall, floor=floor, start_symbol=start_symbol, exit_symbol=exit_symbol)
    chosen = chosen_rows(text, start, reading)
    if exact:
        if not (rows := chosen or split_rows(text, start, len(text))):
            raise no_maze()
        legend = None if reading.options.wall else native_legend(declared)
        return read_symbols(cut(rows, original, reading, exact), reading, legend)
    if chosen:
        draft = _read_rows(chosen, text[:start], original, reading, are_chosen=True)
        draft.native = False
        return draft
    if table := read_cell_table(text, start, reading) or read_num(text, start, reading):
        return table
    if arrays := find_arrays(text, start):
        array = reading.pick(arrays)
        draft = read_map(array, reading) or _read_grid(array, original, reading)
        _use_named_doors(_around(text, arrays, array), draft, reading)
        draft.native = False
        return draft
    rows = split_rows(text, start, len(text))
    if table := read_map(rows, reading) or read_tile_list(rows, reading):
        return table
    draft = _read_rows(reading.pick(split_mazes(rows)), text[:start], original, reading)
    draft.native = draft.native and reading.mazes == 1 and text == original
    return draft


def read_xml(text: str, reading: Reading) -> Draft | None:
    if not (found := find_xml_rows(text)):
        return None
    rows, around = found
    draft = _read_grid(rows, text, reading)
    reading.ignore(tr("Read the grid in the XML, and nothing else of it but the doors."))
    _use_named_doors(around, draft, reading)
    draft.native = False
    return draft


def _read_rows(rows: list[TextRow], header: str, original: str, reading: Reading, *, are_chosen: bool = False) -> Draft:
    """Rows that the user has chosen are all part of the grid. Among any others there may be captions."""
    # With --wall, each character is a tile. The exception is --wall '#', since a drawing's lines are turned into #.
    by_character = bool(reading.options.wall) and (reading.options.wall or "")[0] != "#"
    by_character |= reading.options.characters
    if not (reading.options.wall or by_character) and (hexes := read_hex(rows, reading)):
        return hexes
    in_cells = True
    if not by_character and (underscored := read_underscores(rows, reading)):
        page, tokens = underscored
        draft = read_symbols(tokens, reading)
        draft.micromouse = is_closed(draft.tiles)
    elif not by_character and (drawing := find_drawing(rows)):
        try:
            page, draft = drawing, read_symbols(cut_drawing(drawing.grid), reading)
        except UnevenError as error:
            lines = "".join(sorted(set(original[drawing.grid[0].at : drawing.grid[-1].end]) & LINE_SYMBOLS))
            raise AmbiguousError(error.cause, [replace(reading.options, wall=lines)], error.at) from None
        mark_if_micromouse(draft, page.grid[0].text[:1], reading)
    else:
        page, in_cells = CaptionedGrid([], rows, []) if are_chosen else find_grid(_folded(rows, reading)), False
        draft = _read_grid(page.grid, original, reading)
    if not _use_named_doors("\n".join([header, *page.captions]), draft, reading, in_cells=in_cells):
        _use_captions(page, draft, reading)
    else:
        note_ignored([line for line in page.captions if not any(named_doors(line))], reading)
    draft.native = draft.native and not page.captions and len(page.grid) == len(rows)
    return draft


def _read_grid(rows: list[TextRow], original: str, reading: Reading) -> Draft:
    if not any(row.text.strip() for row in rows):
        raise no_maze()
    return read_symbols(cut(rows, original, reading, exact=False), reading)


def _folded(rows: list[TextRow], reading: Reading) -> list[TextRow]:
    """Fold a square maze that was saved as one line. A line of native symbols is left as a maze of one row."""
    side = isqrt(len(rows[0].text)) if len(rows) == 1 else 0
    if side < 5 or side * side != len(rows[0].text) or not rows[0].text.strip("#.SE*~k") or len(set(rows[0].text)) > 6:
        return rows
    at, line = rows[0]
    reading.note(tr("Folded the one line into {side} rows of {side}.", side=side))
    return [TextRow(at + start, line[start : start + side].replace(" ", ".")) for start in range(0, len(line), side)]


def _around(text: str, arrays: list[list[TextRow]], array: list[TextRow]) -> str:
    """The text that may name this array's doors: on the side of it where the first array has its own."""
    gaps = [text[: arrays[0][0].at]]
    gaps += [text[above[-1].end : below[0].at] for above, below in pairwise(arrays)]
    gaps.append(text[arrays[-1][-1].end :])
    if len(arrays) == 1:
        return "\n".join(gaps)
    return gaps[arrays.index(array) + (not any(named_doors(gaps[0])))]


def _use_named_doors(text: str, draft: Draft, reading: Reading, *, in_cells: bool = False) -> bool:
    doors = named_doors(text)
    used = use_listed_doors(draft, *doors, reading, in_cells=in_cells)
    if not used and not draft.start:
        for door in filter(None, doors):
            reading.ignore(tr("Ignored {text}, which is not on an open tile.", text=repr(door.text)))
    return used


def _use_captions(page: CaptionedGrid, draft: Draft, reading: Reading) -> None:
    """Take pairs of numbers beside the grid as its doors, and note the other captions, except a size that is right."""
    rows, cols = draft.tiles.shape
    sizes = ([rows, cols], [cols, rows], [rows], [cols])
    lines = [(line, numbers_in(line)) for line in page.captions]
    sized = any(numbers[:2] in sizes for _, numbers in lines)
    lines = [(line, numbers) for line, numbers in lines if numbers not in sizes]
    doors: list[Listed | None] = []
    for line, numbers in lines:
        rest = numbers[2:] if len(numbers) > 2 and numbers[:2] in sizes else numbers
        if len(rest) in (2, 4):
            doors += [Listed(line, rest[at], rest[at + 1]) for at in range(0, len(rest), 2)]
    used = (len(doors) == 2 or (len(doors) == 1 and sized)) and use_listed_doors(
        draft, doors[0], [*doors, None][1], reading
    )
    spent = {door.text for door in doors if door and used}
    note_ignored([line for line, _ in lines if line not in spent], reading)
