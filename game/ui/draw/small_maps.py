"""A maze seen small: thumbnails, the minimap, and routes drawn over it."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from pygame import Rect, Surface

from game.maze.grid import Maze, Position, Tiles
from game.maze.tiles import (
    FLOOR,
    TILE_KINDS,
    UNSEEN,
    WALL,
)
from game.ui.art.palette import BAD, INK, ROBOT_COLOR, TEXT, Color
from game.ui.art.tileset import TILE, Tileset
from game.ui.draw.board import Board
from game.ui.layout import Point

_SMALLEST_REAL_TILE = 9
_MINIMAP_SIZE = 84, 64
_MINIMAP_SCALES = 2, 3


class Overview:
    """A whole maze within `size` pixels: with its real tiles while they are legible, and then in flat colours."""

    def __init__(self, maze: Maze, tileset: Tileset, size: Point, *, hidden: bool = False) -> None:
        """A `hidden` maze, such as a foggy level's, shows only its outline, start and exit."""
        self._maze = maze
        room = min(size[0] / maze.cols, size[1] / maze.rows, TILE)
        # An odd stride samples walls and passages alike; an even one would see only a lattice's posts.
        skip = ceil(1 / room) | 1
        self.scale: float = int(room) if skip == 1 else 1 / skip
        if self.scale >= _SMALLEST_REAL_TILE and not hidden:
            board = Board(maze, tileset)
            self.picture = Surface(board.area.size)
            board.draw(self.picture, (0, 0), 0)
            self.picture = pygame.transform.smoothscale(self.picture, (maze.cols * self.scale, maze.rows * self.scale))
            return
        tiles = maze.tiles[::skip, ::skip].copy()
        if hidden:
            tiles[1:-1, 1:-1] = UNSEEN
        self.picture = flat_map(tiles, tileset.floor_color, tileset.wall_color, ceil(self.scale))
        for position, color in zip((maze.start, *maze.exits[:1]), (ROBOT_COLOR, BAD), strict=False):
            dot = Rect(0, 0, *[max(3, int(self.scale))] * 2)
            dot.topleft = int(position[1] * self.scale), int(position[0] * self.scale)
            self.picture.fill(color, dot.clamp(self.picture.get_rect()))

    def draw_route(self, cells: ArrayLike, color: Color, *, width: int, nudge: int = 0) -> None:
        """`nudge` shifts the line so that routes lie side by side. It and `width` are in pixels at full size."""
        rows, cols = np.divmod(np.asarray(cells), self._maze.stride)
        shrink = self.scale / TILE
        points = (np.stack((cols, rows), axis=1) - 0.5) * self.scale + round(nudge * shrink)
        if self.scale < 2:
            pygame.surfarray.pixels3d(self.picture)[tuple(points.astype(np.int32).T)] = color
            return
        thickness = max(1, round(width * shrink))
        # A walker may tread the same step thousands of times.
        steps = np.unique(np.hstack((points[:-1], points[1:])), axis=0).tolist()
        joint = Rect(-(thickness // 2), -(thickness // 2), thickness, thickness)
        strokes = [joint.move(step[:2]).union(joint.move(step[2:])) for step in steps]
        for stroke in strokes if thickness > 1 else ():
            self.picture.fill(INK, stroke.inflate(2, 2))
        for stroke in strokes:
            self.picture.fill(color, stroke)


class Minimap:
    """The whole of a maze that fits, or else the part around the player, with far things pinned to its edge."""

    def __init__(self, board: Board, seen: NDArray[np.bool_] | None) -> None:
        self._board, self._seen = board, seen
        (rows, cols), (width, height) = board.tiles.shape, _MINIMAP_SIZE
        self._scale = max(_MINIMAP_SCALES[0], min(width // cols, height // rows, _MINIMAP_SCALES[1]))
        self._whole = Rect(0, 0, cols, rows)
        self._window = Rect(0, 0, min(cols, width // self._scale), min(rows, height // self._scale))
        self._drawn_at: Position | None = None

    def draw(self, canvas: Surface, room: Rect, corner: str, dots: list[tuple[Point, Color]]) -> None:
        """Draw the map in a corner of `room`, such as "topleft".

        `dots` are in the maze's pixels, and the map follows the last of them.
        """
        here = dots[-1][0][0] // TILE, dots[-1][0][1] // TILE
        if here != self._drawn_at:
            self._drawn_at = self._window.center = here
            self._window.clamp_ip(self._whole)
            part = slice(self._window.top, self._window.bottom), slice(self._window.left, self._window.right)
            tiles = self._board.tiles[part]
            known = tiles if self._seen is None else np.where(self._seen[part], tiles, UNSEEN).astype(np.uint8)
            tileset = self._board.tileset
            self._picture = flat_map(known, tileset.floor_color, tileset.wall_color, self._scale)
        area = self._picture.get_rect(**{corner: getattr(room, corner)})
        canvas.fill(INK, area.inflate(6, 6))
        pygame.draw.rect(canvas, TEXT, area.inflate(4, 4), 1)
        canvas.blit(self._picture, area)
        for (x, y), color in dots:
            dot = Rect(0, 0, 4, 4)
            dot.centerx = area.x + x * self._scale // TILE - self._window.x * self._scale
            dot.centery = area.y + y * self._scale // TILE - self._window.y * self._scale
            dot.clamp_ip(area)
            canvas.fill(INK, dot.inflate(2, 2))
            canvas.fill(color, dot)


def flat_map(tiles: Tiles, floor: Color, wall: Color, scale: int) -> Surface:
    """Each tile as a square of its kind's colour, `scale` pixels across."""
    colors = [kind.map_color for kind in TILE_KINDS]
    colors[FLOOR], colors[WALL] = floor, wall
    return pygame.transform.scale_by(paletted(tiles, colors).convert(), scale)


def paletted(pixels: NDArray[np.uint8], palette: Sequence[Color]) -> Surface:
    picture = pygame.image.frombuffer(pixels.tobytes(), pixels.shape[::-1], "P")
    picture.set_palette(palette)
    return picture
