"""A maze written in any family and spelling reads back the same."""

import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats import ReadOptions, encode, is_native, parse, to_text
from game.maze.grid import Maze
from game.maze.level import THEMES, Level
from game.maze.tiles import EXIT, FLOOR, WALL
from game.maze.walkers.kinds import WALKERS
from tests.formats.spellings import PICTURES, TEXTS


@st.composite
def mazes(draw):
    """Posts at every even row and column, so that all families can hold it; a door on each side."""
    rows = draw(st.integers(2, 7))
    cols = draw(st.integers(3, 9).filter(lambda cols: cols != rows))
    chance = np.random.default_rng(draw(st.integers(0, 2**32)))
    tiles = np.ones((2 * rows + 1, 2 * cols + 1), np.uint8)
    tiles[1:-1, 1:-1] = chance.random((2 * rows - 1, 2 * cols - 1)) < 0.45
    tiles[::2, ::2], tiles[1::2, 1::2] = WALL, FLOOR
    start = 2 * int(chance.integers(rows)) + 1, 0
    tiles[start], tiles[2 * chance.integers(rows) + 1, -1] = FLOOR, EXIT
    return Maze(tiles, start)


@pytest.mark.parametrize("spelling", TEXTS)
@settings(max_examples=12)
@given(maze=mazes(), windows=st.booleans())
def test_text_reads_back(spelling, maze, windows):
    text = TEXTS[spelling](maze)
    data = (text + "\n").replace("\n", "\r\n").encode("utf-16") if windows and "\r" not in text else text.encode()
    assert parse(data, "maze").maze == maze, text


@given(mazes())
@settings(max_examples=10)
def test_a_named_encoding_is_used(maze):
    assert parse(TEXTS["squares"](maze).encode("gbk"), "maze", ReadOptions(encoding="gbk")).maze == maze


@pytest.mark.parametrize("style", PICTURES)
@settings(max_examples=12)
@given(maze=mazes())
def test_a_picture_reads_back(style, maze):
    stream = io.BytesIO()
    PICTURES[style](maze).save(stream, "PNG")
    assert parse(stream.getvalue(), "maze").maze == maze


@st.composite
def any_levels(draw):
    rows, cols = draw(st.tuples(st.integers(1, 6), st.integers(1, 6)).filter(lambda size: size != (1, 1)))
    kinds = sorted(draw(st.sets(st.integers(0, 5), min_size=1)))
    tiles = np.array(draw(st.lists(st.sampled_from(kinds), min_size=rows * cols, max_size=rows * cols)), np.uint8)
    start, way_out = draw(st.lists(st.integers(0, rows * cols - 1), min_size=2, max_size=2, unique=True))
    tiles[start], tiles[way_out] = FLOOR, EXIT
    words = st.text(max_size=8) | st.sampled_from(['"quoted"', '" "', "[1,0],[0,1]", "a: b", "＃", "⬛\ufe0f"])
    return Level(
        Maze(tiles.reshape(rows, cols), divmod(start, cols)),
        *(draw(words) for _ in range(3)),
        rival=draw(st.none() | st.sampled_from(list(WALKERS))),
        pace=draw(st.none() | st.floats(1, 100)),
        fog=draw(st.none() | st.integers(1, 10**6)),
        theme=draw(st.none() | st.sampled_from(THEMES)),
    )


@settings(max_examples=300)
@given(any_levels())
def test_what_the_game_writes_reads_back_with_no_guess(level):
    text, table, picture = (parse(encode(level, suffix), "maze") for suffix in (".txt", ".csv", ".png"))
    assert text == level
    assert is_native(to_text(level).encode())
    assert table.maze == level.maze
    assert picture.maze == Maze(np.where(level.maze.tiles > EXIT, FLOOR, level.maze.tiles), level.maze.start)
    assert text.notes == table.notes == picture.notes == ()


@pytest.mark.parametrize("spelling", TEXTS)
@settings(max_examples=15)
@given(maze=mazes(), data=st.data())
def test_a_damaged_file_gives_a_level_or_a_clear_error(spelling, maze, data, level_or_error):
    text = TEXTS[spelling](maze).encode()
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.sampled_from([start, start + 1, start + 9, len(text)]))
    level_or_error(text[:start] + data.draw(st.text("\n ,#1S+-|[]\"'<9", max_size=2)).encode() + text[end:])


@pytest.mark.parametrize("above", ["sep=,", "My maze,,,,\n,,,,"])
@settings(max_examples=3)
@given(maze=mazes())
def test_a_cell_table_may_stand_under_a_title(above, maze):
    level = parse(f"{above}\n{TEXTS['cell table'](maze)}".encode(), "maze")
    assert level.maze == maze
    assert above[:4] in level.notes[0]
