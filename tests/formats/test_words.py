"""A cell may be a word, in any letter case."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats import ReadOptions, parse
from game.maze.tiles import WALL

ROWS = ["#######", "....#.#", "###.#.#", "#......", "#######"]
CASES = st.sampled_from([str.lower, str.upper, str.title])


def written(words, between, cases):
    rows = ([case(words[tile == "#"]) for tile in row] for row, case in zip(ROWS, cases, strict=True))
    return "\n".join(map(between.join, rows)).encode()


def drawn(level):
    return ["".join("#" if tile == WALL else "." for tile in row) for row in level.maze.tiles]


@pytest.mark.parametrize("between", [",", ";", "\t", " "])
@pytest.mark.parametrize("words", [("false", "true"), ('"false"', '"true"'), ("floor", "wall"), ("no", "yes")])
@given(first=CASES, middle=CASES, last=CASES)
def test_no_row_is_lost_for_its_case(words, between, first, middle, last):
    assert drawn(parse(written(words, between, [first, middle, middle, middle, last]), "maze")) == ROWS


def test_an_option_names_a_word_in_any_case():
    data = written(("floor", "wall"), ",", [str.title, *4 * [str.lower]])
    assert drawn(parse(data, "maze", ReadOptions(wall="WALL"))) == ROWS


def test_a_heading_of_other_words_is_still_no_row():
    level = parse(b"one,two,three,four,five,six,seven\n" + written(("false", "true"), ",", 5 * [str.upper]), "maze")
    assert drawn(level) == ROWS
