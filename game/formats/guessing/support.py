"""Whether a file bears out what was guessed about it. A misread file mostly shows one of a few signs."""

from typing import Final

import numpy as np

from game.formats.guessing.door_symbols import USUAL
from game.formats.guessing.maze_likeness import beside, box_around, has_whole_border, pieces
from game.formats.source import Reading, quoted
from game.language import tr
from game.maze.grid import Maze
from game.maze.tiles import EXIT, WALL

_NEAR_STEPS: Final = 2
_FEWEST_OPEN_TILES: Final = 20
"""In a smaller maze, any two doors may well be close."""


def reason_to_doubt(maze: Maze, reading: Reading) -> str | None:
    """None if the guess is good enough to use without asking."""
    walls = maze.tiles == WALL
    if not has_whole_border(walls[box_around(walls)]):
        if not _has_way_out(maze):
            return tr("as it was read, it has no outer wall and no way out")
        if reading.dropped_indent and any(symbol.name == " " for symbol in reading.symbols):
            return tr("it has no outer wall, so the blanks around it may be part of it")
    is_roomy = np.count_nonzero(~walls) >= _FEWEST_OPEN_TILES
    if is_roomy and _has_exit_beside_start(maze) and not _has_usual_doors(maze, reading):
        return tr("as it was read, the exit is only a step or two from the start")
    if reading.unexplained:
        return tr("the meaning of {symbols} is not clear", symbols=", ".join(map(quoted, reading.unexplained[:8])))
    return None


def _has_usual_doors(maze: Maze, reading: Reading) -> bool:
    """Doors that are marked as doors usually are, such as S and E, are no guess."""
    if not (grid := reading.grid):
        return False
    start, way_out = (grid.symbols.get(int(grid.codes[place])) for place in (maze.start, maze.exits[0]))
    return bool(start and way_out and min(start.prior.start, way_out.prior.exit) >= USUAL)


def _has_way_out(maze: Maze) -> bool:
    numbers = pieces(maze.tiles != WALL)
    return bool((numbers[maze.tiles == EXIT] == numbers[maze.start]).any())


def _has_exit_beside_start(maze: Maze) -> bool:
    """Where there are many exits, such as the dots of a Pacman board, one is bound to be near."""
    row, col = maze.start
    top, left = max(row - _NEAR_STEPS, 0), max(col - _NEAR_STEPS, 0)
    near = maze.tiles[top : row + _NEAR_STEPS + 1, left : col + _NEAR_STEPS + 1]
    reached = np.zeros(near.shape, bool)
    reached[row - top, col - left] = True
    for _ in range(_NEAR_STEPS):
        reached |= beside(reached) & (near != WALL)
    return bool((near[reached] == EXIT).any() and np.count_nonzero(maze.tiles == EXIT) <= _NEAR_STEPS)
