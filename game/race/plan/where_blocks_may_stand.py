"""The plan: where a block may stand, and what it would do to the robots' routes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.language import tr
from game.maze.grid import Maze, Position, shape_of
from game.maze.tiles import BLOCK, KEY
from game.race.course.course import Course
from game.race.course.par_by_moves import has_machinery
from game.race.course.rivals import Recording, Rival
from game.race.plan.block_rule import REFUSALS, Proposal, cut_off, new_rule_room, occupied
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
    if new is not None and (taken := tr("there is a block there") if new in standing else _occupied(course.maze, new)):
        return Prospect(course, standing, course.maze, (), taken)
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
    return REFUSALS[occupied(maze.tiles.item(position), position == maze.start)]


def _cut_off(outlook: Prospect) -> str:
    course, maze, rivals = outlook.course, outlook.course.maze, outlook.rivals
    blocks = np.array([maze.cell(block) for block in outlook.blocks], np.int32)
    keys, machinery = maze.cells.count(KEY), has_machinery(maze)
    proposal = Proposal(maze.cells, maze.cell(maze.start), keys, machinery, blocks.data, len(blocks))
    best = course.best if course.best and not course.best.brakes else None  # A route that needs brakes may lack them.
    way_known = best is not None and not (maze.cells_along(best.route)[:, np.newaxis] == blocks).any()
    robot_out = any(rival.escapes for rival in rivals)
    trapped = any(before.escapes and not after.escapes for before, after in zip(course.rivals, rivals, strict=True))
    room = new_rule_room(shape_of(maze.rows, maze.cols), keys if machinery else 0)
    return REFUSALS[course.engine(cut_off)(room, proposal, way_known, robot_out, trapped)]
