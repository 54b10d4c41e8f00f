"""The plan, drawn: the wall that each robot holds, its route, and the cursors."""

from functools import cache
from itertools import pairwise
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.maze.grid import DELTAS, Maze, Position
from game.maze.tiles import WALL
from game.maze.walkers.held_wall import hands_along, held_wall
from game.maze.walkers.kinds import HANDS
from game.race.plan.block_cursor import BlockCursors
from game.race.plan.where_blocks_may_stand import Prospect, deadline_of
from game.race.solver.tactics import options
from game.ui.art.palette import BAD, DIM, GOOD, INK, Color
from game.ui.art.sprites import prop
from game.ui.art.tileset import TILE
from game.ui.draw.board import center_of
from game.ui.draw.racers import BLOCKS, CURSORS, robot_color
from game.ui.draw.route_lines import draw_line
from game.ui.layout import Point
from game.ui.widgets.text import place, write

# A route is drawn this many pixels off a passage's middle, so that the ways in and back are both seen.
_LANE: Final = 6
_LONGEST_DRAWN: Final = 1500  # Steps.
_FLAGGED: Final = 3


class PlanView:
    def __init__(self, planner: BlockCursors, *, shows_route: bool, flags_best: bool, previews: bool = True) -> None:
        self._planner, self._shows_route, self._flags_best = planner, shows_route, flags_best
        self._previews = previews
        self._shown: Prospect | None = None
        self.deadline = planner.course.deadline
        """The deadline with the blocks that are shown, including the one previewed at the cursor."""
        self._held: list[tuple[Color, NDArray[np.bool_]]] = []
        self._lines: list[tuple[Color, list[Point]]] = []
        self._flags: dict[tuple[Position, ...], list[Position]] = {}

    @property
    def outlook(self) -> Prospect:
        outlook = self._planner.outlook(self._planner.latest)
        return self._planner.settled if outlook.refusal or not self._previews else outlook

    @property
    def focus(self) -> Point:
        """The point for the camera to follow. It ignores the mouse, or scrolling would move the tile pointed at."""
        return center_of(self._planner.looked_at)

    def update(self) -> None:
        if (outlook := self.outlook) is not self._shown:
            self._work_out(outlook)

    def draw_under(self, canvas: Surface, origin: Point, seconds: float) -> None:
        """Draw the lit walls, the routes and the flags, all of which lie under the racers."""
        self._light_walls(canvas, origin, self.outlook.maze)
        for color, points in self._lines:
            draw_line(canvas, origin, points, color)
        for tile in self._best_tiles():
            place(canvas, prop("flag-tile", int(seconds * 8)), _at(origin, tile))

    def draw_over(self, canvas: Surface, origin: Point, seconds: float) -> None:
        planner = self._planner
        for who, seat in enumerate(planner.seats):
            if seat.ready:
                continue
            outlook, (x, y) = planner.outlook(who), _at(origin, seat.cursor)
            if not outlook.refusal and seat.cursor not in seat.blocks:
                place(canvas, _faint(BLOCKS[who]), (x, y))
            place(canvas, prop("cursor-no" if outlook.refusal else CURSORS[who], int(seconds * 4)), (x, y))
            if self._previews and not outlook.refusal:
                self._draw_gains(canvas, outlook, (x, y))
            elif not self._previews and seat.blocks:
                self._draw_gains(canvas, planner.settled, _at(origin, seat.blocks[-1]))

    def _draw_gains(self, canvas: Surface, outlook: Prospect, over: Point) -> None:
        """Show how many steps the blocks add to the robot's walk. Each twin has a number in its own colour."""
        if not self._shows_route:
            return
        rivals = self._planner.course.rivals
        for number, (before, after) in enumerate(zip(rivals, outlook.rivals, strict=True)):
            gain = len(after.route) - len(before.route)
            color = robot_color(after.name) if len(rivals) > 1 else GOOD if gain > 0 else BAD if gain else DIM
            point = over[0] + (2 * number + 1 - len(rivals)) * 19, over[1] - TILE // 2 - 2
            write(canvas, f"{gain:+}" if gain else "0", point, color, anchor="midbottom", scale=2, outlined=True)

    def _work_out(self, outlook: Prospect) -> None:
        maze, engine, self._shown = outlook.maze, self._planner.course.engine, outlook
        self.deadline = deadline_of(self._planner.course, outlook)
        self._held = [
            (robot_color(rival.name), held_wall(maze, rival.route, HANDS[rival.walker], engine))
            for rival in outlook.rivals
            if isinstance(rival.walker, str) and rival.walker in HANDS
        ]
        self._lines = [
            (robot_color(rival.name), _lane(maze, rival.route[:_LONGEST_DRAWN], HANDS.get(rival.name, 1)))
            for rival in (outlook.rivals if self._shows_route else ())
        ]

    def _light_walls(self, canvas: Surface, origin: Point, maze: Maze) -> None:
        if not self._held:
            return
        seen = canvas.get_clip().move(-origin[0], -origin[1]).clip(0, 0, maze.cols * TILE, maze.rows * TILE)
        top, left = seen.top // TILE, seen.left // TILE
        window = slice(top, -(-seen.bottom // TILE)), slice(left, -(-seen.right // TILE))
        dark = maze.tiles[window] == WALL
        for color, held in self._held:
            lit, dark = dark & held[window], dark & ~held[window]
            _wash(canvas, (origin[0] + left * TILE, origin[1] + top * TILE), lit, _veil(color, 165))
        _wash(canvas, (origin[0] + left * TILE, origin[1] + top * TILE), dark, _veil(INK, 85))

    def _best_tiles(self) -> list[Position]:
        if not self._flags_best:
            return []
        course = self._planner.course
        standing = tuple(self._planner.seats[0].blocks[: course.blocks - 1])
        if standing not in self._flags:
            self._flags[standing] = [tile for tile, _ in options(course, standing)[:_FLAGGED]]
        return self._flags[standing]


def _wash(canvas: Surface, corner: Point, tiles: NDArray[np.bool_], veil: Surface) -> None:
    canvas.blits(
        [(veil, (corner[0] + col * TILE, corner[1] + row * TILE)) for row, col in np.argwhere(tiles).tolist()], False
    )


def _at(origin: Point, tile: Position) -> Point:
    x, y = center_of(tile)
    return origin[0] + x, origin[1] + y


def _lane(maze: Maze, route: bytes, hand: int) -> list[Point]:
    """The corners of a route's line, shifted towards the side on which the robot holds the wall."""

    def off(cell: int, *headings: int) -> Point:
        (x, y), deltas = center_of(maze.position(cell)), [DELTAS[heading & 3] for heading in headings]
        return x + _LANE * sum(right for _, right in deltas), y + _LANE * sum(down for down, _ in deltas)

    cells, steps = (
        maze.cells_along(route).tolist(),
        list(zip(route, hands_along(maze, route, hand).tolist(), strict=True)),
    )
    points = [off(cells[0], sum(steps[0]))] if route else []
    for cell, ((before, hand_before), (after, hand_after)) in zip(cells[1:], pairwise(steps), strict=False):
        side_before, side_after = before + hand_before, after + hand_after
        if (after - before) % 2:
            points.append(off(cell, side_before, side_after))
        elif after != before:
            points += off(cell, side_before, before), off(cell, side_after, before)
        elif hand_after != hand_before:
            points += off(cell, side_before), off(cell, side_after)
    return [*points, off(cells[-1], sum(steps[-1]))] if route else []


@cache
def _veil(color: Color, alpha: int) -> Surface:
    veil = Surface((TILE, TILE), pygame.SRCALPHA)
    veil.fill((*color, alpha))
    return veil


@cache
def _faint(name: str) -> Surface:
    picture = prop(name).copy()
    picture.set_alpha(170)
    return picture
