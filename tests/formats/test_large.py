"""Large files are read in pieces, and without an object for each tile, yet say the same as small ones."""

import base64
import json
import re
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats import LevelError, ReadOptions, parse
from game.formats.reader import examine
from game.formats.separated import cut_cells
from game.formats.source import Reading
from game.formats.whole_numbers import SPAN, whole_numbers
from game.maze.generators import Recipe
from game.maze.grid import Maze
from game.maze.tiles import EXIT, WALL
from tests.formats.spellings import TEXTS, grid, ids, tmx

CELLS = st.sampled_from(["", " ", "0", "1", "-1", "10", "100", "TRUE", "■", "🧱", "x" * 32, "y" * 33])


class Symbols(dict):
    def __missing__(self, cell):
        return self.setdefault(cell, cell if len(cell) == 1 else chr(200 + 3 * len(self)))


@pytest.fixture(scope="module")
def maze():
    return Recipe(367, 371, kind="binary-tree").maze(0, 0)


def rows_of(cells, **sizes):
    return st.lists(st.lists(cells, **sizes), min_size=1, max_size=4)


@given(
    rows=rows_of(CELLS | st.integers(0, 99).map(str), min_size=1, max_size=60)
    | rows_of(st.sampled_from("01■,"), min_size=1, max_size=3)
    | rows_of(st.sampled_from(["0.0", "1.0", "1.5"]), min_size=1, max_size=3),
    separator=st.sampled_from([",", "\t", None]),
)
def test_cells_are_cut_as_split_cuts_them(rows, separator):
    texts, symbols = [(separator or " ").join(row).strip(" ") for row in rows], Symbols()
    lines = cut_cells(texts, separator, symbols)
    assert lines == ["".join(symbols[cell] for cell in text.split(separator)) for text in texts]


@given(st.lists(st.integers(0, 10**10 - 1)), st.integers(0, 40))
def test_numbers_are_whole_wherever_a_piece_ends(numbers, shift):
    text = " " * (SPAN - shift) + ", ".join(map(str, numbers))
    assert [number for piece in whole_numbers(text.encode(), b",") for number in piece.tolist()] == numbers


@pytest.mark.parametrize("text", ["1,-1", "1.5", "1,x", "1,٣", "1;1", "12345678901"])
def test_what_is_not_a_whole_number_is_not_read_as_one(text):
    with pytest.raises(ValueError, match=r"number|digits"):
        list(whole_numbers(text.encode(), b","))


@pytest.mark.parametrize("spelling", TEXTS)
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


DECIMALS = [f"{digit:.18e}" for digit in (0, 1, 3, 2)]
PADDED = {
    "savetxt": grid(DECIMALS, " ", page="{}\n"),
    "with a remark, on Windows": grid(DECIMALS, ",", page="# Version 1.0\r\n{}", newline="\r\n"),
    "in brackets, on one line": grid(DECIMALS, ", ", row="[{}]", page="[{}]", newline=", "),
    "a line for each tile": grid("0132", ",\n" + " " * 20, row="[\n    {}\n]", page="[{}]", newline=","),
}


@pytest.mark.parametrize("spelling", PADDED)
def test_padding_is_read_past_without_a_copy_of_the_file(maze, spelling):
    parse(PADDED[spelling](Recipe(101, 101).maze(0, 0)).encode(), "imports")
    data = PADDED[spelling](maze).encode()
    tracemalloc.start()
    try:
        assert parse(data, "maze").maze == maze
        assert tracemalloc.get_traced_memory()[1] < len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("layout", [{}, {"row": "[{}],", "page": "[{}]"}, {"row": "{{{}}},", "page": "{{{}}};"}])
def test_padding_is_read_past_where_many_cells_are_of_a_third_kind(maze, layout):
    tiles = maze.tiles.copy()
    tiles[1::2, 1::4] = EXIT
    mixed = Maze(tiles, maze.start)
    data = grid(DECIMALS, ", ", **layout)(mixed).encode()
    options = ReadOptions(wall="1", start_symbol="2", exit_symbol="3")
    parse(data, "imports", options)
    tracemalloc.start()
    try:
        assert parse(data, "maze", options).maze == mixed
        assert tracemalloc.get_traced_memory()[1] < len(data)
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("row", [1, 183, 366])
@pytest.mark.parametrize("cell", ["0.500000000000000000e+00", "1.000000000000000000e+01", "1.000000000000000001e+05"])
def test_a_cell_that_differs_within_its_padding_is_another_symbol(maze, row, cell):
    lines = [line.split() for line in PADDED["savetxt"](maze).splitlines()]
    lines[row][-1] = cell
    found = examine("\n".join(map(" ".join, lines)).encode(), "maze", Reading(ReadOptions(wall="1")))
    assert [float(symbol.name) for symbol in found.symbols if symbol.name not in "0123"] == [float(cell)]


