"""Grids of numbers: a tile set's many pieces of wall, a bit for each side of a cell, and NumPy's own files."""

import io
import json
import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.formats import AmbiguousError, LevelError, ReadOptions, parse
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.tiles import WALL
from tests.formats.spellings import has_walls_of, ids, lettered_sides, numbered, sides

MAZES = st.builds(
    lambda side, seed: Recipe(2 * side + 1, 2 * side + 3, kind="backtracker").maze(seed, 0),
    st.integers(6, 12),
    st.integers(0, 999),
)
MAZE = Recipe(15, 17, kind="backtracker").maze(1, 0)


def lines(between):
    return lambda numbers: "\n".join(between.join(map(str, row)) for row in numbers.tolist()).encode()


def as_map(numbers):
    layer = {"name": "Tile Layer 1", "data": numbers.ravel().tolist()}
    return json.dumps({"height": len(numbers), "width": numbers.shape[1], "layers": [layer]}).encode()


def as_npy(numbers):
    stream = io.BytesIO()
    np.save(stream, numbers)
    return stream.getvalue()


def in_pieces(maze, first, floor):
    """Each wall numbered by which of its neighbours are wall."""
    walls = np.pad(maze.tiles == WALL, 1)
    turns = walls[:-2, 1:-1] + 2 * walls[2:, 1:-1] + 4 * walls[1:-1, :-2] + 8 * walls[1:-1, 2:]
    return np.where(maze.tiles == WALL, first + turns, floor)


@pytest.mark.parametrize("write", [lines(","), lines(" "), as_map, as_npy])
@pytest.mark.parametrize(("first", "floor"), [(20, 0), (100, 7)])
@given(maze=MAZES)
def test_a_wall_may_be_in_many_pieces(maze, write, first, floor):
    assert has_walls_of(parse(write(in_pieces(maze, first, floor)), "maze"), maze)


@pytest.mark.parametrize(("first", "floor"), [(0, 0), (1, 0), (-1, -1)])
@given(maze=MAZES)
def test_pieces_with_the_numbers_of_doors_are_read_rightly_or_offered_first(maze, first, floor):
    data = lines(",")(in_pieces(maze, first, floor))
    try:
        level = parse(data, "maze")
    except AmbiguousError as error:
        level = parse(data, "maze", error.candidates[0])
    assert has_walls_of(level, maze)


def test_a_second_floor_among_the_pieces_is_asked_about_and_can_be_named():
    numbers = np.pad(in_pieces(MAZE, 20, 7), ((0, 0), (0, 3)), constant_values=9)
    numbers[[0, -1], -3:], numbers[:, -1] = 32, 23
    with pytest.raises(AmbiguousError):
        parse(as_map(numbers), "maze")
    assert np.array_equal(parse(as_map(numbers), "maze", ReadOptions(floor="7,9")).maze.tiles == WALL, numbers >= 20)


def test_a_named_floor_leaves_the_usual_doors_among_the_pieces():
    numbers = in_pieces(MAZE, 20, 0)
    numbers[1, 1], numbers[3, 3] = 2, 3
    maze = parse(lines(",")(numbers), "maze", ReadOptions(floor="0")).maze
    assert (maze.start, maze.exits) == ((1, 1), [(3, 3)])


def test_letters_for_doors_among_the_pieces_are_offered_as_those():
    cells = in_pieces(MAZE, 20, 0).astype(str)
    cells[1, 1], cells[3, 3] = "S", "E"
    with pytest.raises(AmbiguousError) as caught:
        parse(lines(",")(cells), "maze")
    level = parse(lines(",")(cells), "maze", caught.value.candidates[0])
    assert (has_walls_of(level, MAZE), level.maze.start, level.maze.exits) == (True, (1, 1), [(3, 3)])


def test_things_that_stand_alone_in_a_room_of_pieces_are_asked_about():
    numbers = np.pad(np.zeros((9, 9), int), 1, constant_values=((21, 22), (23, 24)))
    numbers[[0, 0, -1, -1], [0, -1, 0, -1]], numbers[3, 3], numbers[6, 7] = (25, 26, 27, 28), 40, 40
    with pytest.raises(AmbiguousError, match="'40'"):
        parse(as_map(numbers), "maze")


