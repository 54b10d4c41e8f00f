"""The trail exercise's text: the maze that a program is given, and the marked maze that it prints."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Final

from game.errors import InputError
from game.language import tr
from game.maze.grid import DELTAS, Maze, Position
from game.maze.tiles import EXIT, SOLID

USUAL_SYMBOLS: Final = "#.SEX"

_SPACING: Final = ",;|[]'\""
"""What may stand between tiles besides white space, as when a list is printed."""
_COLOUR_CODE: Final = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_WIDEST_TILE: Final = 5
_WIDEST_MARGIN: Final = 8
_LINES_SEARCHED: Final = 5000

Trail = frozenset[Position]


@dataclass(frozen=True)
class TrailFormat:
    symbols: str = USUAL_SYMBOLS
    """Wall, floor, start, exit and trail."""
    size_line: bool = False

    def __post_init__(self) -> None:
        symbols = self.symbols
        is_sound = len(symbols) == len(USUAL_SYMBOLS) and symbols.isprintable()
        if not (is_sound and all(symbols.count(each) == 1 and each != " " for each in (symbols[0], symbols[-1]))):
            raise InputError(
                tr(
                    "--symbols needs five characters, such as '#.SEX': wall, floor, start, exit and trail. Those for "
                    "wall and trail must be visible, and unlike the rest."
                )
            )

    def rows(self, maze: Maze) -> list[str]:
        wall, floor, start, way_out, _ = list(self.symbols)
        grid = [
            [wall if SOLID[tile] else way_out if tile == EXIT else floor for tile in row] for row in maze.tiles.tolist()
        ]
        grid[maze.start[0]][maze.start[1]] = start
        return ["".join(row) for row in grid]

    def text(self, maze: Maze) -> str:
        return "".join(f"{line}\n" for line in [f"{maze.rows} {maze.cols}"] * self.size_line + self.rows(maze))

    def trail_in(self, output: str, maze: Maze) -> Trail | None:
        """The marked tiles of the last copy of the maze in `output`, doors aside. None if it holds no copy."""
        lines = [line for line in _COLOUR_CODE.sub("", output).splitlines() if line.strip()][-_LINES_SEARCHED:]
        given, wall, mark = self.rows(maze), self.symbols[0], self.symbols[-1]
        walls_on_top = given[0].count(wall)
        for top in range(len(lines) - maze.rows, -1, -1):
            if lines[top].count(wall) + lines[top].count(mark) < walls_on_top:
                continue
            for tiles_of in self._layouts(maze.cols):
                if all(self._is_copy(tiles_of(lines[top + row]), given[row]) for row in range(maze.rows)):
                    grid = enumerate(map(tiles_of, lines[top : top + maze.rows]))
                    marked = {(row, col) for row, tiles in grid for col, tile in enumerate(tiles) if tile == mark}
                    return frozenset(marked - _doors(maze))
        return None

    def _layouts(self, cols: int) -> Iterator[Callable[[str], str]]:
        """The ways in which a printed line may hold a row of tiles."""
        spacing = dict.fromkeys(ord(each) for each in _SPACING if each not in self.symbols)
        # A prompt or a row's number may come before the tiles.
        yield lambda line: "".join(line.translate(spacing).split())[-cols:]
        # Where floor is printed as a space, only its place in the line tells it from spacing.
        for width in range(1, _WIDEST_TILE + 1):
            for margin in range(_WIDEST_MARGIN + 1):
                yield partial(_in_columns, margin, width, cols)

    def _is_copy(self, tiles: str, given: str) -> bool:
        """A mark may cover a wall: that is a wrong trail, and not some other text."""
        wall, mark = self.symbols[0], self.symbols[-1]
        return len(tiles) == len(given) and all(
            tile == mark or (tile == wall) == (was == wall) for tile, was in zip(tiles, given, strict=True)
        )


def _in_columns(margin: int, width: int, cols: int, line: str) -> str:
    return line[margin::width][:cols].ljust(cols)


def positions_along(maze: Maze, route: bytes) -> list[Position]:
    """The start, and then the position after each step."""
    return [maze.position(cell) for cell in maze.cells_along(route).tolist()]


def trail_of(maze: Maze, route: bytes) -> Trail:
    return frozenset(positions_along(maze, route)) - _doors(maze)


def likely_route(maze: Maze, expected: bytes, trail: Trail) -> bytes:
    """Marks have no order. This is the rule's route as far as the marks bear it out, and any step off it."""
    doors, walked = _doors(maze), positions_along(maze, expected)
    unexplained, steps = set(trail), 0
    while steps < len(expected) and unexplained and (walked[steps + 1] in trail or walked[steps + 1] in doors):
        steps += 1
        unexplained.discard(walked[steps])
    row, col = walked[steps]
    facing = expected[steps - 1] if steps else 0
    for turns in 0, 3, 1:
        down, across = DELTAS[heading := (facing + turns) & 3]
        if (row + down, col + across) in unexplained:
            return expected[:steps] + bytes([heading])
    return expected[:steps]


def _doors(maze: Maze) -> set[Position]:
    return {maze.start, *maze.exits}
