"""Tiles and routes in flat colours, made with a few array operations however many there are."""

from functools import cache
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.maze.grid import DELTAS, Tiles
from game.ui.art.palette import INK, PANEL, ROBOT_COLOR, TEXT, TWIN_COLOR
from game.ui.art.tileset import Tileset
from game.ui.draw.small_maps import flat_map, paletted
from game.ui.level_analysis import BEST_SHIFT, TWIN_SHIFT, RouteLinks

FAR_STRIDES: Final = 3, 7, 17
"""Tiles per pixel, when zoomed far out. Odd strides sample walls and passages alike."""

Links = dict[int, RouteLinks]
"""The routes, from `route_links`, by stride."""

_ROUTE_PALETTE = ((255, 0, 255), INK, TEXT, ROBOT_COLOR, TWIN_COLOR)
_LEAST_RIMMED_SIDE = 12


def tile_picture(tiles: Tiles, tileset: Tileset, side: int) -> Surface:
    """Draw tiles darker than the game's own maps do, so that a thin route shows over them in every world."""
    wall = pygame.Color(tileset.wall_color).lerp(PANEL, 0.45)
    return flat_map(tiles, INK, (wall.r, wall.g, wall.b), side)


def route_picture(links: RouteLinks, side: int) -> Surface:
    pixels = _route_patterns(side)[links].transpose(0, 2, 1, 3).reshape(len(links) * side, -1)
    picture = paletted(pixels, _ROUTE_PALETTE)
    picture.set_colorkey(0)
    return picture


def at_each_stride(links: RouteLinks) -> Links:
    return {1: links} | {stride: _merged(links, stride) for stride in FAR_STRIDES}


def _merged(links: RouteLinks, stride: int) -> RouteLinks:
    """Merge the links of each square of `stride` tiles into one, since sampling would miss parts of a route."""
    for axis in (0, 1):
        links = np.bitwise_or.reduceat(links, np.arange(0, links.shape[axis], stride), axis)
    return links


@cache
def _route_patterns(side: int) -> NDArray[np.uint8]:
    """For each value of a link, a tile's pixels as indexes of the palette. The three routes run side by side."""
    links = np.arange(1 << TWIN_SHIFT + 4)
    patterns = np.zeros((len(links), side, side), np.uint8)
    width, rim = (2, 1) if side >= _LEAST_RIMMED_SIDE else (max(1, side // 3), 0)
    best, apart = (side - width) // 2, width + 2 * rim
    twin, rival = max(0, best - apart), min(side - 1, best + apart)
    for shift, at, color in ((TWIN_SHIFT, twin, 4), (0, rival, 3), (BEST_SHIFT, best, 2)):
        for grown, ink in ((rim, 1), (0, color)):
            spans = {
                -1: slice(at + width + grown),
                0: slice(at - grown, at + width + grown),
                1: slice(at - grown, None),
            }
            for heading, (down, across) in enumerate(DELTAS):
                patterns[links >> heading + shift & 1 == 1, spans[down], spans[across]] = ink
    return patterns
