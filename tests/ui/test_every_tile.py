"""Each kind of tile in the table shows in each kind of picture, and looks like no other kind there."""

from io import BytesIO

import numpy as np
import pygame
import pytest
from PIL import Image
from pypdf import PdfReader

from game.formats import parse, to_text
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import EXIT, FLOOR, SYMBOLS, TILE_KINDS, UNSEEN, WALL
from game.printing.figure import Figure
from game.printing.pdf import Page, to_pdf
from game.printing.raster import to_gif, to_png
from game.printing.svg import to_svg
from game.race.rules.clock import step_ticks
from game.race.rules.player_moves import try_step
from game.ui.draw.board import Board
from game.ui.draw.small_maps import Minimap, Overview
from game.ui.editor import panels
from game.ui.editor.flat_diagram import tile_picture


def maze_with(tile):
    tiles = np.full((4, 6), FLOOR, np.uint8)
    tiles[2, 3] = tile
    return Maze(tiles, (0, 0))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def on_blank(draw):
    draw(canvas := pygame.Surface((160, 120)))
    return pixels(canvas)


def first_frame(data):
    return Image.open(BytesIO(data)).convert("RGB").tobytes()


PICTURES = {
    "race": lambda maze, art: on_blank(lambda canvas: Board(maze, art).draw(canvas, (0, 0), 0)),
    "thumbnail": lambda maze, art: pixels(Overview(maze, art, (24, 16)).picture),
    "minimap": lambda maze, art: on_blank(
        lambda canvas: Minimap(Board(maze, art), None).draw(canvas, canvas.get_rect(), "center", [((0, 0), (0, 0, 0))])
    ),
    "editor, zoomed out": lambda maze, art: pixels(tile_picture(maze.tiles, art, 2)),
    "SVG": lambda maze, art: to_svg(Figure(maze), ""),
    "PDF": lambda maze, art: PdfReader(BytesIO(to_pdf([Page(Figure(maze))], ""))).pages[0].get_contents().get_data(),
    "PNG": lambda maze, art: first_frame(to_png(Figure(maze), "", 200)),
    "GIF": lambda maze, art: first_frame(to_gif(Figure(maze), "")),
}


@pytest.mark.parametrize("picture", PICTURES)
def test_every_tile_has_a_look_of_its_own(game, picture):
    kinds_by_look = {}
    for tile, kind in enumerate(TILE_KINDS):
        if tile != UNSEEN:  # It stands for the lack of a picture.
            kinds_by_look.setdefault(PICTURES[picture](maze_with(tile), game.app.tileset("garden")), []).append(
                kind.name
            )
    assert [names for names in kinds_by_look.values() if len(names) > 1] == []


@pytest.mark.parametrize("tile", SYMBOLS)
def test_every_tile_of_a_level_has_a_brush_and_survives_saving(tile):
    maze = maze_with(tile).with_tile(EXIT, [(3, 5)]).with_tile(WALL, [(3, 0)])
    assert tile in panels.BRUSHES
    assert parse(to_text(Level(maze)).encode(), "level").maze == maze


@pytest.mark.parametrize("count", range(len(panels.BRUSHES), 40))
def test_the_palette_has_room_for_more_tiles(count):
    areas = panels.brush_areas(count)
    assert all(panels.PALETTE.contains(area) and len(area.collidelistall(areas)) == 1 for area in areas)


@pytest.mark.parametrize("tile", [tile for tile, kind in enumerate(TILE_KINDS) if kind.plain and tile != EXIT])
def test_a_plain_tile_has_no_rule_that_the_quick_searches_would_miss(tile):
    kind, maze = TILE_KINDS[tile], maze_with(tile)
    cell, offsets = maze.cell((2, 3)), maze.offsets
    onto = {try_step(maze.cells, cell - offsets[heading], offsets, heading, 0, 0) for heading in range(4)}
    off = {try_step(maze.cells, cell, offsets, heading, 0, 0) for heading in range(4)}
    assert (onto, off) == ({0 if kind.solid else step_ticks(FLOOR, tile)}, {step_ticks(tile, FLOOR)})
    assert not (kind.slippery or kind.swings_gates)
