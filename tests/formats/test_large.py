"""Large files are read in pieces, and without an object for each tile, yet say the same as small ones."""

import base64
import json
import re

import numpy as np
import pytest

from game.formats import LevelError, ReadOptions, parse
from game.formats.reader import examine
from game.formats.source import Reading
from game.maze.generate.recipes import Recipe
from game.maze.tiles import WALL
from tests.formats.spellings import TEXTS, ids, tmx


@pytest.fixture(scope="module")
def maze():
    return Recipe(167, 171, kind="binary-tree").maze(0, 0)


@pytest.mark.parametrize("cell", ["-7", "7.5", "x", "٣", "7;7", "12345678901", "9" * 30])
def test_a_layer_with_anything_but_tile_numbers_is_refused(maze, cell):
    with pytest.raises(LevelError, match="does not hold"):
        parse(TEXTS["tmx csv"](maze).replace(",7,", f",{cell},", 1).encode(), "maze")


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


def test_a_title_keeps_the_selector_that_the_tiles_lose(maze):
    level = parse(f"title: ❤\ufe0f\n{TEXTS['emoji'](maze)}".encode(), "maze")
    assert level.title == "❤\ufe0f"
    assert np.array_equal(level.maze.tiles == WALL, maze.tiles == WALL)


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
    assert {symbol.name: symbol.tiles for symbol in found.reading.symbols} == {
        "0": 3030,
        **dict.fromkeys(["5", "12", "255", "256", "70000", "9", str(0x0FFFFFFF)], 1010),
    }


@pytest.mark.parametrize("element", ['<tile gid="x"/>', '<tile gid="7x"/>', '<tile gid="-7"/>', '<tile gid=""/>'])
def test_an_element_with_no_number_is_refused(maze, element):
    with pytest.raises(LevelError, match=r"not a whole Tiled map|does not hold"):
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


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("shape", [(41, 41), (5, 301), (301, 5)])
@pytest.mark.parametrize("kind", [int, float, bool])
def test_an_array_that_numpy_printed_in_part_is_refused_as_that(show, shape, kind):
    text = show(ids(Recipe(*shape).maze(0, 0)).astype(kind))
    with pytest.raises(LevelError, match="part of it left out") as caught:
        parse(text.encode(), "maze")
    assert caught.value.excerpt[caught.value.mark :].startswith("...")
