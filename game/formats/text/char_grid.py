"""Grids with a symbol for each tile, the native format among them."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import Final

import numpy as np

from game.formats.cells.wall_bits import read_cell_bits
from game.formats.guessing.meanings import choose_legend, draw_up, told_legend
from game.formats.guessing.usual_symbols import FLOORS, prior_of
from game.formats.native import NEWEST_LEVEL_FORMAT, looks_native, native_legend
from game.formats.rows_of_text import TextRow, bands, code_rows
from game.formats.source import Draft, LevelError, Reading, check_size, quoted
from game.formats.symbol_grid import MEANINGS, START, Legend, Symbol, SymbolGrid, count_codes
from game.formats.text.tokens import Tokens
from game.language import tr, tr_count
from game.maze.tiles import EXIT, FLOOR

_MISSING: Final = "\0"
_DOTS_TO_A_BLANK: Final = 4  # A board of dots may well have blank floor besides.


def read_symbols(tokens: Tokens, reading: Reading, fixed: dict[str, int] | None = None) -> Draft:
    """Turn symbols into tiles: by a format's `fixed` legend, or else by the one that weighs most."""
    if tokens.split:
        _drop_empty_cells(tokens, reading)
    grid, padded = _symbol_grid(tokens)
    reading.grid_indices = tokens.rows[0].at, tokens.rows[-1].at
    if fixed is None and not reading.options.wall and looks_native([each.name for each in grid.symbols.values()]):
        fixed = native_legend(1)
    if fixed is None and not padded and (cells := read_cell_bits(grid, reading)):
        return cells
    if fixed is None:
        legend = choose_legend(grid, reading, tokens.locate).legend
    else:
        legend = _fixed_legend(grid, tokens, fixed, reading)
    if padded and not reading.options.fill:
        _check_short_rows(tokens, grid, legend, reading, is_fixed=fixed is not None)
    draft = draw_up(grid, legend, reading, tokens.locate)
    if reading.options.fill:
        for row, line in zip(draft.tiles, tokens.lines, strict=True):
            row[len(line) :] = MEANINGS[reading.options.fill]
    native = native_legend(NEWEST_LEVEL_FORMAT)
    draft.native = (
        tokens.packed and ord("S") in legend and all(native.get(chr(code)) == legend[code] for code in legend)
    )
    return draft


def no_maze() -> LevelError:
    return LevelError(
        tr("there is no maze in this file"), tr("Draw one: # for wall, . for floor, S for start, E for exit.")
    )


def _symbol_grid(tokens: Tokens) -> tuple[SymbolGrid, bool]:
    """The grid, and whether short rows had to be filled out to make it."""
    cols = max(map(len, tokens.lines))
    check_size(len(tokens.lines), cols)
    if not cols:
        raise no_maze()
    # Where a space is a tile, it fills short rows out, but only those that were typed are counted.
    filler = " " if any(" " in line for line in tokens.lines) else _MISSING
    filled = len(tokens.lines) * cols - sum(map(len, tokens.lines))
    codes = np.concatenate([code_rows(band, cols, filler) for band in bands(tokens.lines)])
    counts = count_codes(codes) - Counter({ord(filler): filled})
    names = {code: tokens.name(chr(code)) for code, _ in counts.most_common()}
    company = set(names.values())
    symbols = {code: Symbol(name, counts[code], prior_of(name, company)) for code, name in names.items()}
    return SymbolGrid(codes, symbols), filled > 0


def _fixed_legend(grid: SymbolGrid, tokens: Tokens, fixed: dict[str, int], reading: Reading) -> Legend:
    told = told_legend(grid, replace(reading.options, wall=None))
    legend = {code: fixed[name] for code, (name, _, _) in grid.symbols.items() if name in fixed}
    moved = {START, EXIT} & set(told.values())
    legend = {code: FLOOR if meaning in moved else meaning for code, meaning in legend.items()} | told
    if unknown := [code for code in grid.symbols if code not in legend]:
        place = grid.places(unknown, 1)[0]
        symbol, known = quoted(grid.symbols[int(grid.codes[place])].name), " ".join(fixed).strip()
        remedy = tr("Replace it with one of {known}; or list every wall symbol with --wall CHARS.", known=known)
        raise LevelError(tr("unknown symbol {symbol}", symbol=symbol), remedy, tokens.locate(place))
    return legend


