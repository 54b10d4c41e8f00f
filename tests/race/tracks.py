"""Small levels and races for tests."""

from game.formats import parse
from game.race.course import plan
from game.race.race import Race


def level(*rows, header=""):
    return parse((header + "\n\n" + "\n".join(rows)).encode(), "test")


def race_on(*rows, header="", players=1, difficulty="easy"):
    return Race(plan(level(*rows, header=header), difficulty), players)


def where(race, player=0):
    return race.course.maze.position(race.players[player].cell)
