from collections import Counter
from itertools import chain, combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view

from game.errors import InputError
from game.kernels.random_numbers import random_bits
from game.maze.breadth_first import distances
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.tiles import WALL
from tests.maze.drawn import recipes, seeds, sides

FIXTURES = Path(__file__).parent.parent / "fixtures" / "mazes"
PERFECT = [kind for kind in MAZE_KINDS if kind not in ("classic", "braid", "caves", "rooms")]


@pytest.mark.parametrize("kind", MAZE_KINDS)
def test_the_streams_never_change(mazerace, kind):
    samples = (FIXTURES / f"{kind}.txt").read_text().strip().split("\n\n")
    assert len(samples) >= 3
    for sample in samples:
        command, maze = sample.split("\n", 1)
        assert mazerace(*command.split()).out == maze + "\n"


def test_draws_are_splitmix64():
    assert [random_bits(0, 1), random_bits(0, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@given(recipes, seeds, seeds)
def test_the_border_is_wall_but_for_a_door_on_each_side(recipe, seed, index):
    maze = recipe.maze(seed, index)
    walls = maze.tiles == WALL
    assert walls.shape == (recipe.rows, recipe.cols)
    assert walls[[0, -1]].all()
    assert [(row, 0) for row in np.flatnonzero(~walls[:, 0])] == [maze.start]
    assert [(row, recipe.cols - 1) for row in np.flatnonzero(~walls[:, -1])] == maze.exits


@given(recipes, seeds, st.integers(0, 1000))
def test_a_maze_is_the_same_alone_and_in_a_stack(recipe, seed, first):
    stack = recipe.stack(seed, first, 3)
    for number, cells in enumerate(stack.cells.reshape(3, -1)):
        maze = recipe.maze(seed, first + number)
        assert (cells.tobytes(), stack.maze(number)) == (maze.cells, maze)


def test_classic_tiles_and_doors_are_uniform_and_independent():
    stack = Recipe().stack(3, 0, 4000)
    inner = stack.cells.reshape(-1, 14, 14)[:, 2:-2, 2:-2].reshape(-1, 100)
    assert abs(inner.mean(axis=0) - 0.3).max() < 0.03
    assert abs(np.corrcoef(inner.T) - np.eye(100)).max() < 0.08
    doors = Counter(zip(stack.starts // 14, stack.exits // 14, strict=True))
    assert len(doors) == 100
    assert 15 < min(doors.values()) <= max(doors.values()) < 70


@pytest.mark.parametrize("kind", PERFECT)
@given(sides, sides, seeds)
def test_a_perfect_maze_is_a_tree_that_holds_every_room(kind, rows, cols, seed):
    maze = Recipe(rows, cols, kind=kind).maze(seed, 0)
    floor = maze.tiles != WALL
    assert floor[1:-1:2, 1:-1:2].all()
    assert np.array_equal(distances(maze, maze.start) >= 0, floor)
    assert (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum() == floor.sum() - 1


@given(st.integers(5, 24), st.integers(5, 24), seeds)
def test_a_braid_is_joined_up_and_has_no_dead_end(rows, cols, seed):
    maze = Recipe(rows, cols, kind="braid").maze(seed, 0)
    floor = (maze.tiles != WALL).astype(int)
    ways = floor[:-2, 1:-1] + floor[2:, 1:-1] + floor[1:-1, :-2] + floor[1:-1, 2:]
    assert (ways[floor[1:-1, 1:-1] == 1] >= 2).all()
    assert np.array_equal(distances(maze, maze.start) >= 0, floor)


@pytest.mark.parametrize("kind", ["caves", "rooms"])
@given(st.integers(3, 45), st.integers(3, 45), seeds)
def test_all_of_a_cavern_can_be_reached(kind, rows, cols, seed):
    maze = Recipe(rows, cols, kind=kind).maze(seed, 0)
    assert np.array_equal(distances(maze, maze.start) >= 0, maze.tiles != WALL)


def test_each_kind_has_a_texture_of_its_own():
    """By how often each pattern of 3x3 tiles occurs. Those that are uniform, or nearly, cannot help being alike."""

    def texture(kind):
        walls = Recipe(61, 61, kind=kind).stack(1, 0, 4).tiles == WALL
        patterns = sliding_window_view(walls, (3, 3), (1, 2)).reshape(-1, 9) @ 2 ** np.arange(9)
        return np.bincount(patterns, minlength=512) / len(patterns)

    textures = {kind: texture(kind) for kind in MAZE_KINDS}
    alike = {
        (one, other) for one, other in combinations(MAZE_KINDS, 2) if abs(textures[one] - textures[other]).sum() < 0.15
    }
    assert set(chain(*alike)) == {"kruskal", "wilson", "aldous-broder"}


@pytest.mark.parametrize("kind", ["wilson", "aldous-broder"])
def test_each_of_the_fifteen_mazes_of_six_rooms_is_made_equally_often(kind):
    recipe = Recipe(5, 7, kind=kind)
    counts = Counter(recipe.maze(0, index).tiles[:, 1:-1].tobytes() for index in range(3000))
    assert len(counts) == 15
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 36  # Chi-squared, at 1 in 1,000.


@pytest.mark.parametrize(
    "wrong", [{"rows": 2}, {"cols": 5002}, {"walls": -0.1}, {"walls": 30}, {"walls": float("nan")}, {"kind": "cave"}]
)
def test_an_impossible_recipe_is_refused(wrong):
    with pytest.raises(InputError):
        Recipe(**wrong)


@pytest.mark.parametrize(("seed", "index"), [(-1, 0), (0, -1), (2**63, 0), (0, 2**63)])
def test_seeds_and_indexes_have_63_bits(seed, index):
    with pytest.raises(InputError, match="whole number from 0"):
        Recipe().maze(seed, index)


def test_numpy_integers_name_the_same_maze():
    assert Recipe().maze(np.int64(5), np.int32(6)) == Recipe().maze(5, 6)
