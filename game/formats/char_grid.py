"""Grids with a symbol for each tile, the native format among them."""

from collections import Counter
from itertools import pairwise
from typing import Final

import numpy as np

from game.formats import legend as legends
from game.formats.legend import FLOORS, NATIVE, START, Legend, Symbols
from game.formats.source import Draft, LevelError, Reading, check_size, quoted
from game.formats.text import Codes, Row, code_points
from game.maze.grid import Position
from game.maze.tiles import EXIT, FLOOR, WALL

_MISSING: Final = "\0"
_FEW: Final = 64


def read_symbols(grid: Symbols, reading: Reading, legend: Legend | None = None) -> Draft:
    """Turn symbols into tiles, by `legend` or else by the one that the grid suggests."""
    if grid.split:
        _drop_empty_cells(grid, reading)
    cols = max(map(len, grid.lines))
    check_size(len(grid.lines), cols)
    if not cols:
        raise no_maze()
    codes = code_points("".join([line.ljust(cols, _MISSING) for line in grid.lines])).reshape(-1, cols)
    counts = _census(codes)
    padded = counts.pop(_MISSING, 0)
    if legend is None:
        border = Counter("".join(line[:1] + line[-1:] for line in grid.lines) + grid.lines[0] + grid.lines[-1])
        legend = legends.work_out(grid, counts, border, reading)
    if reading.options.wall and not any(legend.get(symbol) == WALL for symbol in counts):
        found = " ".join(quoted(grid.name(symbol)) for symbol, _ in counts.most_common(6))
        raise LevelError(f"--wall {quoted(reading.options.wall)} is not in the grid", f"Choose among {found}.")
    if unknown := [symbol for symbol in counts if symbol not in legend]:
        raise _unknown_symbol(grid, unknown, legend)
    if padded:
        _check_short_rows(grid, cols, counts, legend, reading)

    tiles = np.zeros(codes.shape, np.uint8)
    for symbol in counts:
        if legend[symbol] not in (FLOOR, START):
            tiles += (codes == ord(symbol)).view(np.uint8) * np.uint8(legend[symbol])
    starts = _first_two(grid, [symbol for symbol in counts if legend[symbol] == START])
    if len(starts) > 1 and not reading.options.start:
        raise LevelError("there is a second start", "Keep one, or choose with --start R,C.", grid.locate(*starts[1]))
    native = grid.packed and "S" in counts and all(NATIVE.get(symbol) == legend[symbol] for symbol in counts)
    return Draft(tiles, starts[0] if starts else None, native)


def no_maze() -> LevelError:
    return LevelError("there is no maze in this file", "Draw one: # for wall, . for floor, S for start, E for exit.")


def _census(codes: Codes) -> Counter[str]:
    """How often each symbol appears. Comparing is far faster than counting, so the common ones go first."""
    flat = codes.ravel()
    counts: Counter[str] = Counter()
    rare = np.ones(flat.shape, bool)
    for code, _ in Counter(flat[:: len(flat) // 499 | 1].tolist()).most_common(6):
        differs = flat != code
        counts[chr(code)] = len(flat) - int(np.count_nonzero(differs))
        rare &= differs
    tally = np.bincount(flat[rare])
    counts.update({chr(code): int(tally[code]) for code in np.flatnonzero(tally).tolist()})
    return counts


def _first_two(grid: Symbols, symbols: list[str]) -> list[Position]:
    """Where any of `symbols` first appear, in reading order."""
    found: list[Position] = []
    wanted = set(symbols)
    for row, line in enumerate(grid.lines):
        if len(symbols) > _FEW or any(symbol in line for symbol in symbols):
            found += [(row, col) for col, symbol in enumerate(line) if symbol in wanted]
            if len(found) > 1:
                break
    return found[:2]


def _unknown_symbol(grid: Symbols, unknown: list[str], legend: Legend) -> LevelError:
    row, col = _first_two(grid, unknown)[0]
    walls = "".join(grid.name(symbol) for symbol, meaning in legend.items() if meaning == WALL)
    remedy = (
        f"Replace it with a wall ({walls[0]}), floor, S or E; or list every wall symbol with --wall CHARS."
        if walls
        else "Draw walls as # and floor as . or name the wall symbols with --wall CHARS."
    )
    return LevelError(f"unknown symbol {quoted(grid.name(grid.lines[row][col]))}", remedy, grid.locate(row, col))


def _check_short_rows(grid: Symbols, cols: int, counts: Counter[str], legend: Legend, reading: Reading) -> None:
    """Editors strip the spaces that end a line, but nothing strips a visible floor."""
    visible = sum(count for symbol, count in counts.items() if legend[symbol] == FLOOR and symbol not in " Xx+")
    if visible <= counts[" "]:
        widest = max(row.end - row.at for row in grid.rows)
        missing = [cols - len(line) for row, line in zip(grid.rows, grid.lines, strict=True) if len(row.text) < widest]
        # One missing tile, in a grid with no exit marked, is the opening in its right wall.
        if sum(missing) > (EXIT not in legend.values()):
            short = sum(map(bool, missing))
            reading.note(f"Filled {'1 short row' if short == 1 else f'{short} short rows'} with floor.")
        return
    usual = Counter(len(line) for line in grid.lines if line).most_common(1)[0][0]
    odd = [
        (row, len(line))
        for row, line in zip(grid.rows, grid.lines, strict=True)
        # A space is floor too, so a row that spaces fill out is whole.
        if len(line) != usual and not (grid.packed and len(line) < usual == cols <= len(row.text))
    ]
    for row, length in odd[:1]:
        if not length:
            raise _split_in_two(row)
        raise LevelError(
            f"this row has {length} tiles, where most have {usual}",
            "Make every row the same length.",
            row.end - (length > usual),
        )


def _drop_empty_cells(grid: Symbols, reading: Reading) -> None:
    """Where floor is written out, the empty rows and outer columns that a spreadsheet leaves are not floor."""
    if not any(floor in line for line in grid.lines for floor in FLOORS):
        return
    filled = [index for index, line in enumerate(grid.lines) if line.strip()]
    for above, below in pairwise(filled):
        if below > above + 1 and _is_border(grid.lines[above]) and _is_border(grid.lines[below]):
            raise _split_in_two(grid.rows[above + 1])
    left = min(len(grid.lines[index]) - len(grid.lines[index].lstrip()) for index in filled)
    right = max(len(line.rstrip()) for line in grid.lines)
    if len(filled) < len(grid.lines) or right - left < max(map(len, grid.lines)):
        reading.ignore("the empty rows and columns.")
    grid.rows, grid.lines = [grid.rows[index] for index in filled], [grid.lines[index][left:right] for index in filled]
    if blanks := sum(line.count(" ") for line in grid.lines):
        reading.note(f"Took {'1 empty cell' if blanks == 1 else f'{blanks} empty cells'} as floor.")


def _is_border(line: str) -> bool:
    return sum(map(line.count, FLOORS)) <= 1


def _split_in_two(gap: Row) -> LevelError:
    return LevelError("an empty line splits the grid", "Delete it, and keep one maze to a file.", gap.at)
