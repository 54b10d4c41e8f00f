"""Pictures that the game made. Each carries a label that says where its tiles are, so nothing is guessed."""

import io
from typing import Final

import numpy as np
from PIL import Image, ImageColor, PngImagePlugin

from game.formats.guessing.meanings import draw_up
from game.formats.picture.colours import Pixels, colour_grid, look_up
from game.formats.source import Draft, Frame, Reading, check_size
from game.formats.symbol_grid import START
from game.language import tr
from game.maze.grid import Maze
from game.maze.tiles import EXIT, FLOOR, WALL
from game.printing.figure import COLORS, DOOR_AND_WALL_COLORS, LAYOUT_KEY, PAPER, Layout

_EXACT: Final = "Maze Race"
"""A text chunk of this name says that each pixel is a tile, so nothing is cropped or scaled."""
_WRITTEN: Final = {FLOOR: (255, 255, 255), WALL: (0, 0, 0), EXIT: (255, 0, 0), START: (0, 255, 0)}
_SAME_SHAPE: Final = 0.01


def write_picture(maze: Maze) -> bytes:
    pixels = np.where(maze.tiles <= EXIT, maze.tiles, 0).astype(np.uint8)
    pixels[maze.start] = list(_WRITTEN).index(START)
    image = Image.fromarray(pixels)
    image.putpalette([level for colour in _WRITTEN.values() for level in colour])
    info = PngImagePlugin.PngInfo()
    info.add_text(_EXACT, f"{maze.rows}x{maze.cols}")
    stream = io.BytesIO()
    image.save(stream, "PNG", pnginfo=info)
    return stream.getvalue()


def is_converted(image: Image.Image) -> bool:
    return image.info.get(_EXACT) == f"{image.height}x{image.width}"


def read_converted(pixels: Pixels, reading: Reading) -> Draft:
    """A picture from `convert`, which has a pixel for each tile."""
    check_size(*pixels.keys.shape)
    grid, meanings = colour_grid(pixels, 255), list(_WRITTEN)
    written = np.array(list(_WRITTEN.values()))
    legend = {
        code: meanings[np.abs(written - list(bytes.fromhex(symbol.name[1:]))).sum(axis=1).argmin()]
        for code, symbol in grid.symbols.items()
    }
    return draw_up(grid, legend, reading)


def read_drawn(image: Image.Image, pixels: Pixels, reading: Reading) -> Draft | None:
    """A picture from `draw`. None for any other, or for one that has since been cropped or recoloured."""
    if not (layout := Layout.from_label(str(image.info.get(LAYOUT_KEY, "")))):
        return None
    width, height = layout.size
    if image.size == (layout.cols + 2, layout.rows + 2):  # A very large maze has a pixel a tile, and a pixel of margin.
        xs, ys = np.arange(1.0, image.width), np.arange(1.0, image.height)
    elif abs(image.width / image.height * height / width - 1) < _SAME_SHAPE:
        xs, ys = layout.edges[0] * image.width / width, layout.edges[1] * image.height / height
    else:
        return None
    centres = np.ix_(*(((edges[:-1] + edges[1:]) / 2).astype(np.intp) for edges in (ys, xs)))
    inks = np.array([ImageColor.getrgb(colour) for colour in COLORS])
    found = look_up(pixels.keys[centres], np.abs(pixels.colours[:, None] - inks).sum(axis=2).argmin(axis=1))
    start, way_out, wall = (found == COLORS.index(colour) for colour in DOOR_AND_WALL_COLORS)
    if np.count_nonzero(start) != 1:
        return None
    if not (start | way_out | wall | (found == COLORS.index(PAPER))).all():
        reading.ignore(tr("Read the picture's walls and doors, and took all else as floor."))
    shape = (layout.rows // 2, layout.cols // 2) if layout.has_thin_walls else found.shape
    reading.frame = Frame.upright(xs[0], ys[0], xs[-1], ys[-1], shape, thin=layout.has_thin_walls)
    row, col = np.argwhere(start)[0].tolist()
    return Draft(np.select([wall, way_out], [WALL, EXIT], FLOOR).astype(np.uint8), (row, col))
