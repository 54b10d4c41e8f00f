"""What surrounds the level in the editor: the heading, the palette and the buttons."""

from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.language import term, tr
from game.maze.grid import Maze, Position
from game.maze.tiles import FLOOR, SYMBOLS, TILE_KINDS, WALL
from game.ui.art.palette import DIM, GOLD, TEXT
from game.ui.art.tileset import TILE, Tileset
from game.ui.draw.board import Board
from game.ui.editor.document import START_BRUSH
from game.ui.editor.workspace import Workspace
from game.ui.input.actions import Callback
from game.ui.layout import PADDING, TOP_BAR
from game.ui.widgets.cached_panels import kept
from game.ui.widgets.text import (
    draw_panel,
    draw_top_bar,
    place,
    write,
)

_TILES = [WALL, FLOOR, START_BRUSH, *(tile for tile in SYMBOLS if tile not in (WALL, FLOOR))]
BRUSHES: Final = {
    tile: term("start").capitalize() if tile == START_BRUSH else TILE_KINDS[tile].label for tile in _TILES
}
BRUSH_KEYS: Final = dict(zip("1234567890", BRUSHES, strict=False))
_BRUSH_ROOM = Rect(4, 27, 93, 124)


def brush_areas(count: int) -> list[Rect]:
    """The largest squares of which `count` fit the palette, so that it grows with the table of tiles."""
    room = _BRUSH_ROOM
    pitch = next(side for side in range(room.width, 0, -1) if (room.width // side) * (room.height // side) >= count)
    places = (divmod(slot, room.width // pitch) for slot in range(count))
    return [Rect(room.x + pitch * col, room.y + pitch * row, pitch - 1, pitch - 1) for row, col in places]


BRUSH_AREAS: Final = brush_areas(len(BRUSHES))
VIEW: Final = Rect(102, 27, 372, 312)
TOOL_AREAS: Final = [
    *(Rect(4, 168 + 17 * row, 92, 16) for row in range(9)),
    *(Rect(4 + 47 * col, 321, 45, 16) for col in range(2)),
    *(Rect(480 + 79 * col, 270 + 17 * row, 77, 16) for row in range(4) for col in range(2)),
]
_BRUSH_NAME = Rect(4, 151, 92, 15)
PALETTE: Final = _BRUSH_NAME.unionall(BRUSH_AREAS).inflate(2, 2)
_DISABLED = (116, 112, 152)


class Tool(NamedTuple):
    """A button beside the level."""

    label: str
    key: str
    """The shortcut, as it is printed on the keyboard."""
    callback: Callback
    enabled: bool = True
    chosen: bool = False


def draw_button(canvas: Surface, area: Rect, tool: Tool, *, hovered: bool) -> None:
    _draw_button(
        canvas, area, tool.label, tool.key, enabled=tool.enabled, lit=tool.enabled and (hovered or tool.chosen)
    )


@kept(2 * len(TOOL_AREAS))
def _draw_button(canvas: Surface, area: Rect, label: str, key: str, *, enabled: bool, lit: bool) -> None:
    draw_panel(canvas, area, "button-focus" if lit else "button")
    color = _DISABLED if not enabled else GOLD if lit else TEXT
    write(canvas, label, (area.x + 5, area.centery), color, anchor="midleft")
    write(canvas, key, (area.right - 5, area.centery), DIM if enabled else color, anchor="midright")


def draw_heading(canvas: Surface, workspace: Workspace, cursor: Position) -> None:
    (rows, cols), y = workspace.document.tiles.shape, TOP_BAR.centery
    draw_top_bar(canvas, tr("Editor · {name}", name=workspace.name), 270)
    write(
        canvas,
        tr("{row},{col} of {rows} × {cols}", row=cursor[0], col=cursor[1], rows=rows, cols=cols),
        (TOP_BAR.right - PADDING, y),
        DIM,
        anchor="midright",
    )
    x = VIEW.right - PADDING
    if workspace.document.modified:
        x = write(canvas, tr("unsaved"), (x, y), GOLD, anchor="midright").left - PADDING
    if workspace.origin and workspace.origin.path.name != workspace.name:
        write(canvas, workspace.origin.path.name, (x, y), DIM, anchor="midright", width=150)


@kept(1)
def draw_palette(canvas: Surface, _: Rect, tileset: Tileset, chosen: int, named: int) -> None:
    keys = {brush: key for key, brush in BRUSH_KEYS.items()}
    for brush, area in zip(BRUSHES, BRUSH_AREAS, strict=True):
        draw_panel(canvas, area, "button-focus" if brush == chosen else "button")
        place(canvas, _icon(brush, tileset, min(TILE, area.width - 4)), area.center)
        write(canvas, keys.get(brush, ""), (area.right - 2, area.bottom), anchor="bottomright", outlined=True)
    draw_panel(canvas, _BRUSH_NAME, "inset")
    write(canvas, BRUSHES[named], _BRUSH_NAME.center, GOLD if named == chosen else TEXT, anchor="center")


@lru_cache(maxsize=len(BRUSHES))
def _icon(brush: int, tileset: Tileset, side: int) -> Surface:
    tiles = np.array([[FLOOR if brush == START_BRUSH else brush, FLOOR]], np.uint8)
    icon = Surface((TILE, TILE), depth=32)
    Board(Maze(tiles, (0, int(brush != START_BRUSH))), tileset).draw(icon, (0, 0), 0)
    return pygame.transform.smoothscale(icon, (side, side))
