"""Small levels and races for tests."""

from random import Random

import numpy as np

from game.formats import parse
from game.maze.breadth_first import distances
from game.maze.level import Level
from game.maze.tiles import FLOOR, GEM, KEY, MUD
from game.modes.bot_names import BOTS
from game.race.bots import raced
from game.race.human_model import Dice
from game.race.make_course import make_course
from game.race.race import Race
from game.race.streams.maze_filter import race_mazes


def level(*rows, header=""):
    return parse((header + "\n\n" + "\n".join(rows)).encode(), "test")


def race_on(*rows, header="", players=1, difficulty="easy"):
    return Race(make_course(level(*rows, header=header), difficulty), players)


def where(race, player=0):
    return race.course.maze.position(race.players[player].cell)


def furnished(seed, keys=0):
    """A random race with some gems and mud, and perhaps keys."""
    _, maze = next(race_mazes(seed))
    spots = [tuple(spot) for spot in np.argwhere(distances(maze, maze.start) > 0) if maze.tiles[tuple(spot)] == FLOOR]
    Random(seed).shuffle(spots)
    return Level(maze.with_tile(GEM, spots[:3]).with_tile(MUD, spots[3:8]).with_tile(KEY, spots[8 : 8 + keys]))


def played(course, bot, seed=0, given=()):
    chance = Random(seed)
    return raced(course, BOTS[bot](course, chance, given), Dice(chance))
