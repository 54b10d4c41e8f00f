"""A grid among other things: a long heading, XML, or more mazes beside it."""

import numpy as np
import pytest

from game.formats import LevelError, ReadOptions, parse
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.tiles import EXIT, WALL
from tests.formats.spellings import grid, has_walls_of, underscores

MAZES = [Recipe(11, 15, kind="backtracker").maze(2, index) for index in range(3)]
MAZE = MAZES[0]


def side_by_side(texts):
    return "\n".join(map("   ".join, zip(*(text.split("\n") for text in texts), strict=True))).encode()


def test_a_heading_may_be_longer_than_the_grid():
    heading = "".join(f"texture pictures/wall_{number}.xpm\n" for number in range(25)) + "\nF 0,0,0\nC 9,9,9\n\n"
    assert has_walls_of(parse((heading + grid("01")(MAZE)).encode(), "maze"), MAZE)


def test_a_heading_may_be_wider_than_the_grid():
    heading = "NO pictures/north.xpm\nSO pictures/south.xpm\nEA pictures/other.xpm\n\nF 20,20,20\n\n"
    assert parse(f"{heading}11111\n1S001\n11101\n1E001\n11111".encode(), "maze").maze.tiles.shape == (5, 5)


def test_a_short_first_row_among_blank_floor_is_no_part_of_the_heading():
    rows = ["S*", "", "   *", "", "  *", "    *", "", "   **", "", "   *", "", "", " *  E"]
    text = "13 5\n" + "\n".join(row.ljust(5) for row in rows)
    assert parse(text.encode(), "maze").maze.tiles.shape == (13, 5)


@pytest.mark.parametrize("write", [grid(".#ES"), grid(" #"), grid("01", " ")])
def test_mazes_may_stand_side_by_side(write):
    page = side_by_side(map(write, MAZES))
    for number, maze in enumerate(MAZES, 1):
        assert has_walls_of(parse(page, "maze", ReadOptions(maze=number)), maze)


def test_two_rooms_with_a_door_each_are_one_dead_maze():
    page = side_by_side([grid(".#.S")(MAZE), grid(".#E.")(MAZE)])
    assert parse(page, "maze").maze.tiles.shape == (11, 33)


def test_xml_may_have_an_element_for_each_row_and_name_its_doors():
    doors = "<startx>3</startx><starty>1</starty>\n<finishx>13</finishx><finishy>9</finishy>"
    level = parse(grid("01", " ", "<row>{}</row>", f"<root>{doors}<grid>{{}}</grid></root>")(MAZE).encode(), "maze")
    assert has_walls_of(level, MAZE)
    assert (level.maze.start, level.maze.find(EXIT)) == ((1, 3), [(9, 13)])


@pytest.mark.parametrize("root", ["list", "List"])
def test_a_list_in_xml_is_no_grid(root):
    with pytest.raises(LevelError, match="XML"):
        parse(f"<{root}><item>bread</item><item>pears</item><item>limes</item></{root}>".encode(), "maze")


def test_underscores_may_leave_out_the_top_wall():
    tiles = np.pad(MAZE.tiles[1:-1, 1:-1], 1, constant_values=WALL)
    level = parse(underscores(Maze(tiles, (1, 1))).partition("\n")[2].encode(), "maze")
    assert np.array_equal(level.maze.tiles == WALL, tiles == WALL)
    assert "Closed the border" in level.notes[0]
