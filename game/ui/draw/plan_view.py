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
from game.maze.walkers.held_wall import hands_along, held_wall, outer_walls
from game.maze.walkers.kinds import HANDS
from game.modes.arcade.scoring import island_multiple
from game.modes.arcade.traps import islands_on_offer
from game.race.plan.block_cursor import BlockCursors
from game.race.plan.where_blocks_may_stand import Prospect, deadline_of
from game.ui.art.font import render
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
_ISLAND_SAND: Final = 236, 184, 96


class PlanView:
    def __init__(
        self, cursors: BlockCursors, *, shows_route: bool = True, previews: bool = True, marks_islands: bool = False
    ) -> None:
        self._cursors, self._shows_route, self._previews = cursors, shows_route, previews
        self._shown: Prospect | None = None
        course = cursors.course
        self.deadline = course.deadline
        """The deadline with the blocks that are shown, including the one previewed at the cursor."""
        self._held: list[tuple[Color, NDArray[np.bool_]]] = []
        self._lines: list[tuple[Color, list[Point]]] = []
        self._islands = ~outer_walls(course.maze, course.engine)
        self._paying = islands_on_offer(course) if marks_islands else []

    @property
    def outlook(self) -> Prospect:
        outlook = self._cursors.outlook(self._cursors.latest)
        return self._cursors.settled if outlook.refusal or not self._previews else outlook

    @property
    def focus(self) -> Point:
        """The point for the camera to follow. It ignores the mouse, or scrolling would move the tile pointed at."""
        return center_of(self._cursors.looked_at)

    def update(self) -> None:
        if (outlook := self.outlook) is not self._shown:
            self._work_out(outlook)

    def draw_under(self, canvas: Surface, origin: Point, seconds: float) -> None:
        """Draw the lit walls, what the tight islands pay, and the routes, all of which lie under the racers."""
        self._light_walls(canvas, origin, self.outlook.maze)
        for color, points in self._lines:
            draw_line(canvas, origin, points, color)
        for island, _ in self._paying:
            x, y = (
                corner + round((place + 0.5) * TILE) for corner, place in zip(origin, island.middle[::-1], strict=True)
            )
            multiple = island_multiple(island.lap, self._cursors.course.perks)
            write(canvas, f"×{multiple}", (x, y), anchor="center", scale=2, outlined=True)

    def draw_over(self, canvas: Surface, origin: Point, seconds: float) -> None:
        cursors = self._cursors
        for who, player in enumerate(cursors.players):
            if player.ready:
                continue
            outlook, (x, y) = cursors.outlook(who), _at(origin, player.cursor)
            if not outlook.refusal and player.cursor not in player.blocks:
                place(canvas, _faint(BLOCKS[who]), (x, y))
            place(canvas, prop("cursor-no" if outlook.refusal else CURSORS[who], int(seconds * 4)), (x, y))
            if self._previews and not outlook.refusal:
                self._draw_gains(canvas, outlook, (x, y))
            elif not self._previews and player.blocks:
                self._draw_gains(canvas, cursors.settled, _at(origin, player.blocks[-1]))

    def _draw_gains(self, canvas: Surface, outlook: Prospect, over: Point) -> None:
        """Show how many steps the blocks add to the robot's walk. Each twin has a number in its own colour."""
        if not self._shows_route:
            return
        rivals = self._cursors.course.rivals
        for number, (before, after) in enumerate(zip(rivals, outlook.rivals, strict=True)):
            gain = len(after.route) - len(before.route)
            color = robot_color(after.name) if len(rivals) > 1 else GOOD if gain > 0 else BAD if gain else DIM
            # It is on the block itself, so that it hides none of the walls that the player is reading.
            label = render(f"{gain:+}" if gain else "0", color)
            area = label.get_rect(center=(over[0], over[1] + (2 * number + 1 - len(rivals)) * 6))
            pygame.draw.rect(canvas, INK, area.inflate(4, 0), border_radius=3)
            place(canvas, label, area.center)

    def _work_out(self, outlook: Prospect) -> None:
        maze, engine, self._shown = outlook.maze, self._cursors.course.engine, outlook
        self.deadline = deadline_of(self._cursors.course, outlook)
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
        corner, islands = (origin[0] + left * TILE, origin[1] + top * TILE), self._islands[window]
        _wash(canvas, corner, dark & islands, _veil(_ISLAND_SAND, 170))
        _wash(canvas, corner, dark & ~islands, _veil(INK, 110))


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
