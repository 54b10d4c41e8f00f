"""Any spelling of a maze is read rightly or asked about, and the answer to a question settles it."""

import io
import string
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import game
from game.formats import AmbiguousError, LevelError, parse
from game.formats.native import NATIVE_SYMBOLS
from game.formats.options import ReadOptions
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.tiles import EXIT, FLOOR, WALL
from tests.formats.spellings import TEXTS, cells, scaled

SYMBOLS = string.ascii_letters + string.digits + "#.*@%$&=~_-+!?^: █■□·"
KINDS = [Recipe(), Recipe(kind="backtracker", rows=11, cols=15), Recipe(kind="prim", rows=21, cols=21)]

ACCEPTED = ReadOptions(accept_guess=True)


def random_maze(seed, kind):
    """Most classic mazes are dead as they come. Half of the others are cut across."""
    maze = KINDS[kind].maze(seed, 0)
    if kind and seed % 2:
        tiles = maze.tiles.copy()
        tiles[:, maze.cols // 2 & ~1] = WALL
        return Maze(tiles, maze.start)
    return maze


def doors(maze):
    return {maze.start, *maze.exits}


def respelling_outcome(maze, symbols, between):
    data = "\n".join(between.join(row) for row in cells(maze, symbols)).encode()
    try:
        level, outcome = parse(data, "maze"), "read"
    except AmbiguousError as error:
        right = [each for each in error.candidates if each.wall == symbols[1]]
        assert right, data.decode()
        level, outcome = (
            parse(data, "maze", replace(right[0], start_symbol=symbols[3], exit_symbol=symbols[2])),
            "asked",
        )
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL), data.decode()
    # Nothing in a file tells which of two marks is the start.
    assert doors(level.maze) == doors(maze), data.decode()
    return outcome


@settings(max_examples=300)
@given(
    seed=st.integers(0, 10**6),
    kind=st.integers(0, len(KINDS) - 1),
    symbols=st.lists(st.sampled_from(SYMBOLS), min_size=4, max_size=4, unique=True).filter(
        lambda symbols: " " not in symbols[1:] and not set(symbols) <= set(NATIVE_SYMBOLS)
    ),
    between=st.sampled_from(["", " ", ","]),
)
def test_a_maze_in_random_symbols_is_read_rightly_or_asked_about(seed, kind, symbols, between):
    respelling_outcome(random_maze(seed, kind), symbols, between)


def test_most_respellings_need_no_question():
    chance = np.random.default_rng(0)
    outcomes = [
        respelling_outcome(random_maze(seed, seed % 3), chance.choice(list(SYMBOLS[:62]), 4, replace=False), "")
        for seed in range(60)
    ]
    assert outcomes.count("read") >= 54


def scatter(seed, *, walled):
    """Walls thrown down at random, sparse or dense, so that many are dead. Two corners are open."""
    chance = np.random.default_rng(seed)
    tiles = (chance.random(chance.integers(4, 16, 2)) < chance.uniform(0.1, 0.6)).astype(np.uint8)
    tiles[0, 0], tiles[1, 1], tiles[-1, -1] = FLOOR, WALL, EXIT
    return Maze(np.pad(tiles, int(walled), constant_values=WALL), (int(walled),) * 2)


@pytest.mark.parametrize("walled", [False, True])
@pytest.mark.parametrize("spelling", ["spaced digits", "commas", "JSON", "digits", "crosses", "at signs", "squares"])
def test_usual_symbols_keep_their_sense_however_the_walls_fall(spelling, walled):
    for seed in range(100):
        maze = scatter(seed, walled=walled)
        assert parse(TEXTS[spelling](maze).encode(), "maze", ReadOptions(accept_guess=not walled)).maze == maze, seed


def test_a_lone_at_sign_and_dollar_leave_the_other_symbols_their_usual_sense():
    level = parse(b"@111o\no1o1o\n11o1o\n11o1o\n1oo1o\n1111o\no1111\n1o1o$", "maze", ACCEPTED)
    assert (level.maze.start, level.maze.exits, level.maze.tiles[0, 1]) == ((0, 0), [(7, 4)], WALL)


@pytest.mark.parametrize("spelling", ["signed", "zero walls", "unknown pair"])
def test_of_two_unknown_symbols_the_border_is_wall(spelling):
    for seed in range(100):
        maze = scatter(seed, walled=True)
        assert parse(TEXTS[spelling](maze).encode(), "maze").maze == maze, seed


@pytest.mark.parametrize(
    ("text", "wall"),
    [
        ("10000/11010/01110/00010/01011", "0"),
        ("0000000/1111010/0001010/0111111/0000000", "0"),
        ("00000/10010/00110/01110/10000", "1"),
        ("000/001/000/000", "1"),
        (".X..../....../......", "X"),
    ],
)
def test_only_a_border_or_a_route_between_corners_overturns_the_usual_sense(text, wall):
    level = parse(text.replace("/", "\n").encode(), "maze")
    assert (level.maze.tiles == WALL).tolist() == [[symbol == wall for symbol in row] for row in text.split("/")]


