import pytest
from hypothesis import given

from game.maze.breadth_first import distances, shortest_path
from game.maze.generate.recipes import Recipe
from game.maze.tiles import EXIT
from tests.maze.drawn import any_mazes, beside, drawn, is_open, positions


def test_an_exit_is_reached_but_not_walked_through():
    maze = drawn("S*~E. ###.#")
    assert distances(maze, maze.start).tolist() == [[0, 1, 2, 3, -1], [-1] * 5]
    assert distances(maze, (0, 3)).tolist() == [[3, 2, 1, 0, 1], [-1, -1, -1, 1, -1]]


@given(any_mazes())
def test_each_tile_is_one_further_than_its_nearest_neighbour(maze):
    steps = distances(maze, maze.start)
    for position in ((row, col) for row in range(maze.rows) for col in range(maze.cols)):
        around = [beside(position, heading) for heading in range(4)]
        known = [
            steps[near] for near in around if is_open(maze, near) and maze.tiles[near] != EXIT and steps[near] >= 0
        ]
        expected = min(known) + 1 if known and is_open(maze, position) else -1
        assert steps[position] == (0 if position == maze.start else expected)


@given(any_mazes())
def test_the_shortest_path_leads_to_the_nearest_exit(maze):
    steps, path = distances(maze, maze.start), shortest_path(maze)
    reached = [steps[position] for position in maze.exits if steps[position] >= 0]
    assert (path is None) == (not reached)
    if path:
        visited = positions(maze, path)
        assert len(path) == min(reached)
        assert visited[-1] in maze.exits
        assert all(is_open(maze, position) for position in visited)


@pytest.mark.parametrize("kind", ["braid", "caves"])
def test_a_long_search_among_loops_finds_the_shortest_path(kind):
    maze = Recipe(151, 151, kind=kind).maze(1)
    path = shortest_path(maze)
    steps = distances(maze, maze.start)
    assert [steps[position] for position in positions(maze, path)][-len(path) :] == list(range(1, len(path) + 1))
    assert positions(maze, path)[-1] in maze.exits
