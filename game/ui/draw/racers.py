"""Racers as they are drawn: who, where, and in what pose."""

from typing import NamedTuple

from pygame import Surface

from game.maze.grid import DELTAS, Maze
from game.maze.walkers.walking import walk
from game.ui.art.palette import ROBOT_COLOR, TWIN_COLOR, Color
from game.ui.art.sprites import ROBOTS, hand_offset, racer
from game.ui.art.tileset import TILE
from game.ui.draw.board import center_of
from game.ui.draw.effects import Effects
from game.ui.layout import Point
from game.ui.widgets.text import place

PLAYERS = ("player", "player2")
BLOCKS = ("block", "block2")
CURSORS = ("cursor", "cursor2")

_FRAMES_A_SECOND = {"idle": 3, "run": 14, "win": 7, "lose": 3, "puzzled": 8, "dizzy": 14}


class RacerSprite(NamedTuple):
    kind: str
    pose: str
    heading: int
    point: Point
    """In the maze's pixels."""

    def draw(self, canvas: Surface, origin: Point, seconds: float) -> None:
        picture = racer(self.kind, self.pose, self.heading, int(seconds * _FRAMES_A_SECOND[self.pose]))
        place(canvas, picture, (origin[0] + self.point[0], origin[1] + self.point[1]))

    def moved(self, right: int, down: int) -> "RacerSprite":
        return self._replace(point=(self.point[0] + right, self.point[1] + down))

    def throw_sparks(self, effects: Effects) -> None:
        """Throw sparks from the hand that drags along the wall, if this racer has such a hand."""
        if self.pose in ("run", "dizzy") and (hand := hand_offset(self.kind, self.heading)):
            effects.spray((self.point[0] + hand[0], self.point[1] + hand[1]), count=1, speed=45, seconds=0.3)


def robot_color(walker_name: str) -> Color:
    return TWIN_COLOR if walker_name == "left-hand" else ROBOT_COLOR


def robot_kind(walker_name: str) -> str:
    return walker_name if walker_name in ROBOTS else "custom"


def point_along(maze: Maze, cell: int, heading: int, fraction: float) -> Point:
    (x, y), (down, right) = center_of(maze.position(cell)), DELTAS[heading]
    return x + round(right * fraction * TILE), y + round(down * fraction * TILE)


class LappingRobot:
    """A robot that goes round and round the wall beside the maze's start, for a scene with no race in it."""

    def __init__(self, kind: str, maze: Maze) -> None:
        route = walk(maze, kind).route
        self._kind, self._maze, self._cells = kind, maze, maze.cells_along(route).tolist()
        self._lap = route[: self._cells.index(self._cells[0], 1)]

    def after(self, tiles: float, pose: str = "run") -> RacerSprite:
        step, fraction = divmod(tiles % len(self._lap), 1)
        heading = self._lap[int(step)]
        return RacerSprite(
            self._kind, pose, heading, point_along(self._maze, self._cells[int(step)], heading, fraction)
        )
