"""A guess that the file does not support is asked about, and general options put any reading right."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.formats import AmbiguousError, LevelError, ReadOptions, parse, to_text
from game.maze.generate.recipes import Recipe
from tests.formats.spellings import grid, has_walls_of


def read(text, **options):
    return parse(text.replace("/", "\n").encode(), "maze", ReadOptions(**options))


def drawn(level):
    return "/".join(to_text(level).split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("00100/00100/11111/00100/00100", "no way out"),
        ("#########/#QZ.....#/#.#####.#/#.......#/#.#####.#/#.......#/#########", "a step or two"),
        ("#########/S..?.?..#/#.#####.#/#..?....E/#########", "not clear|unknown"),
        ("       / ##### / #   # /   #   / #  $# /       ", "blanks around it"),
    ],
)
def test_a_guess_with_little_support_is_asked_about(text, cause):
    with pytest.raises(AmbiguousError, match=cause):
        read(text)


@pytest.mark.parametrize("spell", [grid("□■"), grid("01", " "), grid(".#ES")])
def test_a_dead_classic_maze_is_not_asked_about(spell):
    mazes = [Recipe().maze(1, index) for index in range(20)]
    assert any(game.solve(game.Level(maze)).verdict == "dead" for maze in mazes)
    assert all(has_walls_of(read(spell(maze)), maze) for maze in mazes)


def test_a_native_file_is_never_doubted():
    assert read("S.#../..#../#####/..#.E").notes == ()


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.text("0011 #.SX2+-|,", min_size=1, max_size=9), min_size=2, max_size=7))
def test_every_candidate_that_is_offered_loads(rows):
    try:
        read("/".join(rows))
    except AmbiguousError as question:
        assert question.candidates
        for candidate in question.candidates:
            assert parse("\n".join(rows).encode(), "maze", candidate).maze.exits
    except LevelError:
        pass


@pytest.mark.parametrize(
    ("text", "options", "maze"),
    [
        ("S   /### /E   ", {}, "S.../###./E..."),
        ("S,,,/#,#,#,/E,,,", {}, "S.../###./E..."),
        ("S.. /##. /E.. ", {}, "S../##./E.."),
        ("##### /S   E /##### ", {}, "#####/S...E/#####"),
        ("     / S#E /     ", {"wall": " "}, "#####/#S.E#/#####"),
        ("10101/11111/00000/11111/10", {"lines": (2, 4)}, "#####/S...E/#####"),
        ("a: 11111 x/b: 00000 y/c: 11111 z", {"lines": (1, 3), "columns": (4, 8)}, "#####/S...E/#####"),
        ("#####/S...E/###", {"fill": "wall"}, "#####/S...E/#####"),
        ("#####/S...E/###", {"fill": "floor"}, "#####/S...E/###.."),
        ("# # #/S . E/# # #", {"characters": True}, "#.#.#/S...E/#.#.#"),
        ("#####/S...E/#####", {"swap_doors": True}, "#####/E...S/#####"),
    ],
)
def test_the_tools_for_text(text, options, maze):
    assert drawn(read(text, **options)) == maze


def test_lines_that_hold_nothing_are_refused():
    with pytest.raises(LevelError, match="nothing in those lines"):
        read("#####/S...E/#####", lines=(7, 9))


def test_the_advice_can_be_typed_as_it_is_given(mazerace, tmp_path):
    (path := tmp_path / "maze.txt").write_text("11111\n00000\n11111\n111\n11111\n")
    refused = mazerace("solve", path)
    assert refused.status == 2
    assert mazerace("solve", path, *shlex.split(refused.err.splitlines()[-1])).status == 0
    assert game.load(path, fill="floor").maze.tiles.shape == (5, 5)


def test_every_option_is_typed_as_it_is_printed(mazerace, tmp_path):
    (path := tmp_path / "maze.txt").write_text("..111111\n..207003\n..1111\n")
    meanings = ("1", "wall"), ("7", "gem")
    options = ReadOptions(meanings=meanings, lines=(1, 3), columns=(3, 8), fill="wall", swap_doors=True)
    assert mazerace("convert", path, tmp_path / "out.txt", *options.as_arguments()).status == 0
    assert (tmp_path / "out.txt").read_text().split() == ["######", "E.*..S", "######"]


def test_a_result_that_rests_on_a_guess_says_so_in_one_line(mazerace, tmp_path):
    (path := tmp_path / "maze.txt").write_text("11111\n20003\n11111\n")
    assert mazerace("solve", path, "--json").json["notes"] == ["Guessed: wall '1'; start '2' at 1,0; exit '3' at 1,4."]