def check_read_or_offered(text, maze):
    try:
        readings = [parse(text.encode(), "maze")]
    except AmbiguousError as error:
        readings = [parse(text.encode(), "maze", each) for each in error.candidates]
    assert maze in [level.maze for level in readings], text


@pytest.mark.parametrize("walled", [False, True])
@pytest.mark.parametrize(
    ("symbols", "meaning", "second"),
    [
        *((".#ES", WALL, second) for second in "█1"),
        *((".1ES", WALL, second) for second in "X*"),
        *((".#ES", FLOOR, second) for second in "0o+X"),
        *((".#ES", EXIT, second) for second in "G3"),
    ],
)
def test_a_second_usual_symbol_keeps_its_sense_or_is_asked_about(symbols, meaning, second, walled):
    for seed in range(40):
        maze = scatter(seed, walled=walled)
        rows, tiles = cells(maze, symbols), maze.tiles.copy()
        places = [place for place in maze.find(FLOOR if meaning == EXIT else meaning) if place != maze.start]
        for row, col in places[1 :: len(places) if meaning == EXIT else 2 + seed]:
            rows[row][col], tiles[row, col] = second, meaning
        check_read_or_offered("\n".join(map("".join, rows)), Maze(tiles, maze.start))


@pytest.mark.parametrize(
    ("text", "wall"),
    [("111010/001010/001001/111101/000110/111111", "1"), ("ccwwwcccc/wwccwwcww/wccwwwwcc/wwwwwcwcw", "w")],
)
def test_a_way_through_an_open_grid_is_too_little_to_overturn_its_walls(text, wall):
    with pytest.raises(AmbiguousError) as caught:
        parse(text.replace("/", "\n").encode(), "maze")
    assert wall in [each.wall for each in caught.value.candidates]


@pytest.mark.parametrize("spelling", ["space floor, stripped", "doubled blocks", "empty cells"])
def test_an_empty_row_in_a_blank_floor_is_a_corridor(spelling):
    for seed in range(150):
        tiles = scatter(seed, walled=False).tiles.repeat(2, axis=0)
        tiles[len(tiles) // 2 :: 3], tiles[-1, -1], tiles[0, -1], tiles[-1, 0] = FLOOR, EXIT, WALL, WALL
        with suppress(AmbiguousError):
            assert parse(TEXTS[spelling](Maze(tiles, (0, 0))).encode(), "maze").maze.rows == len(tiles), seed


@pytest.mark.parametrize("spelling", ["space floor, stripped", "spaced, blank floor", "+--+", "underscores"])
def test_an_empty_row_parts_two_walled_mazes(spelling):
    mazes = [random_maze(0, 1), random_maze(0, 2)]
    level = parse("\n\n".join(map(TEXTS[spelling], mazes)).encode(), "maze")
    assert level.maze.tiles.shape == mazes[0].tiles.shape


UNCLEAR = "#########\nS...X...#\n###.X.#.#\n#...X...E\n#########\n"


def test_the_command_line_lists_options_that_each_settle_the_question(mazerace, tmp_path):
    (path := tmp_path / "maze.txt").write_text(UNCLEAR)
    lines = mazerace("solve", path).err.splitlines()
    offered = [line.replace("'", "").split() for line in lines if line.startswith("    --")]
    assert "maze.txt:2:5" in lines[0]
    verdicts = [mazerace("check", path, *options).out.split(", ")[1].split()[0] for options in offered]
    assert verdicts == ["escaped", "dead"]


def test_the_library_lists_keywords(tmp_path):
    (path := tmp_path / "maze.txt").write_text(UNCLEAR)
    with pytest.raises(game.LevelError, match="wall='#X', start_symbol='S', exit_symbol='E'"):
        game.load(path)
    level = game.load(path, floor=".X", start_symbol="E", exit_symbol="S")
    assert (level.maze.start, level.maze.exits, level.maze.tiles[1, 4]) == ((3, 8), [(1, 0)], FLOOR)


def saved(image, kind="PNG"):
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "BMP", "GIF", "JPEG"])
@pytest.mark.parametrize(
    ("floor", "wall"), [("white", "black"), ("black", "white"), ("lightgrey", "chocolate"), ("darkgreen", "yellow")]
)
def test_a_picture_in_any_colours(kind, floor, wall):
    maze = random_maze(0, 1)
    mask = Image.fromarray(scaled(maze, 10))
    image = Image.composite(Image.new("RGB", mask.size, floor), Image.new("RGB", mask.size, wall), mask)
    assert np.array_equal(parse(saved(image, kind), "maze").maze.tiles == WALL, maze.tiles == WALL)


