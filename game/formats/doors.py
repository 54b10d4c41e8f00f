"""The start and the exits: the user's if given, else the file's, else the likeliest."""

from typing import Final

import numpy as np

from game.formats.source import Draft, LevelError, Reading
from game.maze.grid import Maze, Position, Tiles
from game.maze.tiles import EXIT, FLOOR, WALL

_WIDEST_OPENING: Final = 16

Opening = list[Position]


def place_doors(draft: Draft, reading: Reading) -> Maze:
    tiles, options = draft.tiles, reading.options
    for option, position in [("--start", options.start), *(("--exit", position) for position in options.exits)]:
        if position:
            _check_open(tiles, option, position)
    if options.start in options.exits:
        raise LevelError("--start and --exit name the same tile", "Choose two different tiles.")
    start = options.start or draft.start
    has_exit = bool((tiles == EXIT).any())
    unmarked = draft.start is None and not has_exit
    if options.exits:
        tiles[tiles == EXIT] = FLOOR
        for position in options.exits:
            tiles[position] = EXIT
        start = None if start in options.exits else start
    if start:
        was_exit, tiles[start] = tiles[start] == EXIT, FLOOR
        has_exit = bool((tiles == EXIT).any()) if was_exit else has_exit
    has_exit = has_exit or bool(options.exits)
    if start and has_exit:
        return Maze(tiles, start)

    openings = _openings(tiles)
    free = [each for each in openings if start not in each and all(tiles[tile] != EXIT for tile in each)]
    paired = unmarked and len(openings) == 2
    usable = free if paired or (len(free) == 1 and (start or has_exit)) else []
    guessed = []
    if not start:
        start = usable[0][0] if usable else _open_tile(tiles, None, last=False)
        tiles[start] = FLOOR
        if not usable or len(usable[0]) > 1:
            guessed.append(("start", start))
    if not has_exit:
        way_out = usable[-1][-1] if usable else _open_tile(tiles, start, last=True)
        tiles[way_out] = EXIT
        if not (paired and usable and len(usable[-1]) == 1):
            guessed.append(("exit", way_out))
    if guessed:
        took = " and ".join(f"{row},{col} as the {door}" for door, (row, col) in guessed)
        doors = [door for door, _ in guessed]
        flags = " and ".join(f"--{door} R,C" for door in doors)
        reading.note(f"No {' or '.join(doors)} is marked, so took {took}. Use {flags} to choose.")
    return Maze(tiles, start)


def _check_open(tiles: Tiles, option: str, position: Position) -> None:
    (row, col), (rows, cols) = position, tiles.shape
    if not (0 <= row < rows and 0 <= col < cols):
        remedy = f"Give a row from 0 to {rows - 1}, then a column from 0 to {cols - 1}."
        raise LevelError(f"{option} {row},{col} is outside the maze", remedy)
    if tiles[position] == WALL:
        raise LevelError(f"{option} {row},{col} is a wall", "Choose an open tile: row,column from 0 at the top left.")


def _openings(tiles: Tiles) -> list[Opening]:
    """The gaps in the border, left edge first, then top, then the rest; none if the border is more gap than wall."""
    rows, cols = tiles.shape
    gaps = {(row, col) for col in (0, cols - 1) for row in np.flatnonzero(tiles[:, col] != WALL).tolist()}
    gaps |= {(row, col) for row in (0, rows - 1) for col in np.flatnonzero(tiles[row] != WALL).tolist()}
    if len(gaps) > 2 and len(gaps) > min(3 * _WIDEST_OPENING, (rows + cols) // 2):
        return []
    openings = []
    while gaps:
        opening = [gaps.pop()]
        for row, col in opening:
            beside = gaps & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
            gaps -= beside
            opening.extend(beside)
        openings.append(sorted(opening))
    return sorted(openings, key=lambda opening: min((col > 0, row > 0, col, row) for row, col in opening))


def _open_tile(tiles: Tiles, start: Position | None, last: bool) -> Position:
    """The first or last tile that is free for a door: plain floor if there is any."""
    for free in (tiles == FLOOR, (tiles != WALL) & (tiles != EXIT)):
        if start:
            free[start] = False
        if len(rows := np.flatnonzero(free.any(axis=1))):
            row = int(rows[-1 if last else 0])
            return row, int(np.flatnonzero(free[row])[-1 if last else 0])
    raise LevelError("the maze has no room for both a start and an exit", "Open two tiles, or check --wall.")


def use_listed_doors(draft: Draft, pairs: list[list[int]], reading: Reading) -> bool:
    """Take two pairs of numbers beside an unmarked grid as its start and exit, if they fit it."""
    if len(pairs) != 2 or pairs[0] == pairs[1] or draft.start or (draft.tiles == EXIT).any():
        return False
    rows, cols = draft.tiles.shape
    for order, name in ((1, "row, column"), (-1, "x, y")):
        start, way_out = ((pair[::order][0], pair[::order][1]) for pair in pairs)
        if all(row < rows and col < cols and draft.tiles[row, col] == FLOOR for row, col in (start, way_out)):
            draft.start, draft.tiles[way_out] = start, EXIT
            reading.note(f"Took {pairs[0]} and {pairs[1]} as the start and the exit, as {name} from 0.")
            return True
    return False
