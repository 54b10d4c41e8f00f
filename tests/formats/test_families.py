"""Doors given as numbers, several mazes to a file, micromouse files, and Tiled's objects."""

import json

import numpy as np
import pytest

from game.formats import LevelError, ReadOptions, is_native, load, parse, to_text
from game.formats.reader import examine
from game.formats.source import Reading
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import FLOOR, WALL
from tests.formats.spellings import TEXTS, cell_table, micromouse_list, sides

ROOM = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]
DIGITS = "1 1 1 1 1/1 0 0 0 1/1 0 1 0 1/1 1 1 1 1"


def read(text, **options):
    return parse(text.replace("/", "\n").encode(), "maze", ReadOptions(**options))


def drawn(level):
    return "/".join(to_text(Level(level.maze)).split())


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"start": {"x": 3, "y": 2}, "end": {"x": 2, "y": 1}, "maze": ROOM}),
        json.dumps({"grid": ROOM, "start": [2, 3], "goal": [1, 2]}),
        json.dumps({"grid": ROOM, "start": [2.0, 3.0], "goal": ["1", "2"]}),
        f"maze = {ROOM}/start = (2, 3)/end = (1, 2)",
        f"start: 2,3/exit: 1,2/{DIGITS}",
        f"4 5/2 3/1 2/{DIGITS}",
        f"4 5 3 4 2 3/{DIGITS}",
    ],
)
def test_doors_given_as_numbers(text):
    level = read(text)
    assert drawn(level) == "#####/#.E.#/#.#S#/#####"
    assert "as the start" in " ".join(level.notes)


def test_a_door_that_does_not_fit_is_named():
    assert "start: 9,9" in " ".join(read(f"start: 9,9/{DIGITS}").notes)


def test_a_door_is_not_guessed_outside_the_walls():
    assert read("......./.#####./.#S..#./.#####./.......").maze.exits == [(2, 4)]


@pytest.mark.parametrize(
    "text",
    [
        "#####/S...E/#####//####/S..E/####",
        "2/3 5/#####/S...E/#####/3 4/####/S..E/####",
        "First maze/11111/00000/11111/Second maze/1111/0000/1111",
        "a = [[1,1,1,1,1],[0,0,0,0,0],[1,1,1,1,1]]/b = [[1,1,1,1],[0,0,0,0],[1,1,1,1]]",
    ],
)
def test_one_of_several_mazes_is_picked(text):
    first = read(text)
    assert (first.maze.cols, read(text, maze=2).maze.cols) == (5, 4)
    assert "2 mazes" in first.notes[0]
    assert not is_native(text.replace("/", "\n").encode())
    with pytest.raises(LevelError, match="from 1 to 2"):
        read(text, maze=3)


@pytest.mark.parametrize("pace", ["pace: 2,,,", "pace: 2, , , ", '"pace: 2","","",""', "pace: 2,,,/,,,"])
def test_a_header_padded_by_a_spreadsheet(pace):
    level = read(f'"title: One, two",,,/{pace}/#,#,#,#/S,,,E/#,#,#,#')
    assert (level.title, level.pace, drawn(level)) == ("One, two", 2, "####/S..E/####")


@pytest.fixture(scope="module")
def contest():
    tiles = np.where(Recipe(33, 33, kind="backtracker").maze(0, 0).tiles == WALL, WALL, FLOOR).astype(np.uint8)
    tiles[[0, -1]] = tiles[:, [0, -1]] = WALL
    return Maze(tiles, (31, 1))


def as_maz(maze):
    north, east, south, west = (side[::-1].T for side in sides(maze))
    return (north + 2 * east + 4 * south + 8 * west).astype(np.uint8).tobytes()


def as_num(maze):
    return micromouse_list(maze).encode()


@pytest.mark.parametrize("write", [as_maz, as_num, lambda maze: TEXTS["o---o"](maze).encode()])
def test_a_micromouse_runs_from_the_bottom_left_to_the_centre(contest, write):
    maze = parse(write(contest), "maze").maze
    assert np.array_equal(maze.tiles == WALL, contest.tiles == WALL)
    assert (maze.start, maze.exits, maze.micromouse) == ((31, 1), [(15, 15), (15, 17), (17, 15), (17, 17)], True)


def test_pyamaze_runs_from_the_bottom_right_to_the_top_left(contest):
    maze = parse(cell_table(contest).encode(), "maze").maze
    assert (maze.start, maze.exits) == ((31, 31), [(1, 1)])


def tiled(tmp_path, inside, tileset="", orientation="orthogonal", width=10):
    walls = np.pad(np.zeros((5, 5), int), 1, constant_values=1)
    (tmp_path / "map.tmx").write_text(
        f'<map orientation="{orientation}" width="7" height="7" tilewidth="{width}" tileheight="10">'
        f'<tileset firstgid="1" tilewidth="{width}" tileheight="10" {tileset}><tile id="1" type="start"/></tileset>'
        f'<group name="Walls"><layer name="One"><data encoding="csv">{",".join(map(str, walls.ravel()))}</data></layer>'
        f"</group>{inside}</map>"
    )
    return load(tmp_path / "map.tmx")