@pytest.mark.parametrize(("weight", "scale"), [(1, 1), (3, 1), (6, 1), (3, 0.37), (8, 1.3)])
@pytest.mark.parametrize(("paper", "pen"), [("white", "black"), ("seagreen", "white"), ("white", "grey")])
def test_a_drawing_in_any_line_weight(weight, scale, paper, pen):
    maze = random_maze(0, 2)
    image = Image.new("RGB", (280, 280), paper)
    for row, col in maze.find(WALL):
        x, y, across, down = 20 + 12 * col, 20 + 12 * row, 12 * (col % 2), 12 * (row % 2)
        ImageDraw.Draw(image).rectangle((x - across, y - down, x + across + weight - 1, y + down + weight - 1), pen)
    image = image.resize((round(280 * scale),) * 2)
    assert np.array_equal(parse(saved(image), "maze").maze.tiles == WALL, maze.tiles == WALL)


def test_a_second_light_colour_is_not_taken_as_floor_in_silence():
    shades = np.where(random_maze(0, 1).tiles == WALL, 0, 255).astype(np.uint8)
    shades[2:-2, 6:9][shades[2:-2, 6:9] == 0] = 160
    level = parse(saved(Image.fromarray(shades.repeat(9, 0).repeat(9, 1))), "maze")
    assert any(note.endswith("as floor.") for note in level.notes)


def test_the_margin_of_a_picture_with_no_border_is_not_taken_for_its_wall():
    for seed in range(25):
        maze = scatter(seed, walled=False)
        with suppress(AmbiguousError):
            level = parse(saved(Image.fromarray(scaled(maze, 7, margin=10))), "maze")
            assert np.count_nonzero(level.maze.tiles == WALL) == np.count_nonzero(maze.tiles == WALL), seed


@pytest.mark.parametrize("size", [1, 5])
def test_black_tiles_scattered_on_white_are_guessed_to_be_wall(size):
    asked = 0
    for seed in range(100):
        tiles = scatter(seed, walled=False).tiles.copy()
        tiles[0, -1] = tiles[-1, 0] = WALL  # No empty line at the edge, which would be a margin.
        maze = Maze(tiles, (0, 0))
        try:
            assert parse(saved(Image.fromarray(scaled(maze, size))), "maze", ACCEPTED).maze.find(WALL) == maze.find(
                WALL
            )
        except AmbiguousError:
            asked += 1
    assert asked <= 5


@pytest.mark.parametrize("margin", [0, 20])
def test_a_white_border_shows_that_a_picture_is_inverted(margin):
    maze = random_maze(0, 1)
    level = parse(saved(Image.fromarray(~scaled(maze, 5, margin))), "maze")
    assert level.maze.find(WALL) == maze.find(WALL)


def sketch(draw):
    image = Image.new("RGB", (240, 160), "white")
    draw(ImageDraw.Draw(image))
    return image


def noise(side, size):
    return Image.fromarray(np.kron(np.random.default_rng(1).random((side, side)) < 0.5, np.ones((size, size), bool)))


NOT_MAZES = {
    "noise": lambda: noise(200, 1),
    "bar code": lambda: noise(29, 6),
    "chessboard": lambda: Image.fromarray(np.kron(np.indices((8, 8)).sum(0) % 2 > 0, np.ones((20, 20), bool))),
    "gradient": lambda: Image.radial_gradient("L"),
    "fractal": lambda: Image.effect_mandelbrot((240, 200), (-2, -1.2, 1, 1.2), 60),
    "words": lambda: sketch(lambda pen: pen.text((9, 9), "Dear reader, this is no maze.\n" * 9, "black")),
    "crisp words": lambda: NOT_MAZES["words"]().convert("L").point(lambda shade: 255 * (shade > 128)),
    "disc": lambda: sketch(lambda pen: pen.ellipse((40, 20, 160, 140), "black")),
    "frame": lambda: sketch(lambda pen: pen.rectangle((40, 20, 159, 139), outline="black", width=4)),
    "bar chart": lambda: sketch(
        lambda pen: [pen.rectangle((20 + 40 * n, 20 + 20 * (n * 3 % 5), 39 + 40 * n, 139), "navy") for n in range(5)]
    ),
}


@pytest.mark.parametrize("name", NOT_MAZES)
def test_a_picture_that_is_no_maze_is_refused(name):
    with pytest.raises(LevelError):
        parse(saved(NOT_MAZES[name]()), "picture")


def test_a_native_file_is_never_guessed_at():
    """With its symbols swapped this would be a fine maze."""
    level = parse(b".......\nS#####.\n.#...#.\n.#.###E\n.......", "maze")
    assert (level.maze.tiles[1, 1], level.maze.tiles[3, 6], level.notes) == (WALL, EXIT, ())
