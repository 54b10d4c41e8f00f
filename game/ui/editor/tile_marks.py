"""The solver's marks on the level: the winning tiles, and the blocks that the best route counts on."""

from collections.abc import Iterable

import pygame
from pygame import Surface

from game.maze.grid import Position
from game.ui.art.palette import GOOD, INK, TEXT
from game.ui.editor.view import View


def mark_winning_tiles(canvas: Surface, view: View, tiles: Iterable[Position]) -> None:
    canvas.set_clip(view.area)
    for area in filter(view.area.colliderect, map(view.tile_area, tiles)):
        (x, y), reach = area.center, max(1, area.width // 4)
        for color, out in ((INK, reach + 2), (GOOD, reach)):
            pygame.draw.polygon(canvas, color, ((x - out, y), (x, y - out), (x + out, y), (x, y + out)))
    canvas.set_clip(None)


def mark_blocks(canvas: Surface, view: View, blocks: Iterable[Position]) -> None:
    canvas.set_clip(view.area)
    for area in map(view.tile_area, blocks):
        pygame.draw.rect(canvas, INK, area, 3)
        pygame.draw.rect(canvas, TEXT, area.inflate(-2, -2), 1)
    canvas.set_clip(None)