@pytest.mark.parametrize(
    ("thing", "more"),
    [
        ('name="start" x="20" y="30" width="10" height="10"', {}),
        ('name="start" x="30" y="30" width="10" height="10" rotation="90"', {}),
        ('gid="2" x="20" y="40" width="10" height="10"', {}),
        (f'gid="{2 | 1 << 31}" x="20" y="40"', {}),
        ('gid="2" x="30" y="30" width="10" height="10" rotation="180"', {}),
        ('gid="2" x="30" y="30" width="10" height="10"', {"tileset": 'objectalignment="topright"'}),
        ('gid="2" x="30" y="40" width="20" height="10"', {"orientation": "isometric", "width": 20}),
        ('template="door.tx" x="10" y="20"', {}),
    ],
)
def test_a_tiled_object_stands_where_the_editor_shows_it(tmp_path, thing, more):
    (tmp_path / "door.tx").write_text('<template><object name="start" width="30" height="30"/></template>')
    assert tiled(tmp_path, f"<objectgroup><object {thing}/></objectgroup>", **more).maze.start == (3, 2)


def test_a_tiled_map_keeps_its_items_and_properties_and_names_the_rest(tmp_path):
    things = "".join(
        f'<object name="{name}" x="{10 * col + 5}" y="5"/>'
        for col, name in enumerate(["start", "gem", "mud", "key", "dragon"])
    )
    level = tiled(
        tmp_path,
        '<properties><property name="title" value="Keep"/><property name="music" value="drums"/></properties>'
        f'<group offsetx="10"><objectgroup offsety="10">{things}</objectgroup></group>',
    )
    assert (level.title, drawn(level).split("/")[1]) == ("Keep", "#S*~k.#")
    assert all(name in " ".join(level.notes) for name in ("dragon", "music"))


def test_six_columns_with_doors_in_the_first_two_are_a_grid_and_no_list_of_cells():
    maze = parse(b"1 1 1 1 1 1\n2 0 0 0 0 1\n1 1 1 1 0 1\n1 3 0 0 0 1\n1 1 1 1 1 1\n", "maze").maze
    assert (maze.tiles.shape, maze.start, maze.exits) == ((5, 6), (1, 0), [(3, 1)])


@pytest.mark.parametrize("write", [as_num, lambda maze: cell_table(maze).encode()])
@pytest.mark.parametrize("in_its_place", [slice(0), slice(9, 10)])
def test_a_list_of_cells_must_have_each_once(contest, write, in_its_place):
    lines = write(contest).splitlines()
    lines[20:21] = lines[in_its_place]
    with pytest.raises(LevelError, match="each of its 16x16 cells once"):
        parse(b"\n".join(lines), "maze")


BOARD = ["#########", "#P......#", "###.#.###", "  #.#.#", "###   ###", "#G.....G#", "#########"]


def test_a_board_of_dots_and_blanks_may_have_lost_the_blanks_that_end_a_row():
    level = parse("\n".join(BOARD).encode(), "maze")
    assert level.maze.tiles[3].tolist() == [FLOOR, FLOOR, WALL, FLOOR, WALL, FLOOR, WALL, FLOOR, FLOOR]
    assert level.notes[0] == "Filled 1 short row with floor."
    assert "exit 'G'" in level.notes[1]


def test_exits_along_the_edge_of_an_open_field_are_no_wall():
    maze = parse(b"G..#...G\n.#.#.#..\n.#...#.G\nS#.#.#..\nG..#...G", "maze").maze
    assert (maze.start, len(maze.exits)) == ((3, 0), 5)


def test_a_small_array_of_strings_is_found_in_a_long_program():
    program = "int main() {\n" + "  step();\n" * 20 + '  char maze[4][5] = {"00XX", "X000", "X0X0", "XXX0"};\n}\n'
    assert parse(program.encode(), "maze").maze.tiles[1].tolist() == [WALL, FLOOR, FLOOR, FLOOR]


def test_other_xml_with_a_map_in_it_is_not_called_a_broken_tiled_map():
    with pytest.raises(LevelError, match="not a Tiled map"):
        parse(b"<root><map><width>3</width></map></root>", "maze")


def test_the_blanks_that_fill_short_rows_out_are_not_counted():
    found = examine(b"*****\n* *\n*****", "maze", Reading(ReadOptions()))
    assert [(symbol.name, symbol.tiles) for symbol in found.reading.symbols] == [("*", 12), (" ", 1)]


def test_full_width_walls_may_stand_among_pairs_of_spaces():
    text = "＃＃＃＃＃\nＳ    ＃＃\n＃＃    Ｅ\n＃＃＃＃＃"
    assert to_text(parse(text.encode(), "maze")).split() == ["#####", "S..##", "##..E", "#####"]


def test_a_cell_that_is_a_tab_is_empty():
    assert parse(b"#,#,#\nS,\t,E\n#,#,#", "maze").maze.tiles[1, 1] == FLOOR


def test_among_many_marks_a_lone_1_is_no_wall_and_the_doors_are_noted():
    level = parse(
        b"###########\n#0.1.....2#\n#.#######.#\n#4.5.....3#\n###########", "maze", ReadOptions(accept_guess=True)
    )
    assert level.maze.tiles[1, 3] == FLOOR
    assert level.notes[-1] == "Guessed: wall '#'; start '2' at 1,9; exit '3' at 3,9."
