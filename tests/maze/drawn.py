"""Mazes for tests: drawn as text, or made up by hypothesis."""

import numpy as np
from hypothesis import strategies as st

from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.grid import DELTAS, Maze
from game.maze.tiles import EXIT, FLOOR, GEM, MUD, WALL

seeds = st.integers(0, 2**63 - 1)
sides = st.integers(3, 24)
classic_recipes = st.builds(Recipe, sides, sides, st.sampled_from([0, 0.1, 0.2, 0.3, 0.4, 0.6, 1]))
recipes = classic_recipes | st.builds(Recipe, sides, sides, kind=st.sampled_from(MAZE_KINDS))


def drawn(text):
    lines = text.split()
    tiles = np.array([[{"#": WALL, "E": EXIT, "*": GEM, "~": MUD}.get(char, FLOOR) for char in line] for line in lines])
    return Maze(tiles.astype(np.uint8), divmod("".join(lines).index("S"), len(lines[0])))


@st.composite
def any_mazes(draw):
    """Open borders, inner starts, several exits: all that a level file may hold."""
    random = np.random.default_rng(draw(seeds))
    shape = draw(st.integers(1, 12)), draw(st.integers(2, 12))
    walls = draw(st.sampled_from([0.05, 0.2, 0.35]))
    tiles = random.choice([WALL, GEM, FLOOR], shape, p=[walls, 0.05, 0.95 - walls]).astype(np.uint8)
    start, *exits = random.permutation(tiles.size)[: draw(st.integers(2, 4))].tolist()
    tiles.flat[start], tiles.flat[exits] = FLOOR, EXIT
    return Maze(tiles, divmod(start, shape[1]))


def is_open(maze, position):
    return 0 <= position[0] < maze.rows and 0 <= position[1] < maze.cols and maze.tiles[position] != WALL


def beside(position, heading):
    return position[0] + DELTAS[heading % 4][0], position[1] + DELTAS[heading % 4][1]


def positions(maze, route):
    visited = [maze.start]
    for heading in route:
        visited.append(beside(visited[-1], heading))
    return visited
