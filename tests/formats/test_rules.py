"""What is guessed, what is noted, and what is refused."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game.formats import LevelError, ReadOptions, is_native, level_files, load, parse, to_text
from game.maze.grid import Maze
from game.maze.level import Level

FIXTURES = Path(__file__).parent.parent / "fixtures" / "levels"


def read(text, **options):
    """Rows are written with / between them."""
    return parse(text.replace("/", "\n").encode(), "maze.txt", ReadOptions(**options))


def drawn(level):
    return "/".join(to_text(Level(Maze(level.maze.tiles, level.maze.start))).split())


def test_format_1_opens_as_it_always_has():
    tiles = [
        [1, 1, 1, 1, 1, 1, 1, 1, 1],
        [0, 0, 0, 3, 1, 0, 0, 5, 2],
        [1, 0, 1, 0, 1, 0, 1, 0, 1],
        [1, 0, 4, 4, 0, 0, 1, 0, 1],
        [1, 1, 1, 1, 1, 1, 1, 2, 1],
    ]
    level = load(FIXTURES / "format_1.txt")
    assert level == Level(
        Maze(np.array(tiles, np.uint8), (1, 0)),
        title="Every Key: 迷宫",
        author="Maze Race",
        hint="Every later release must open this file as it is.",
        rival="left-hand",
        pace=2.5,
        fog=3,
        theme="glacier",
    )
    assert level.notes == ()


@pytest.mark.parametrize(
    ("text", "options", "maze", "note"),
    [
        ("###.#/#...#/#.###", {}, "###S#/#...#/#E###", None),
        ("##.##/#...#/....#/#####", {}, "##E##/#...#/S...#/#####", None),
        ("#####/#E.../#####", {}, "#####/#E..S/#####", None),
        ("#####//#####", {}, "#####/S...E/#####", "Filled 1 short row"),
        ("#####/Sx+XE/#####", {}, "#####/S...E/#####", "as floor"),
        ("#####/#S.../#####", {}, "#####/#S..E/#####", "1,4 as the exit"),
        ("#####/#...#/#.#.#/#####", {}, "#####/#S..#/#.#E#/#####", "1,1 as the start and 2,3 as the exit"),
        ("#####/S  #/#   E/#####", {}, "#####/S..#./#...E/#####", "Filled 1 short row"),
        ("#####/#@..E/#####", {}, "#####/#S..E/#####", "start '@' at 1,1"),
        ("#####/S.%.E/#####", {}, "#####/S.#.E/#####", "wall '#' '%';"),
        ("#####/SBG.E/#####", {}, "#####/S...E/#####", "'B', 'G' as floor"),
        ("#####/o...o/#####", {}, "#####/S...E/#####", "start 1,0; exit 1,4"),
        ("11111/33333/11111", {}, "#####/S...E/#####", "'3' as floor"),
        ("%%%%%%/%P G.%/%%%%%%", {}, "######/#S..E#/######", "'G' as floor"),
        ("00000/21110/00010/01113/00000", {}, "#####/S...#/###.#/#...E/#####", "wall '0'"),
        ("00000/21113/00000", {}, "...../S###E/.....", "wall '1'"),
        ("00000/21113/00000", {"wall": "0"}, "#####/S...E/#####", "'1' as floor"),
        ("44444/21013/41114/44444", {"wall": "04"}, "#####/S.#.E/#...#/#####", "'1' as floor"),
        ("-1,-1,-1/1,1,1/-1,-1,-1", {"wall": "-1"}, "###/S.E/###", "'1' as floor"),
        ("3 5/1 3/1 1/#####/#...#/#####", {}, "#####/#E.S#/#####", "'1 3' as the start"),
        ("1,1,1,1/,,,/0,0,0,0/ /1,1,1,1", {}, "####/S..E/####", "empty rows"),
        ("A,B,C,D/1,1,1,1/0,0,0,0/1,1,1,1", {}, "####/S..E/####", "A,B,C,D"),
        ("#####/S...#/#... /#####", {}, "#####/S...#/#...E/#####", "2,4 as the exit"),
        ("+--+--+//+--+--+", {}, "#####/S...E/#####", None),
        ("┌───┬───┐/    │   │/│   ╵   │/│/└───────┘", {}, "#####/S.#.#/#.#.#/#...E/#####", None),
        ("titel: Oops/###/S.E/###", {}, "###/S.E/###", "titel: Oops"),
        ("#####/S...E/#####", {"start": (1, 2)}, "#####/..S.E/#####", None),
        ("#####/S...E/#####", {"exits": ((1, 1), (1, 2))}, "#####/SEE../#####", None),
        ("#####/...../#####", {"start": (1, 4)}, "#####/E...S/#####", None),
        ("#####/...../#####", {"exits": ((1, 0),)}, "#####/E...S/#####", None),
        ("#####/S.S.E/#####", {"start": (1, 2)}, "#####/..S.E/#####", None),
        ("+--+--+/|S  G |/+--+--+", {}, "#####/#S.E#/#####", "exit 'G'"),
        ("D53/D56//(0, 1)/(0,0)/EENWW", {}, "#######/#E....#/#####.#/#S....#/#######", None),
        ("type octile/height 9/width 3/map/@OW/.GS/TTT", {}, "###/S.E/###", "header says 9x3"),
    ],
)
def test_a_reading_and_its_note(text, options, maze, note):
    level = read(text, **options)
    assert drawn(level) == maze
    assert note in " ".join(level.notes) if note else not level.notes


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("title: A//#####/S.?.E/#####", 4, 3, "unknown symbol '?'"),
        ("##?##/S...E/#####", 1, 3, "unknown symbol '?'"),
        ("#####/S...E/####Q", 3, 5, "unknown symbol 'Q'"),
        ("1, 1, 1, 1/2, 0, 0, 3/1, 77, 1, 1", 3, 4, "unknown symbol '77'"),
        ("m = [[1,1,1,1],/     [2,0,0,3],/     [1,7,1,1]]", 3, 9, "unknown symbol '7'"),
        ("#####/S.\t.E/#####", 2, 3, r"unknown symbol '\t'"),
        ("#####/S..E/#...#/#####", 2, 5, "4 tiles, where most have 5"),
        ("#####/S....E/#...#/#####", 2, 6, "6 tiles, where most have 5"),
        ("1 1 1 1 1/0 0 0 0 0/1 0 1 0 1/1 1", 4, 4, "2 tiles, where most have 5"),
        ("#####/S...#/#.#.#//#...#/#.#.E/#####", 4, 1, "empty line"),
        ("about 1,1,1,1/0,0,0,0/1,1,0,1/1,1,1,1", 1, 1, "unknown symbol 'about 1'"),
        ("#####/S.S.E/#####", 2, 3, "second start"),
        ("# # # #/S     #/#  #  #/#     E/# # # #", 3, 4, "out of line"),
        ("+--+--+/|   | |/+--+--+", 2, 5, "evenly spaced"),
        ("+--+--+/|     |/+--+--+/|     |", 4, 1, "line of posts"),
        ("+--+--+--+/|S  ?  E |/+--+--+--+", 2, 5, "unknown symbol '?'"),
        ("D53/D76//0,0/1,1", 2, 2, "disagree"),
        ("D53/D56//0,0/3,1", 5, 1, "outside the maze"),
        ("cell,E,W,N,S/1,1,0,0,0,0/1,2,0,x,0,0", 3, 1, "not a cell"),
        ("format: 99/S.E", 1, 9, "`format`"),
        ("pace: nan/#S.E", 1, 7, "`pace`"),
        ("pace: 0.5/#S.E", 1, 7, "`pace`"),
        ("pace: 101/#S.E", 1, 7, "`pace`"),
        ("fog: 0/#S.E", 1, 6, "`fog`"),
        ("fog: 1.5/#S.E", 1, 6, "`fog`"),
        ("theme: moon/#S.E", 1, 8, "`theme`"),
        ("rival: mine.py:Walker/#S.E", 1, 8, "`rival`"),
        ("fog: 1/Fog: 2/#S.E", 2, 1, "twice"),
        ("", None, None, "no maze"),
        ("title: Nothing", None, None, "no maze"),
        ("Just a remark.", None, None, "no maze"),
        ("###/#.#/###", None, None, "no room"),
    ],
)
def test_a_refusal_points_at_the_fault(text, line, column, cause):
    with pytest.raises(LevelError) as caught:
        read(text)
    error = caught.value
    assert cause in error.cause
    assert (error.file, error.line, error.column) == ("maze.txt", line, column)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('cell,E,W,N,S/"(1, 1)",1,0,0,0/"(1, 2)",0,x,0,0', "Write it as"),
        ("type octile/height 3/width 4/map/@@@@/..x./@@@@", "Replace it with one of"),
    ],
)
def test_a_typo_under_a_formats_heading_gets_no_offer_to_read_the_heading_as_tiles(text, remedy):
    with pytest.raises(LevelError) as caught:
        read(text)
    assert caught.value.remedy.startswith(remedy)
    assert "--characters" not in caught.value.remedy


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": (0, 0)}, "--start 0,0 is a wall"),
        ({"exits": ((-1, 1),)}, "outside the maze"),
        ({"start": (1, 1), "exits": ((1, 1),)}, "same tile"),
        ({"wall": "%"}, "not in the grid"),
        ({"encoding": "klingon"}, "unknown encoding"),
    ],
)
def test_an_impossible_override_is_refused(options, cause):
    with pytest.raises(LevelError, match=cause):
        read("###/S.E/###", **options)


def test_the_mark_stands_under_the_fault_past_wide_characters():
    with pytest.raises(LevelError) as caught:
        read("＃＃＃＃/Ｓ．?Ｅ/＃＃＃＃")
    assert str(caught.value).split("\n")[:3] == ["maze.txt:2:3: unknown symbol '?'", "    Ｓ．?Ｅ", "        ^"]


def test_a_long_line_is_shown_around_the_fault():
    with pytest.raises(LevelError) as caught:
        read("/".join(["#" * 401, "." * 200 + "\x1b" + "." * 200, "#" * 401]))
    assert len(caught.value.excerpt) < 90
    assert caught.value.excerpt[caught.value.mark :].startswith(r"\x1b")


def test_a_newer_format_says_to_update():
    with pytest.raises(LevelError, match="newer Maze Race"):
        read("format: 99/something: new/???")


def test_text_in_another_encoding_names_the_option():
    with pytest.raises(LevelError, match=r"maze:2:1: this is not UTF-8(.|\n)*--encoding"):
        parse("3 3\n■■■\n□□□\n■■■".encode("gbk"), "maze")


@pytest.mark.parametrize("name", ["missing.txt", "", "nul\0.txt"])
def test_a_file_that_cannot_be_opened_is_a_level_error(name, tmp_path):
    with pytest.raises(LevelError, match=tmp_path.name):
        load(tmp_path / name)


@given(st.binary(max_size=60) | st.text("#.SE \n\n,01+-|[]", max_size=60).map(str.encode))
def test_any_bytes_give_a_level_or_a_clear_error(level_or_error, data):
    level_or_error(data)


def test_colours_mark_a_pictures_doors_and_a_coloured_route_is_floor():
    pixels = np.zeros((3, 7, 3), np.uint8)
    pixels[1, 1:6] = [(255, 0, 0), (255, 255, 255), (0, 0, 255), (255, 255, 255), (0, 200, 0)]
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG")
    level = parse(stream.getvalue(), "maze.png")
    assert drawn(level) == "#######/#E...S#/#######"
    assert "as floor" in level.notes[0] and "start '#00cd00'" in level.notes[1]


def test_a_tiled_map_finds_its_tileset_and_its_objects(tmp_path):
    things = [{"name": "Exit", "x": 0, "y": 16, "width": 16, "height": 16}, {"type": "spawn", "x": 40, "y": 20}]
    layers = [{"name": "Ground", "data": [2, 2, 2, 1, 1, 1, 2, 2, 2]}, {"objects": things}]
    tilesets = [{"firstgid": 1, "source": "stone.tsx"}]
    document = {"width": 3, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": layers, "tilesets": tilesets}
    (tmp_path / "map.tmj").write_text(json.dumps(document))
    assert "stone.tsx" in load(tmp_path / "map.tmj").notes[0]
    (tmp_path / "stone.tsx").write_text('<tileset><tile id="1" class="wall"/></tileset>')
    assert drawn(load(tmp_path / "map.tmj")) == "###/E.S/###"


@pytest.mark.parametrize(
    ("text", "native"),
    [
        ("title: Mine/#####/S*~kE/#####", True),
        ("\ufeff#####\r/S   E\r/#####\r/", True),
        ("#####/A   B/#####", False),
        ("#####/...../#####", False),
        ("# # #/S . E/# # #", False),
        ("#,#,#/S,.,E/#,#,#", False),
        ("＃＃＃/Ｓ．Ｅ/＃＃＃", False),
        ("3 3/###/S.E/###", False),
        ("A remark/###/S.E/###", False),
        ("music: drums/###/S.E/###", False),
        ('["###",/"S.E",/"###"]', False),
        ("+--+--+/|S  E |/+--+--+", False),
        ("###/S?E/###", False),
    ],
)
def test_only_native_text_may_be_saved_over(text, native):
    assert is_native(text.replace("/", "\n").encode()) is native


def test_a_folder_lists_its_levels_in_natural_order(tmp_path):
    levels = ["1.PNG", "Level 2.csv", "level 10.txt", "map.json", "².txt"]
    for name in [*levels, ".hidden.txt", "notes.md", "README.txt", "settings.json"]:
        (tmp_path / name).write_text('{"layers": []}' if name == "map.json" else "{}")
    (tmp_path / "folder.txt").mkdir()
    assert [path.name for path in level_files(tmp_path)] == levels


def test_a_guessed_start_takes_the_place_of_a_gem_so_that_the_level_can_be_saved():
    level = read("#####/*...#/#####", meanings=(("*", "gem"),))
    assert parse(to_text(level).encode(), "saved").maze == level.maze
