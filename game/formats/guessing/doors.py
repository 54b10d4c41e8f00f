"""The start and the exits: the user's if given, else the file's, else the likeliest."""

from typing import Final

import numpy as np

from game.formats.guessing.maze_likeness import Box, box_around, has_whole_border, rim
from game.formats.source import Draft, LevelError, Reading
from game.language import tr
from game.maze.grid import Maze, Position, Tiles
from game.maze.tiles import EXIT, FLOOR, WALL

_WIDEST_OPENING: Final = 16
_WALLED: Final = 0.7

Opening = list[Position]


def place_doors(draft: Draft, reading: Reading) -> Maze:
    maze = _with_doors(draft, reading)
    if not reading.options.swap_doors:
        return maze
    tiles, way_out = maze.tiles.copy(), maze.exits[0]
    tiles[maze.start], tiles[way_out] = EXIT, FLOOR
    return Maze(tiles, way_out, maze.micromouse)


def _with_doors(draft: Draft, reading: Reading) -> Maze:
    tiles, options = draft.tiles, reading.options
    for option, position in [("--start", options.start), *(("--exit", position) for position in options.exits)]:
        if position:
            _check_open(tiles, option, position)
    if options.start in options.exits:
        raise LevelError(tr("--start and --exit name the same tile"), tr("Choose two different tiles."))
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
        return Maze(tiles, start, draft.micromouse)

    rows, cols = _walled_part(tiles, start)
    inside = start and (start[0] - rows.start, start[1] - cols.start)
    (row, col), guessed_start, way_out = _guess(tiles[rows, cols], inside, has_exit, unmarked)
    reading.guessed_doors = guessed_start or way_out is not None
    start = row + rows.start, col + cols.start
    at = f"{start[0]},{start[1]}"
    to = way_out and f"{way_out[0] + rows.start},{way_out[1] + cols.start}"
    if guessed_start and to:
        reading.note(
            tr(
                "No start or exit is marked, so took {at} as the start and {to} as the exit. Use --start R,C and "
                "--exit R,C to choose.",
                at=at,
                to=to,
            )
        )
    elif guessed_start:
        reading.note(tr("No start is marked, so took {at} as the start. Use --start R,C to choose.", at=at))
    elif to:
        reading.note(tr("No exit is marked, so took {to} as the exit. Use --exit R,C to choose.", to=to))
    return Maze(tiles, start, draft.micromouse)


def is_closed(tiles: Tiles) -> bool:
    return bool((rim(tiles) == WALL).all())


def door_order(place: Position) -> tuple[bool, bool, int, int]:
    """Of two doors, the start is the one in the left edge, else in the top edge, else the leftmost."""
    row, col = place
    return col > 0, row > 0, col, row


def _walled_part(tiles: Tiles, start: Position | None) -> Box:
    """The maze proper, where it stands on a larger floor. A door is not guessed outside its walls."""
    rows, cols = box = box_around(tiles == WALL)
    if (part := tiles[box]).shape == tiles.shape:
        return box
    sides = part[0], part[-1], part[:, 0], part[:, -1]
    holds_start = not start or (rows.start <= start[0] < rows.stop and cols.start <= start[1] < cols.stop)
    walled = all(np.mean(side == WALL) >= _WALLED for side in sides) and has_whole_border(part == WALL)
    whole = slice(0, len(tiles)), slice(0, tiles.shape[1])
    return box if holds_start and walled and min(part.shape) > 2 and np.count_nonzero(part != WALL) > 1 else whole


def _guess(
    tiles: Tiles, start: Position | None, has_exit: bool, unmarked: bool
) -> tuple[Position, bool, Position | None]:
    """Mark the missing doors. Returns the start, whether it is a guess, and the exit if that is one."""
    openings = _openings(tiles)
    free = [each for each in openings if start not in each and all(tiles[tile] != EXIT for tile in each)]
    paired = unmarked and len(openings) == 2
    usable = free if paired or (len(free) == 1 and (start or has_exit)) else []
    guessed_start = not start and (not usable or len(usable[0]) > 1)
    if unmarked and not start and len(free) == 1 and 0 in free[0][0]:
        start = free[0][0]  # The one gap, on the left or at the top, is the way in.
    if not start:
        start = usable[0][0] if usable else _open_tile(tiles, None, last=False)
    tiles[start] = FLOOR  # No saved level can have a gem or mud under its start.
    if has_exit:
        return start, guessed_start, None
    way_out = usable[-1][-1] if usable else _open_tile(tiles, start, last=True)
    tiles[way_out] = EXIT
    return start, guessed_start, None if paired and usable and len(usable[-1]) == 1 else way_out


def _check_open(tiles: Tiles, option: str, position: Position) -> None:
    (row, col), (rows, cols) = position, tiles.shape
    if not (0 <= row < rows and 0 <= col < cols):
        remedy = tr("Give a row from 0 to {rows}, then a column from 0 to {cols}.", rows=rows - 1, cols=cols - 1)
        raise LevelError(tr("{option} {row},{col} is outside the maze", option=option, row=row, col=col), remedy)
    if tiles[position] == WALL:
        raise LevelError(
            tr("{option} {row},{col} is a wall", option=option, row=row, col=col),
            tr("Choose an open tile: row,column from 0 at the top left."),
        )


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
    return sorted(openings, key=lambda opening: min(map(door_order, opening)))


def _open_tile(tiles: Tiles, start: Position | None, last: bool) -> Position:
    """The first or last tile that is free for a door: plain floor if there is any."""
    for free in (tiles == FLOOR, (tiles != WALL) & (tiles != EXIT)):
        if start:
            free[start] = False
        if len(rows := np.flatnonzero(free.any(axis=1))):
            row = int(rows[-1 if last else 0])
            return row, int(np.flatnonzero(free[row])[-1 if last else 0])
    raise LevelError(tr("the maze has no room for both a start and an exit"), tr("Open two tiles, or check --wall."))