def test_remarks_with_numbers_in_them_are_no_rows():
    level = parse(b"# width 17\n# colour 0 0 0\n" + lines(" ")(in_pieces(MAZE, 100, 0)), "maze")
    assert has_walls_of(level, MAZE)


def test_a_map_names_the_layers_that_it_laid_on_each_other():
    layers = [
        {"name": name, "data": ids(MAZE, *tiles).ravel().tolist()} for name, tiles in [("A", (1, 1)), ("B", (2, 0))]
    ]
    level = parse(json.dumps({"height": 15, "width": 17, "layers": layers}).encode(), "maze")
    assert has_walls_of(level, MAZE)
    assert "layers 'A', 'B'" in level.notes[0]


@pytest.mark.parametrize("write", [lines(" "), as_npy, lambda numbers: json.dumps(numbers.tolist()).encode()])
@given(maze=MAZES, bits=st.permutations([1, 2, 4, 8]), are_open=st.booleans())
def test_a_number_may_have_a_bit_for_each_side_in_any_order(maze, write, bits, are_open):
    level = parse(write(sum(bit * (side ^ are_open) for bit, side in zip(bits, sides(maze), strict=True))), "maze")
    assert has_walls_of(level, maze)
    assert "north {}, east {}, south {}, west {}".format(*bits) in level.notes[0]


@pytest.mark.parametrize("kind", [bool, "i1", ">i4", "u8", "f2", ">f8"])
@pytest.mark.parametrize("order", "CF")
def test_numpy_may_save_a_grid_in_any_type_and_order(kind, order):
    assert has_walls_of(parse(as_npy(ids(MAZE).astype(kind, order=order)), "maze"), MAZE)


