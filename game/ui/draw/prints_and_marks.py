"""What a user's walker has marked on the maze, and what it has printed."""

from functools import cache
from itertools import product
from typing import Final

from pygame import Rect, Surface

from game.maze.grid import DELTAS, EAST, SOUTH, Maze
from game.maze.walkers.prints_and_marks import Journal
from game.ui.art.font import LINE_HEIGHT
from game.ui.art.palette import DIM, GOLD, INK, TEXT, Color
from game.ui.art.tileset import TILE
from game.ui.draw.board import center_of
from game.ui.layout import MIDDLE_VIEW, PADDING, Point
from game.ui.widgets.text import draw_panel, wrapped, write

_LINES: Final = 4
_HEIGHT: Final = _LINES * LINE_HEIGHT + 2 * PADDING
PRINTED_PANEL: Final = Rect(MIDDLE_VIEW.x, MIDDLE_VIEW.bottom - _HEIGHT - 2, MIDDLE_VIEW.width, _HEIGHT)
VIEW_ABOVE_PRINTED: Final = Rect(MIDDLE_VIEW.topleft, (MIDDLE_VIEW.width, PRINTED_PANEL.top - MIDDLE_VIEW.top))

# The keys are the colour letters of the mms protocol, where a capital is the darker shade.
_COLORS: Final[dict[str, Color]] = {
    "k": (0, 0, 0), "b": (64, 112, 255), "a": (168, 168, 168), "c": (64, 224, 232), "g": (72, 216, 88),
    "o": (255, 152, 40), "r": (240, 64, 64), "w": (255, 255, 255), "y": (248, 224, 64),
    "B": (24, 40, 152), "C": (16, 120, 128), "A": (88, 88, 88), "G": (16, 120, 40), "R": (136, 24, 24),
    "Y": (144, 128, 16),
}  # fmt: skip
_WALL_SIZES: Final = {EAST: (3, TILE), SOUTH: (TILE, 3)}


def draw_marks(canvas: Surface, origin: Point, maze: Maze, journal: Journal, steps: int) -> None:
    """Draw the walker's marks. Only the tiles in view are looked up, so the number of marks costs nothing."""
    if not (marks := journal.marks_at(steps)):
        return
    pitch = maze.pitch
    seen = canvas.get_clip().move(-origin[0], -origin[1]).inflate(2 * TILE, 2 * TILE)
    tiles = list(
        product(range(seen.top // TILE, seen.bottom // TILE + 1), range(seen.left // TILE, seen.right // TILE + 1))
    )
    colors, walls, texts = marks.get("color", {}), marks.get("wall", {}), marks.get("text", {})
    for position in tiles:
        tile = Rect(center_of(position), (0, 0)).inflate(TILE, TILE).move(origin)
        if color := _COLORS.get(colors.get((position, 0), "")):
            canvas.blit(_tint(color), tile)
        for side, size in _WALL_SIZES.items():
            if (position, side) in walls:
                down, across = (delta * pitch * TILE // 2 for delta in DELTAS[side])
                wall = Rect(tile.center, (0, 0)).inflate(size).move(across, down)
                canvas.fill(INK, wall.inflate(2, 2).clip(canvas.get_clip()))
                canvas.fill(GOLD, wall.clip(canvas.get_clip()))
    for position in tiles:
        if text := texts.get((position, 0)):
            (x, y), width = center_of(position), pitch * TILE - 1
            lines = wrapped(text, width)[: 2 * pitch]
            for number, line in enumerate(lines):
                point = origin[0] + x, origin[1] + y + (2 * number + 1 - len(lines)) * LINE_HEIGHT // 2
                write(canvas, line, point, anchor="center", outlined=True)


def draw_printed(canvas: Surface, journal: Journal, steps: int) -> None:
    """Draw the latest printed lines, each after its step number. The current step's lines are bright."""
    room = draw_panel(canvas, PRINTED_PANEL)
    for number, (step, line) in enumerate(journal.lines_at(steps, _LINES)):
        y = room.y + number * LINE_HEIGHT
        left = max(write(canvas, str(step), (room.x, y), GOLD if step == steps else DIM).right + 6, room.x + 24)
        write(canvas, line, (left, y), TEXT if step == steps else DIM, width=room.right - left)


@cache
def _tint(color: Color) -> Surface:
    """A translucent square of colour, through which a start or an exit still shows."""
    tint = Surface((TILE, TILE))
    tint.fill(color)
    tint.set_alpha(176)
    return tint