def _check_short_rows(tokens: Tokens, grid: SymbolGrid, legend: Legend, reading: Reading, *, is_fixed: bool) -> None:
    """Allow short rows only where the floor is blank, since editors strip the spaces that end a line."""
    floors = {name: tiles for code, (name, tiles, _) in grid.symbols.items() if legend[code] == FLOOR}
    blank_weight = _DOTS_TO_A_BLANK if "." in floors and not (is_fixed or tokens.split) else 1
    if sum(tiles for name, tiles in floors.items() if name not in " Xx+") > blank_weight * floors.get(" ", 0):
        _refuse_odd_row(tokens)
        return
    widest, cols = max(row.end - row.at for row in tokens.rows), grid.codes.shape[1]
    missing = [cols - len(line) for row, line in zip(tokens.rows, tokens.lines, strict=True) if len(row.text) < widest]
    # One missing tile, in a grid with no exit marked, is the opening in its right wall.
    if sum(missing) > (EXIT not in legend.values()):
        count = sum(map(bool, missing))
        reading.note(tr_count("Filled {count} short row with floor.", "Filled {count} short rows with floor.", count))


def _refuse_odd_row(grid: Tokens) -> None:
    cols = max(map(len, grid.lines))
    usual = Counter(len(line) for line in grid.lines if line).most_common(1)[0][0]
    for row, line in zip(grid.rows, grid.lines, strict=True):
        length = len(line)
        if not length and not (grid.packed and usual == cols <= len(row.text)):
            raise _split_in_two(row)
        # A space is floor too, so a row that spaces fill out is whole.
        if length != usual and not (grid.packed and length < usual == cols <= len(row.text)):
            cause = tr("this row has {length} tiles, where most have {usual}", length=length, usual=usual)
            raise LevelError(cause, tr("Make every row the same length."), row.end - (length > usual))


def _drop_empty_cells(grid: Tokens, reading: Reading) -> None:
    """Where floor is written out, the empty rows and outer columns that a spreadsheet leaves are not floor."""
    filled = [index for index, line in enumerate(grid.lines) if line.strip()]
    if not any(floor in line for line in grid.lines for floor in FLOORS):
        edges = [grid.lines[index] for index in filled[:1] + filled[-1:]]
        open_left = sum(grid.lines[index][0] == " " for index in filled)
        if not edges or open_left > 1 or any(line.count(" ") > 2 or len(line) < 3 or line[0] == " " for line in edges):
            return  # With no outer wall, an empty row is as much floor as any other.
        kept = slice(filled[0], filled[-1] + 1)
        if len(grid.lines[kept]) < len(grid.lines):
            reading.ignore(tr("Ignored the empty rows above and below the grid."))
        grid.rows, grid.lines = grid.rows[kept], grid.lines[kept]
        if len(filled) < len(grid.lines):
            reading.note(tr("Took the empty rows inside the grid as floor."))
        return
    for above, below in pairwise(filled):
        if below > above + 1 and _is_border(grid.lines[above]) and _is_border(grid.lines[below]):
            raise _split_in_two(grid.rows[above + 1])
    left = min(len(grid.lines[index]) - len(grid.lines[index].lstrip()) for index in filled)
    right = max(len(line.rstrip()) for line in grid.lines)
    if len(filled) < len(grid.lines) or right - left < max(map(len, grid.lines)):
        reading.ignore(tr("Ignored the empty rows and columns."))
    grid.rows, grid.lines = [grid.rows[index] for index in filled], [grid.lines[index][left:right] for index in filled]
    if blanks := sum(line.count(" ") for line in grid.lines if " " in line):
        reading.note(tr_count("Took {count} empty cell as floor.", "Took {count} empty cells as floor.", blanks))


def _is_border(line: str) -> bool:
    return sum(map(line.count, FLOORS)) <= 1


def _split_in_two(gap: TextRow) -> LevelError:
    return LevelError(
        tr("an empty line splits the grid"),
        tr("Delete it; or, between two mazes, write a title such as `Maze 2`."),
        gap.at,
    )