def test_a_saved_array_has_the_usual_doors_and_one_zero():
    numbers = ids(MAZE).astype(float)
    numbers[1, 1], numbers[3, 3], numbers[5, 5] = 2, 3, -0.0
    level = parse(as_npy(numbers), "maze")
    assert (level.maze.start, level.maze.exits) == ((1, 1), [(3, 3)])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_npy(np.zeros((2, 3, 3))), "not a grid of numbers"),
        (as_npy(np.zeros((0, 3))), "not a grid of numbers"),
        (as_npy(np.array([[print, None]])), "not a grid of numbers"),
        (as_npy(np.arange(2500).reshape(50, 50)), "many different values"),
        (as_npy(ids(MAZE))[:-1], "damaged"),
        (as_npy(ids(MAZE)).replace(b"(15, 17)", b"(9999,9)"), "5001 rows"),
        (as_npy(ids(MAZE)).replace(b"(15, 17)", b"((((((17"), "damaged"),
        (as_npy(ids(MAZE)).replace(b"(15, 17)", b"(9,True)"), "damaged"),
        (pickle.dumps(ids(MAZE)), "not text or a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_saved_things_are_refused_for_their_reason(data, cause):
    with pytest.raises(LevelError, match=cause):
        parse(data, "maze")


def in_hex(maze):
    north, east, south, west = sides(maze)
    return [[f"{cell:x}" for cell in row] for row in north + 2 * east + 4 * south + 8 * west]


def test_hex_cells_may_be_spaced_and_disagree_here_and_there():
    rows = in_hex(MAZE)
    rows[3][3] = "f"
    level = parse("\n".join(map(" ".join, rows)).encode(), "maze")
    assert np.argwhere((level.maze.tiles == WALL) != (MAZE.tiles == WALL)).tolist() == [
        [row, col] for row, col in [(6, 7), (7, 6), (7, 8), (8, 7)] if MAZE.tiles[row, col] != WALL
    ]
    assert "only one of their two cells" in level.notes[1]


def test_each_row_of_several_arrays_may_be_a_string_in_braces():
    other = Recipe(15, 17, kind="backtracker").maze(2, 0)
    arrays = (",\n".join(f'  {{"{"".join(row)}"}}' for row in in_hex(maze)) for maze in (other, MAZE))
    text = "".join(f"char maze[7][9] = {{\n{rows}\n}};\n" for rows in arrays)
    assert has_walls_of(parse(text.encode(), "maze", ReadOptions(maze=2)), MAZE)


def test_a_door_among_the_pieces_is_not_walled_up_unasked():
    numbers = in_pieces(MAZE, 20, 0)
    row, col = MAZE.exits[0]
    numbers[row, col] = 3
    with pytest.raises(AmbiguousError):
        parse(lines(",")(numbers), "maze")


@pytest.mark.parametrize("letters", ["NESW", "urdl"])
@pytest.mark.parametrize("are_walls", [True, False])
@given(maze=MAZES)
def test_a_cell_may_have_a_letter_for_each_side(maze, letters, are_walls):
    listed = np.stack(sides(maze), axis=-1) == are_walls
    cells = [["".join(np.array(list(letters))[cell]) for cell in row] for row in listed]
    level = parse(json.dumps(cells).encode(), "maze")
    assert has_walls_of(level, maze)
    assert f"north {letters[0]}, east {letters[1]}" in level.notes[0]


@pytest.mark.parametrize("write", [lines(" "), as_npy])
@given(maze=MAZES, bits=st.permutations([1, 2, 4, 8]), seed=st.integers(0, 99))
def test_an_opening_may_be_listed_by_either_one_of_its_cells(maze, write, bits, seed):
    closed = Maze(np.pad(maze.tiles[1:-1, 1:-1], 1, constant_values=WALL), (1, 1))
    north, east, south, west = (side == 0 for side in sides(closed))
    by_upper, by_left = np.random.default_rng(seed).random((2, *north.shape)) < 0.5
    listed = north & ~np.roll(by_upper, 1, 0), east & by_left, south & by_upper, west & ~np.roll(by_left, 1, 1)
    assert has_walls_of(parse(write(sum(side * bit for side, bit in zip(listed, bits, strict=True))), "maze"), closed)


def test_letters_of_the_compass_need_no_more_than_a_few_cells():
    maze = Recipe(5, 7, kind="backtracker").maze(0, 0)
    assert has_walls_of(parse(lettered_sides(maze).encode(), "maze"), maze)


def test_tiles_that_happen_to_be_single_bits_are_not_openings():
    assert parse(b"1111\n1241\n8881\n8888", "maze", ReadOptions(start=(2, 1))).maze.tiles.shape == (4, 4)


@pytest.mark.parametrize(
    ("heading", "line"),
    [("", "{0};{1};{2}"), ("A maze\n,,\ntile,X,Y\n", '"{2}","{1}","{0}"'), ("", "{0:.1f} {1:.1f} {2:e}")],
)
@pytest.mark.parametrize("base", [0, 1])
@given(maze=MAZES, random=st.randoms())
def test_a_table_may_have_a_line_for_each_tile_in_any_order(maze, heading, line, base, random):
    listed = [line.format(row + base, col + base, tile) for (row, col), tile in np.ndenumerate(ids(maze))]
    Random(random.random()).shuffle(listed)
    assert has_walls_of(parse((heading + "\n".join(listed)).encode(), "maze"), maze)


@pytest.mark.parametrize("slip", ["", "3,3,n/a", "3,2,0"])
def test_a_tile_that_is_not_listed_once_is_an_error(slip):
    listed = [slip if at == (3, 3) else f"{at[0]},{at[1]},{tile}" for at, tile in np.ndenumerate(ids(MAZE))]
    with pytest.raises(LevelError, match="each of its 15x17 cells once"):
        parse("\n".join(listed).encode(), "maze")


@pytest.mark.parametrize("columns", [2, 4])
def test_a_line_for_each_cell_is_not_taken_for_a_narrow_maze(columns):
    with pytest.raises(AmbiguousError, match="does not look like a maze"):
        parse(lines(" ")(np.stack(sides(MAZE), axis=-1).reshape(-1, columns)), "maze")


@pytest.mark.parametrize("above", ["", "{empty}\n", "My maze{empty}\n{empty}\n"])
@pytest.mark.parametrize("below", ["", "\n{empty}\n{empty}"])
def test_a_spreadsheets_empty_rows_do_not_make_its_row_and_column_numbers_into_tiles(above, below):
    text = (above + numbered(MAZE) + below).format(empty="," * MAZE.cols)
    assert has_walls_of(parse(text.encode(), "maze.csv"), MAZE)