def test_a_fault_among_padded_cells_is_shown_in_its_place(maze):
    lines = PADDED["savetxt"](maze).splitlines()
    lines[365] = lines[365][:25] + "2" + lines[365][26:]
    with pytest.raises(LevelError, match="second start") as caught:
        parse("\n".join(lines).encode(), "maze", ReadOptions(start_symbol="2"))
    assert (caught.value.line, caught.value.column) == (366, 26)


def test_a_title_keeps_the_selector_that_the_tiles_lose(maze):
    level = parse(f"title: ❤\ufe0f\n{TEXTS['emoji'](maze)}".encode(), "maze")
    assert level.title == "❤\ufe0f"
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)


def test_tiles_that_look_like_decimals_stay_tiles():
    text = "\n".join(["0.0 " + "." * 396, "0.0 " + "0" * 396] * 200)
    assert parse(text.encode(), "maze", ReadOptions(wall="0")).maze.tiles.shape == (400, 400)


def test_a_digit_after_the_last_padding_is_part_of_its_cell(maze):
    text = grid(["0.000", "1.000"], ",")(maze) + "5"
    found = examine(text.encode(), "maze", Reading(ReadOptions(wall="1")))
    assert found.symbols[-1].name == "1.0005"


def test_base64_may_hold_a_character_reference(maze):
    level = parse(TEXTS["tmx base64"](maze).replace("AAAA", "AA&#10;AA", 2).encode(), "maze")
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)


@pytest.mark.parametrize(
    "element", ['<tile gid="{}"/>', '\n  <tile gid="{}" />', "<tile gid='{}'/>", '<tile gid="{}"></tile>']
)
def test_an_element_may_hold_a_number_of_any_length(element):
    numbers = np.resize([0, 5, 12, 0, 255, 256, 70_000, 9 | 7 << 29, 1 << 31, 0x0FFFFFFF], (100, 101))
    data = "".join(element.format(number) if number else "<tile/>" for number in numbers.ravel())
    text = f'<map width="101" height="100"><layer><data>{data}</data></layer></map>'
    found = examine(text.encode(), "maze", Reading(ReadOptions(wall="5")))
    assert {symbol.name: symbol.tiles for symbol in found.symbols} == {
        "0": 3030,
        **dict.fromkeys(["5", "12", "255", "256", "70000", "9", str(0x0FFFFFFF)], 1010),
    }


@pytest.mark.parametrize("element", ['<tile gid="x"/>', '<tile gid="7x"/>', '<tile gid="-7"/>', '<tile gid=""/>'])
def test_an_element_with_no_number_is_refused(maze, element):
    with pytest.raises(LevelError, match="not a whole Tiled map"):
        parse(TEXTS["tmx xml"](maze).replace('<tile gid="7"/>', element, 1).encode(), "maze")


@pytest.mark.parametrize("spelling", ["tmx csv", "tmj", "savetxt"])
def test_a_large_file_may_be_utf16(maze, spelling):
    level = parse(TEXTS[spelling](maze).encode("utf-16"), "maze")
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)


def test_broken_xml_after_a_long_layer_is_shown_in_its_place(maze):
    text = "\n\n" + TEXTS["tmx csv"](maze).replace("</group>", "\n  </grope>")
    with pytest.raises(LevelError, match="mismatched tag") as caught:
        parse(text.encode(), "maze")
    assert (caught.value.line, caught.value.column) == (text.count("\n") + 1, 5)


def test_a_flat_list_named_data_is_not_taken_for_a_layer(maze):
    text = grid("01", ",", page='{{"data": [\n{}\n]}}', newline=",\n")(maze)
    assert np.array_equal(parse(text.encode(), "maze").maze.tiles == WALL, maze.tiles == WALL)


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("shape", [(41, 41), (5, 301), (301, 5)])
@pytest.mark.parametrize("kind", [int, float, bool])
def test_an_array_that_numpy_printed_in_part_is_refused_as_that(show, shape, kind):
    text = show(ids(Recipe(*shape).maze(0, 0)).astype(kind))
    with pytest.raises(LevelError, match="part of it left out") as caught:
        parse(text.encode(), "maze")
    assert caught.value.excerpt[caught.value.mark :].startswith("...")
