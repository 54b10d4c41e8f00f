"""A cell may be a word, in any letter case, or stand in quotes; and words and letters may name the doors."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats import ReadOptions, parse
from game.maze.tiles import EXIT, WALL

ROWS = ["#######", "....#.#", "###.#.#", "#......", "#######"]
CASES = st.sampled_from([str.lower, str.upper, str.title])


def written(words, between, cases):
    rows = ([case(words[tile == "#"]) for tile in row] for row, case in zip(ROWS, cases, strict=True))
    return "\n".join(map(between.join, rows)).encode()


def drawn(level):
    return ["".join("#" if tile == WALL else "." for tile in row) for row in level.maze.tiles]


@pytest.mark.parametrize("between", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    "words", [("false", "true"), ('"false"', '"true"'), ("floor", "wall"), ("no", "yes"), ('"no"', '"yes"')]
)
@given(first=CASES, middle=CASES, last=CASES)
def test_no_row_is_lost_for_its_case(words, between, first, middle, last):
    assert drawn(parse(written(words, between, [first, middle, middle, middle, last]), "maze")) == ROWS


def test_an_option_names_a_word_in_any_case():
    data = written(("floor", "wall"), ",", [str.title, *4 * [str.lower]])
    assert drawn(parse(data, "maze", ReadOptions(wall="WALL"))) == ROWS


def test_a_heading_of_other_words_is_still_no_row():
    level = parse(b"one,two,three,four,five,six,seven\n" + written(("false", "true"), ",", 5 * [str.upper]), "maze")
    assert drawn(level) == ROWS


@pytest.mark.parametrize("between", [",", ", ", ";", "\t", " "])
@pytest.mark.parametrize("cells", [('"0"', '"-1"'), ('"10"', '"11"'), ("'0'", "'255'")])
def test_quoted_cells_are_not_the_rows_of_an_array_of_strings(cells, between):
    assert drawn(parse(written(cells, between, 5 * [str]), "maze")) == ROWS


def test_a_separator_may_end_each_row_of_quoted_cells():
    assert drawn(parse(written(('"path"', '"wall"'), ",", 5 * [str]).replace(b"\n", b",\n") + b",", "maze")) == ROWS


def test_an_array_may_have_several_strings_to_a_line():
    text = 'maze = [\n  "{}", "{}", "{}",\n  "{}", "{}"\n]'.format(*ROWS)
    assert drawn(parse(text.encode(), "maze")) == ROWS


@pytest.mark.parametrize(("start", "way_out"), [("start", "exit"), ("Start", "End"), ("SPAWN", "GOAL")])
def test_doors_that_are_words_mean_what_they_say(start, way_out):
    rows = [["wall" if tile == "#" else "path" for tile in row] for row in ROWS]
    rows[1][5], rows[3][1] = way_out, start
    level = parse("\n".join(map(",".join, rows)).encode(), "maze")
    assert (drawn(level), level.maze.start, level.maze.exits) == (ROWS, (3, 1), [(1, 5)])


def test_a_tile_may_be_a_quotation_mark():
    text = "\n".join(";".join(row.replace(".", '"')) for row in ROWS).replace(";#", "; #", 1)
    assert parse(text.encode(), "maze").notes[0] == "Took '\"' as floor."


def test_a_table_may_quote_only_its_words():
    assert drawn(parse(written(("0", '"wall"'), ",", 5 * [str]), "maze")) == ROWS


def test_the_line_in_which_excel_names_the_separator_is_no_row():
    assert drawn(parse(b"sep=;\n" + written(("space", "steep"), ";", 5 * [str]), "maze")) == ROWS


def test_an_array_of_characters_may_be_wrapped_as_numpy_prints_it():
    characters = np.array([list(row.replace(".", " ")) for row in ROWS])
    assert drawn(parse(np.array2string(characters, max_line_width=20).encode(), "maze")) == ROWS


@pytest.mark.parametrize(
    "doors",
    [
        '"startX": 1, "startY": 3,\n "endX": 5, "endY": 1',
        "start_row = 3\nstart_col = 1\ngoal_row = 1\ngoal_col = 5",
        "int startRow = 3; int startCol = 1; int exitRow = 1, exitCol = 5;",
    ],
)
def test_a_door_may_have_a_name_for_each_of_its_numbers(doors):
    maze = parse(f"{doors}\nmaze = {[[int(tile == '#') for tile in row] for row in ROWS]}".encode(), "maze").maze
    assert (maze.start, maze.find(EXIT)) == ((3, 1), [(1, 5)])


@pytest.mark.parametrize(("things", "mark"), [("abcd", "@"), ("ABCD", "@"), ("2345", "P")])
def test_things_that_count_up_are_no_doors_beside_a_start(things, mark):
    text = "#########\n#{}.{}.{}.{}#\n#.#####.#\n#...{}...#\n####.####".format(*things, mark)
    maze = parse(text.encode(), "maze").maze
    assert (maze.start, maze.find(EXIT)) == ((3, 4), [(4, 4)])


def test_one_unknown_mark_is_the_start_inside_the_walls_and_the_exit_in_them():
    assert parse(b"11111\n10001\n101N1\n10001\n11111", "maze").maze.start == (2, 3)
    assert parse(b"11111\n10001\n1010N\n10001\n11111", "maze").maze.find(EXIT) == [(2, 4)]
