"""Pictures with more in them than walls, or with less."""

import io
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from game.formats import AmbiguousError, LevelError, ReadOptions, parse
from game.maze.generate.recipes import Recipe
from game.maze.tiles import EXIT, WALL

MAZE = Recipe(15, 17, kind="backtracker").maze(3, 0)
WALLS = MAZE.tiles == WALL


def read(image, **options):
    image.save(stream := io.BytesIO(), "PNG")
    return parse(stream.getvalue(), "maze", ReadOptions(**options))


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
    assert not any("as floor" in note for note in level.notes)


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
    assert np.array_equal(read(image, accept_guess=True).maze.tiles == WALL, WALLS)


def in_blocks(walls):
    return Image.fromarray(np.kron(~walls, np.ones((8, 8), bool)))


@pytest.mark.parametrize("draw", [in_blocks, in_lines])
def test_a_sheet_holds_several_mazes(draw):
    mazes = [Recipe(15, 17, kind="backtracker").maze(3, index).tiles == WALL for index in range(6)]
    sheet = Image.new("RGB", (1100, 700), "white")
    for index, walls in enumerate(mazes):
        sheet.paste(draw(walls), corner := (13 + 351 * (index % 3), 30 + 333 * (index // 3)))
        ImageDraw.Draw(sheet).text((corner[0], corner[1] - 20), f"Maze {index + 1}", "black")
    assert "first of the file's 6 mazes" in read(sheet).notes[0]
    for number, walls in enumerate(mazes, 1):
        assert np.array_equal(read(sheet, maze=number).maze.tiles == WALL, walls)


def test_a_bold_title_is_no_part_of_the_maze():
    page = Image.new("RGB", (200, 200), "white")
    page.paste(in_blocks(WALLS), (30, 70))
    ImageDraw.Draw(page).text((5, 5), "Way out", "black", font_size=36, stroke_width=1)
    level = read(page)
    assert np.array_equal(level.maze.tiles == WALL, WALLS)
    assert "stands apart" in level.notes[0]


def test_a_straight_passage_does_not_make_two_mazes_of_one():
    half = np.pad(WALLS[1:-1, 1:-1], 1, constant_values=True)
    half[-1, 3] = False
    walls = np.vstack([half, np.zeros((1, 17), bool), half[::-1]])
    assert np.array_equal(read(in_blocks(walls)).maze.tiles == WALL, walls)


def test_a_passage_along_the_border_does_not_part_it_from_the_maze():
    walls = np.pad(WALLS[1:-1, 1:-1], 1, constant_values=True)
    walls[0, [1, 15]] = False
    walls = np.vstack([np.ones(17, bool), np.zeros(17, bool), walls])
    assert np.array_equal(read(in_blocks(walls)).maze.tiles == WALL, walls)


def test_a_border_that_runs_on_shows_that_the_last_cells_were_cut_off():
    walls = np.pad(WALLS[1:-1, 1:-1], 1, constant_values=True)
    walls[1:-1, -3], walls[1:-1, -2], walls[1, -3] = True, False, False
    assert np.array_equal(read(in_lines(walls).crop((0, 0, 328, 300))).maze.tiles == WALL, walls)


@pytest.mark.parametrize("phase", [0, 1])
def test_a_dotted_line_is_no_wall(phase):
    image = in_lines(WALLS)
    pen = ImageDraw.Draw(image)
    for line, along in product(range(50, 290, 40), range(10 + phase, 330, 2)):
        pen.point((along, line), "black")
    assert np.array_equal(read(image).maze.tiles == WALL, WALLS)


@pytest.mark.parametrize("thickness", [1, 2, 3])
@pytest.mark.parametrize("paper", ["black", "white"])
def test_walls_in_outline_are_not_taken_for_thin_walls(thickness, paper):
    solid = Image.fromarray(np.kron(np.pad(WALLS, 1), np.full((16, 16), 255, np.uint8)))
    edges = ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(2 * thickness + 1)))
    with pytest.raises(AmbiguousError) as caught:
        read(edges if paper == "black" else ImageChops.invert(edges))
    assert caught.value.candidates[0].wall == ("light" if paper == "black" else "dark")


def test_walls_in_outline_are_not_taken_for_thin_passages():
    walls = Recipe(15, 17).maze(1, 0).tiles == WALL
    solid = Image.fromarray(np.kron(np.pad(walls, 1), np.full((40, 40), 255, np.uint8)))
    edges = ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(5))).crop((40, 40, 720, 640))
    with pytest.raises(AmbiguousError):
        read(ImageOps.colorize(edges, "black", "#2121ff"))


@pytest.mark.parametrize("colour", [(0, 0, 255), (0, 140, 0)])
@pytest.mark.parametrize("seed", range(8))
def test_a_small_jpeg_may_have_vivid_walls(colour, seed):
    walls = Recipe(19, 21, kind="backtracker").maze(seed, 0).tiles == WALL
    tiles = np.where(np.kron(walls, np.ones((3, 3), bool))[..., None], colour, 255).astype(np.uint8)
    Image.fromarray(tiles).save(stream := io.BytesIO(), "JPEG")
    assert np.array_equal(parse(stream.getvalue(), "maze").maze.tiles == WALL, walls)


def test_a_red_exit_is_no_smear_of_orange_walls():
    tiles = np.where(WALLS[..., None], (255, 125, 20), 255).astype(np.uint8)
    tiles[7, 7] = 255, 20, 20
    Image.fromarray(tiles.repeat(9, 0).repeat(9, 1)).save(stream := io.BytesIO(), "JPEG")
    assert parse(stream.getvalue(), "maze").maze.find(EXIT) == [(7, 7)]


def test_light_letters_in_a_light_frame_are_no_passages():
    word = ["#..#.###.#...#", "####..#..#...#", "#..#.###.###.#"]
    letters = np.pad(np.array([[char == "#" for char in row] for row in word]), 4)
    with pytest.raises(AmbiguousError):
        read(Image.fromarray(np.pad(letters, 1, constant_values=True)))


def test_a_pixel_may_be_a_tile_among_things_of_many_colours():
    tiles = np.where(WALLS[..., None], (64, 64, 0), (160, 128, 96)).astype(np.uint8)
    tiles[3:8:2, 3], tiles[5, 5:14:2], tiles[9, 5:14:2] = (255, 0, 0), (0, 128, 128), (0, 110, 110)
    tiles[13, 15] = 0, 64, 0
    assert np.array_equal(read(Image.fromarray(tiles)).maze.tiles == WALL, WALLS)


def test_a_room_does_not_stand_for_the_field_beside_it():
    field = np.random.default_rng(0).random((15, 40)) < 0.3
    walls = np.hstack([WALLS, np.zeros((15, 2), bool), field])
    walls[0, 19:] = False
    assert read(in_blocks(walls)).maze.tiles.shape == walls.shape


def test_a_large_maze_may_be_mostly_wall_and_in_pieces():
    walls = np.ones((61, 61), bool)
    walls[1:-1:4, 1:-1], walls[:, 30] = False, True
    walls[4::8, 3], walls[2::8, 3], walls[3::8, 3] = False, False, False
    assert np.array_equal(read(in_blocks(walls)).maze.tiles == WALL, walls)
