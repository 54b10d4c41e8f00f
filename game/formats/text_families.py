"""Which family a text belongs to, from the most distinctive to the most general."""

from dataclasses import replace

from game.formats.captions import Page, find_grid, note_ignored, numbers_in
from game.formats.cell_walls import read_cell_table, read_hex
from game.formats.char_grid import no_maze, read_symbols
from game.formats.doors import use_listed_doors
from game.formats.legend import NATIVE
from game.formats.line_drawn import cut_drawing, find_drawing
from game.formats.literals import literal_rows
from game.formats.moving_ai import read_map
from game.formats.source import Draft, Reading
from game.formats.text import narrowed, split_rows
from game.formats.tokens import cut


def read_text(original: str, start: int, reading: Reading, exact: bool) -> Draft:
    """Read the maze that begins at index `start`. With `exact`, the file has declared the native symbols."""
    text = original if original.isascii() else original[:start] + narrowed(original[start:])
    wall = reading.options.wall
    if wall:
        reading = replace(reading, options=replace(reading.options, wall=narrowed(wall)))
    if exact:
        if not (rows := split_rows(text, start, len(text))):
            raise no_maze()
        return read_symbols(cut(rows, original, reading, exact), reading, None if wall else NATIVE)
    if table := read_cell_table(text, start):
        return table
    array = literal_rows(text, start, reading)
    rows = array or split_rows(text, start, len(text))
    if draft := read_map(rows, reading) or (None if wall else read_hex(rows, reading)):
        return draft
    if page := None if wall else find_drawing(rows):
        draft = read_symbols(cut_drawing(page.grid), reading)
    else:
        page = Page([], rows, []) if array else find_grid(rows)
        if not any(row.text.strip() for row in page.grid):
            raise no_maze()
        draft = read_symbols(cut(page.grid, original, reading, exact), reading)
    _use_captions(page.captions, draft, reading)
    draft.native = draft.native and not array and not page.captions and text == original
    return draft


def _use_captions(captions: list[str], draft: Draft, reading: Reading) -> None:
    """A size that the grid bears out needs no note; two more pairs of numbers may be its doors."""
    rows, cols = draft.tiles.shape
    sizes = ([rows, cols], [cols, rows], [rows], [cols])
    rest = [caption for caption in captions if numbers_in(caption) not in sizes]
    pairs = [caption for caption in rest if len(numbers_in(caption)) == 2]
    if use_listed_doors(draft, [numbers_in(pair) for pair in pairs], reading):
        rest = [caption for caption in rest if caption not in pairs]
    note_ignored(rest, reading)
