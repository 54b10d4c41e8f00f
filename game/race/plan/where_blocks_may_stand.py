"""The plan: where a block may stand, and what it would do to the robots' routes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.language import tr
from game.maze.breadth_first import distances
from game.maze.grid import Maze, Position
from game.maze.tiles import BLOCK, EXIT, KEY, PICKUP, SOLID, TILE_KINDS
from game.race.course.course import Course
from game.race.course.par import best_run
from game.race.course.par_by_moves import has_machinery
from game.race.course.rivals import Recording, Rival
from game.race.rules.clock import route_ticks


@dataclass(frozen=True)
class Prospect:
    """What would come of some blocks."""

    course: Course
    blocks: Sequence[Position]
    maze: Maze
    rivals: Sequence[Rival]
    occupied: str = ""

    @cached_property
    def refusal(self) -> str:
        """Why the last may not stand there. It may take a search, so it is found only if asked for."""
        return self.occupied or (_cut_off(self) if self.blocks else "")

    @property
    def steps(self) -> int:
        """Of the robot that is out first; 0 if none gets out."""
        return min((len(rival.route) for rival in self.rivals if rival.escapes), default=0)

    @property
    def rank(self) -> tuple[int, int]:
        """Higher for a longer delay. With twins, a block that delays only one counts for something."""
        return self.steps, sum(len(rival.route) for rival in self.rivals)


def prospect(course: Course, standing: Sequence[Position], new: Position | None = None) -> Prospect:
    if new is not None and (
        occupied := tr("there is a block there") if new in standing else _occupied(course.maze, new)
    ):
        return Prospect(course, standing, course.maze, (), occupied)
    if not (blocks := standing if new is None else (*standing, new)):
        return Prospect(course, (), course.maze, course.rivals)
    maze = course.maze.with_tile(BLOCK, blocks)
    rivals = [
        rival if isinstance(rival.walker, Recording) else Rival.of(maze, rival.walker, course.seed, course.engine)
        for rival in course.rivals
    ]
    return Prospect(course, blocks, maze, rivals)


def deadline_of(course: Course, outlook: Prospect) -> int:
    lengths = [route_ticks(outlook.maze, rival.route) for rival in outlook.rivals if rival.escapes]
    return course.pace.time_for(min(lengths)) if lengths else course.deadline


def tiles_on_routes(outlook: Prospect) -> list[Position]:
    """The free ones, in the order that they are reached. A block anywhere else changes nothing for a robot."""
    maze = outlook.maze
    cells = dict.fromkeys(cell for rival in outlook.rivals for cell in maze.cells_along(rival.route).tolist())
    return [tile for tile in map(maze.position, cells) if not _occupied(maze, tile)]


def free_tiles(maze: Maze) -> NDArray[np.bool_]:
    """Where a block could stand, if it cut nobody off."""
    free = np.ones(maze.tiles.shape, np.bool_)
    free[maze.start] = False
    for kind in np.unique(maze.tiles[free]):
        alike = free & (maze.tiles == kind)
        free[alike] = not _occupied(maze, divmod(int(alike.argmax()), maze.cols))
    return free


def check_blocks(course: Course, blocks: Sequence[Position]) -> None:
    if blocks and course.dead:
        raise InputError(tr("a maze with no way out takes no block"))
    for count, (row, col) in enumerate(blocks):
        if refusal := prospect(course, blocks[:count], (row, col)).refusal:
            raise InputError(tr("no block can stand at {row},{col}: {refusal}", row=row, col=col, refusal=refusal))


def _occupied(maze: Maze, position: Position) -> str:
    if not (0 <= position[0] < maze.rows and 0 <= position[1] < maze.cols):
        return tr("that is outside the maze")
    tile = maze.tiles.item(position)
    if tile == EXIT or position == maze.start:
        return tr("that is a door")
    if SOLID[tile]:
        return tr("there is a block there") if tile == BLOCK else tr("that is a wall")
    if PICKUP[tile]:
        return tr("there is something to pick up there")
    return "" if TILE_KINDS[tile].takes_block else tr("there is machinery there")


def _cut_off(outlook: Prospect) -> str:
    course, maze, rivals = outlook.course, outlook.maze, outlook.rivals
    if has_machinery(maze):
        still_open = (
            course.best and BLOCK not in np.frombuffer(maze.cells, np.uint8)[maze.cells_along(course.best.route)]
        )
        if not still_open and not best_run(maze):
            return tr("you could not get out")
    elif KEY in maze.cells or not any(rival.escapes for rival in rivals):  # A robot that gets out shows that one can.
        reached = distances(maze, maze.start, course.engine) >= 0
        if not reached[maze.tiles == EXIT].any():
            return tr("it would seal the exit")
        if not reached[maze.tiles == KEY].all():
            return tr("it would seal off a key")
    if any(before.escapes and not after.escapes for before, after in zip(course.rivals, rivals, strict=True)):
        return tr("the robot would never get out")
    return ""
