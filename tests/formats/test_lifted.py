"""Rows that are lifted from a long file's bytes say just what they would if the file were read whole."""

import tracemalloc
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats import LevelError, ReadOptions, parse, reader
from game.formats.source import Reading
from game.formats.two_cells import TwoCells
from game.maze.generators import Recipe
from game.maze.tiles import WALL
from tests.formats.spellings import TEXTS, drawing, grid

SIGNED = [f"{number:.18e}" for number in (0, -1, 3, 2)]
CELLS = [
    (SIGNED, " "),
    (SIGNED[:2], ","),
    ([f"{number:.3f}" for number in (0, 1, 3, 2)], ";"),
    (["FALSE", "TRUE"], ","),
    (["false", "true", "3", "2"], ", "),
    (["path", "wall", "goal", "start"], "\t"),
    (['"floor"', '"wall"'], ","),
    ("□■ES", " "),
    ("⬜🧱", ""),
    (["⬜\ufe0f", "⬛\ufe0f", "E", "S"], ""),
    ("\u3000＃", ""),
    (["  ", "██"], ""),
    (["  ", "■", "E ", "S "], ""),
]
LAYOUTS = [
    {},
    {"page": "{}\r\n", "newline": "\r\n"},
    {"page": "title: Long\n\n{rows} {cols}\n{}\n\nThe end\n"},
    {"page": "\ufeff{}\n", "row": "  {},"},
    {"newline": "\n\n"},
    {"page": '{{"grid": [{}], "start": [1, 1]}}', "row": "[{}]", "newline": ", "},
    {"page": "bool maze[][] = {{\n{}\n}};", "row": "  {{{}}},"},
    {"page": "Maze 1\n{0}\n\nMaze 2\n{0}\n"},
]
SLIPS = ["", "", "", "x", "1", "-", "5", " ", ",", "\n", "\n\n", "█", "TRUE,"]


def outcome(data):
    try:
        level, symbols, _ = reader.examine(data, "maze", Reading(ReadOptions()))
    except LevelError as error:
        return str(error)
    return level, symbols


def read_whole(data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "_LONG_FILE", len(data))
        return outcome(data)


def with_slips(text, random):
    for _ in range(random.choice([0, 1, 1, 3])):
        at = random.randrange(len(text))
        text = text[:at] + random.choice(SLIPS) + text[at + random.randrange(2) :]
    return text


@pytest.fixture(scope="module")
def maze():
    return Recipe(201, 251, kind="binary-tree").maze(0, 0)


@settings(max_examples=100, deadline=None)
@given(st.sampled_from(CELLS), st.sampled_from(LAYOUTS), st.integers(0, 999))
def test_a_long_grid_says_the_same_lifted_as_whole(maze, cells, layout, seed):
    data = with_slips(grid(*cells, **layout)(maze), Random(seed)).encode()
    assert outcome(data) == read_whole(data)


@settings(max_examples=20, deadline=None)
@given(st.sampled_from(["cell table", "cell table, CRLF"]), st.integers(0, 999))
def test_a_long_list_says_the_same_lifted_as_whole(maze, spelling, seed):
    data = with_slips(TEXTS[spelling](maze), Random(seed)).encode()
    assert outcome(data) == read_whole(data)


@settings(max_examples=20, deadline=None)
@given(st.sampled_from(["┼─│", "╬═║", "└━┃", "╿─│"]), st.integers(0, 999))
def test_a_long_drawing_says_the_same_in_plain_lines(maze, pieces, seed):
    post, dash, bar = pieces
    data = with_slips(f"title: My ─ maze\n{drawing(post, 6, dash, bar, 2)(maze)}\nThe end", Random(seed)).encode()
    assert outcome(data) == read_whole(data)


def test_an_option_may_name_the_box_characters_of_a_long_file(maze):
    data = drawing("┼", 2, "─", "│")(maze).encode()
    assert parse(data, "maze", ReadOptions(wall="┼─│")).maze.tiles.shape == (201, 376)


@pytest.mark.parametrize("layout", LAYOUTS[:-1])
def test_cells_of_two_lengths_are_read_without_a_copy_of_the_file(layout):
    maze = Recipe(501, 501, kind="binary-tree").maze(0, 0)
    data = grid(SIGNED, ",", **layout)(maze).encode()
    parse(data, "imports")
    tracemalloc.start()
    try:
        assert np.array_equal(parse(data, "maze").maze.tiles == WALL, maze.tiles == WALL)
        assert tracemalloc.get_traced_memory()[1] < 1.5 * len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("cells", [SIGNED, ["0.000", "1.000"]])
def test_a_cell_that_slipped_into_the_next_row_is_pointed_at(maze, cells):
    lines = grid(cells, ",")(maze).split("\n")
    lines[40], moved = lines[40].rsplit(",", 1)
    lines[41] = f"{moved},{lines[41]}"
    with pytest.raises(LevelError, match="250 tiles") as caught:
        parse("\n".join(lines).encode(), "maze")
    assert caught.value.line == 41


def test_a_long_grid_of_six_columns_is_no_list_of_cells():
    rows = ["1, 1, 1, 1, 1, 1    ", *["1, 0, 1, 0, 0, 1    ", "1, 0, 0, 0, 0, 1    "] * 2490, "1, 1, 1, 1, 0, 1"]
    assert parse("\n".join(rows).encode(), "maze").maze.tiles.shape == (len(rows), 6)


def test_a_row_that_ends_in_blank_floor_is_not_counted_as_short(maze):
    lines = grid("\u3000＃ＥＳ")(maze).split("\n")
    lines[1], lines[3], lines[41] = lines[1][:-1], lines[3][:-1] + "Ｅ", lines[41][:-1] + "\u3000"
    assert parse("\n".join(lines).encode(), "maze").notes == ("Filled 1 short row with floor.",)


def test_a_remark_as_long_as_a_row_is_noted_once(maze):
    data = ("a long remark " * 200 + "\n" + TEXTS["booleans"](maze)).encode()
    assert outcome(data) == read_whole(data)
    assert sum("remark" in note for note in outcome(data)[0].notes) == 1


@given(
    st.lists(st.text("01.-", min_size=1, max_size=40).map(str.encode), min_size=2, max_size=2, unique=True),
    st.lists(st.lists(st.integers(0, 1), min_size=21, max_size=21), min_size=1, max_size=3),
)
def test_two_cells_may_have_any_lengths(cells, rows):
    cells[1] += b"x"
    two = TwoCells.among([cells[index % 2] for index in range(21)], b",")
    read = two.read([memoryview(b",".join(cells[bit] for bit in row)) for row in rows])
    assert read.tolist() == [[cells[bit] == two.marked for bit in row] for row in rows]
