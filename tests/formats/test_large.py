"""Large files are read in pieces, and without an object for each tile, yet say the same as small ones."""

import base64
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats import LevelError, parse
from game.formats.separated import cut_cells, whole_numbers
from game.formats.symbol_grid import PIECE
from game.maze.generators import Recipe
from game.maze.tiles import WALL
from tests.formats.spellings import TEXTS, ids, tmx

CELLS = st.sampled_from(["", " ", "0", "1", "-1", "10", "100", "TRUE", "■", "🧱", "x" * 32, "y" * 33])


class Symbols(dict):
    def __missing__(self, cell):
        return self.setdefault(cell, chr(40 + 3 * len(self)))


@pytest.fixture(scope="module")
def maze():
    return Recipe(367, 371, kind="binary-tree").maze(0, 0)


@given(
    rows=st.lists(st.lists(CELLS | st.integers(0, 99).map(str), min_size=1, max_size=60), min_size=1, max_size=4),
    separator=st.sampled_from([",", "\t", None]),
)
def test_cells_are_cut_as_split_cuts_them(rows, separator):
    texts, symbols = [(separator or " \t").join(row) for row in rows], Symbols()
    lines = cut_cells(texts, separator, symbols)
    assert lines == ["".join(symbols[cell] for cell in text.split(separator)) for text in texts]


@given(st.lists(st.integers(0, 10**10 - 1)), st.integers(0, 40))
def test_numbers_are_whole_wherever_a_piece_ends(numbers, shift):
    text = "[" + " " * (PIECE - shift) + ", ".join(map(str, numbers)) + "]"
    assert whole_numbers(text, 1, len(text) - 1, ", ").tolist() == numbers


@pytest.mark.parametrize("text", ["1,-1", "1.5", "1,x", "1,٣", "12345678901"])
def test_what_is_not_a_whole_number_is_not_read_as_one(text):
    assert whole_numbers(text, 0, len(text), ", ") is None


@pytest.mark.parametrize("spelling", [name for name in TEXTS if name != "NumPy"])
def test_a_large_maze_reads_back(spelling, maze):
    level = parse(TEXTS[spelling](maze).encode(), "maze")
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)


def test_a_map_may_have_an_element_for_each_of_a_million_tiles():
    row = '<tile gid="7"/>' + "<tile/>" * 999 + '\n <tile gid="7"/>'
    text = f'<map width="1001" height="1001"><layer name="Walls"><data>{row * 1001}</data></layer></map>'
    walls = parse(text.encode(), "maze").maze.tiles == WALL
    assert walls.sum(axis=0).tolist() == [1001, *[0] * 999, 1001]


@pytest.mark.parametrize("number", [int, float])
def test_each_long_layer_keeps_its_own_data(maze, number):
    def layer(name, tiles):
        return {"data": list(map(number, tiles.ravel())), "name": name}

    layers = [layer("Ground", ids(maze, 5, 5)), {"name": "Walls", "layers": [layer("One", ids(maze))]}]
    text = json.dumps({"width": maze.cols, "height": maze.rows, "layers": layers})
    assert np.array_equal(parse(text.encode(), "maze").maze.tiles == WALL, maze.tiles == WALL)


def test_a_fault_after_a_long_layer_is_shown_in_its_place(maze):
    text = TEXTS["tmj"](maze).replace('"tilesets"', "tilesets")
    with pytest.raises(LevelError) as caught:
        parse(text.encode(), "maze")
    assert caught.value.column == text.index("tilesets") + 1


@pytest.mark.parametrize("line", ['"(2, 1)",0,2,0,1', '"(2, 1)",0,1,0', '"(2, -1)",0,1,0,1'])
def test_a_bad_line_of_a_cell_table_is_pointed_at(maze, line):
    with pytest.raises(LevelError, match="not a cell and its four sides") as caught:
        parse(re.sub(r'"\(2, 1\).*', line, TEXTS["cell table"](maze)).encode(), "maze")
    assert caught.value.line == maze.cols // 2 + 2


def test_an_array_of_blank_strings_is_no_maze():
    with pytest.raises(LevelError, match="no maze"):
        parse(b"maze = ['   ', '   ', '   ']", "maze")


@pytest.mark.parametrize("layout", ["\n   {}\n  ", "{}", "wrapped"])
def test_long_base64_may_be_indented_or_wrapped(maze, layout):
    def pack(tiles):
        encode = base64.encodebytes if layout == "wrapped" else base64.b64encode
        return layout.replace("wrapped", "{}").format(encode(tiles.tobytes()).decode())

    level = parse(tmx(pack, 'encoding="base64"')(maze).encode(), "maze")
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)
