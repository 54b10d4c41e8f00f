"""Pictures with more in them than walls, or with less."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from game.formats import AmbiguousError, LevelError, parse
from game.maze.generators import Recipe
from game.maze.tiles import WALL

MAZE = Recipe(15, 17, kind="backtracker").maze(3, 0)
WALLS = MAZE.tiles == WALL


def read(image):
    image.save(stream := io.BytesIO(), "PNG")
    return parse(stream.getvalue(), "maze")


def in_lines(walls, paper="white", pen="black", fill=None):
    """Cells of 40 pixels, within a margin of 10."""
    image = Image.new("RGB", (340, 300), paper)
    draw = ImageDraw.Draw(image)
    draw.rectangle((90, 90, 130, 130), fill or paper)
    for row, col in np.argwhere(walls):
        across, down = 20 * (col % 2), 20 * (row % 2)
        draw.rectangle((9 + 20 * col - across, 9 + 20 * row - down, 10 + 20 * col + across, 10 + 20 * row + down), pen)
    return image


@pytest.mark.parametrize(
    "colours", [("#1c1c1c", "white", "#008b00"), ("white", "black", "#008000"), ("black", "white", "red")]
)
def test_the_edge_of_a_coloured_cell_is_no_wall(colours):
    assert np.array_equal(read(in_lines(WALLS, *colours)).maze.tiles == WALL, WALLS)


@pytest.mark.parametrize("kept", [(0, 0, 328, 300), (0, 12, 340, 300), (12, 0, 340, 288)])
def test_a_border_that_was_cut_off_does_not_take_its_cells_with_it(kept):
    closed = np.pad(WALLS[1:-1, 1:-1], 1, constant_values=True)
    level = read(in_lines(closed).crop(kept))
    assert np.array_equal(level.maze.tiles == WALL, closed)
    assert "cut off" in level.notes[0]


def test_marks_at_the_centres_of_many_tiles_are_not_their_colours():
    image = Image.fromarray(np.kron(~WALLS, np.ones((30, 30), bool))).convert("RGB")
    draw = ImageDraw.Draw(image)
    for number, (row, col) in enumerate(np.argwhere(~WALLS) * 30):
        draw.rectangle((col + 13, row + 13, col + 17, row + 17), (2 * number, 255 - 2 * number, 0))
    level = read(image)
    assert np.array_equal(level.maze.tiles == WALL, WALLS)
    assert not any("#" in note for note in level.notes)


def test_the_blur_of_a_jpeg_is_not_taken_for_its_vivid_walls():
    tiles = np.where(np.kron(WALLS, np.ones((10, 10), bool))[..., None], (0, 0, 255), 255).astype(np.uint8)
    Image.fromarray(tiles).save(stream := io.BytesIO(), "JPEG")
    assert np.array_equal(parse(stream.getvalue(), "maze").maze.tiles == WALL, WALLS)


def test_light_outlines_on_a_dark_ground_are_not_the_floor():
    image = Image.new("L", (300, 330))
    draw = ImageDraw.Draw(image)
    for inset in (3, 12, 41, 67, 101):
        draw.rectangle((inset, inset, 299 - inset, 329 - inset), outline=255)
    with pytest.raises(AmbiguousError):
        read(image)


@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_a_picture_may_be_pbm_pgm_or_ppm(mode):
    Image.fromarray(np.kron(~WALLS, np.ones((3, 3), bool))).convert(mode).save(stream := io.BytesIO(), "PPM")
    assert np.array_equal(parse(stream.getvalue(), "maze").maze.tiles == WALL, WALLS)
    with pytest.raises(LevelError, match="damaged"):
        parse(stream.getvalue()[:-9], "maze")


def test_the_blur_between_two_vivid_colours_is_no_wall():
    row, col = next((row, col) for row, col in np.argwhere(~WALLS[:, :-1]) if row % 2 and col % 2 == 0 and col)
    image = in_lines(WALLS)
    left, top = 10 + 20 * col, 20 * row - 9
    for offset, width, colour in [(-38, 37, (0, 0, 255)), (-1, 2, (0, 128, 128)), (1, 37, (0, 255, 0))]:
        image.paste(colour, (left + offset, top, left + offset + width, top + 38))
    assert np.array_equal(read(image).maze.tiles == WALL, WALLS)
