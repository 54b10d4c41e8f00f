"""Small random mazes with every kind of tile."""

import numpy as np

from game.maze.grid import Maze
from game.maze.tiles import EXIT, FLOOR, GEM, ICE, KEY, MIRROR, MUD, OPEN_GATE, PLATE, SHUT_GATE, WALL

FURNITURE = [GEM, KEY, KEY, MUD, MIRROR, PLATE, SHUT_GATE, OPEN_GATE]


def furnished_maze(chance, ice=4):
    """With any `ice`, at least one tile is ice."""
    tiles = np.array(chance.choices([FLOOR, WALL, ICE], [5, 3, ice], k=30), np.uint8).reshape(5, 6)
    kinds = [FLOOR, EXIT, ICE if ice else FLOOR, *chance.choices(FURNITURE, k=4)]
    spots = chance.sample(list(np.ndindex(5, 6)), len(kinds))
    for spot, kind in zip(spots, kinds, strict=True):
        tiles[spot] = kind
    return Maze(tiles, spots[0])
