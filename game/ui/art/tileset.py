"""The four worlds' floors, walls and scenery."""

from functools import cache, cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from game.maze.grid import Tiles
from game.maze.tiles import FLOOR, MUD, WALL
from game.ui.art.palette import Color
from game.ui.art.sprite_sheets import converted, load_image, strip

TILE: Final = 24
VARIANTS: Final = 16
"""A tile's position picks one of this many looks; a shorter strip repeats."""

# Tiles can be composed in tens of thousands of ways, but the common ones are soon needed again.
_PICTURES_KEPT: Final = 400

NEIGHBOURS: Final = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Row and column steps, clockwise from east. Bit n of a mask stands for neighbour n."""

SHADOW_CASTERS: Final = 0b0111_0000
"""Light comes from the top left, so only walls to the west, north-west and north shade a floor."""


def outline_of(mask: int) -> int:
    """Reduce a mask to one of 47 outlines: a diagonal neighbour counts only if both neighbours beside it do."""
    sides = mask & 0b0101_0101
    return sides | (mask & (sides << 1) & (sides >> 1 | sides << 7))


_SHAPES: Final = np.array([outline_of(mask) for mask in range(256)], np.uint8)


class Tileset:
    def __init__(self, theme: str, high_contrast: bool) -> None:
        self._theme = theme
        self._sheet = f"tiles-{theme}-contrast" if high_contrast else f"tiles-{theme}"
        self._composed: dict[tuple[int, ...], Surface] = {}

    @cached_property
    def backdrop(self) -> Surface:
        return converted(load_image(f"backdrop-{self._theme}"))

    @cached_property
    def fog(self) -> Surface:
        return converted(strip(self._sheet, "fog")[0])

    @cached_property
    def wall_color(self) -> Color:
        return self._swatch("wall-color")

    @cached_property
    def floor_color(self) -> Color:
        return self._swatch("floor-color")

    @cached_property
    def accent(self) -> Color:
        return self._swatch("accent")

    def paint(self, surface: Surface, tiles: Tiles, top: int, left: int, rows: int, cols: int) -> None:
        """Paint a window of the grid at the surface's top left. What lies off the grid is painted as floor."""
        rimmed = _window(tiles, top - 1, left - 1, rows + 2, cols + 2)
        kinds = rimmed[1:-1, 1:-1]
        walls = _neighbour_masks(rimmed == WALL)
        alike = np.where(kinds == WALL, walls, 0)
        if (mud := rimmed == MUD).any():
            alike = np.where(kinds == MUD, _neighbour_masks(mud), alike)
        layers = kinds, _SHAPES[alike], walls & SHADOW_CASTERS, _variants(top, left, rows, cols)
        looks = zip(*(layer.ravel().tolist() for layer in layers), strict=True)
        pictures = [self._composed.get(look) or self._compose(look) for look in looks]
        corners = [(x, y) for y in range(0, rows * TILE, TILE) for x in range(0, cols * TILE, TILE)]
        surface.blits(list(zip(pictures, corners, strict=True)), False)

    def _compose(self, look: tuple[int, ...]) -> Surface:
        kind, outline, casters, variant = look
        picture = converted(self._layer("floor", variant))
        if kind == MUD:
            picture.blit(self._layer(f"mud-{outline}", variant), (0, 0))
        if kind == WALL:
            picture.blit(self._layer(f"wall-{outline}", variant), (0, 0))
            picture.blit(self._layer("ornament", variant), (0, 0))
        else:
            picture.blit(self._layer(f"shadow-{casters}", variant), (0, 0))
        if len(self._composed) >= _PICTURES_KEPT:
            del self._composed[next(iter(self._composed))]
        self._composed[look] = picture
        return picture

    def _layer(self, name: str, variant: int) -> Surface:
        frames = strip(self._sheet, name)
        return frames[variant % len(frames)]

    def _swatch(self, name: str) -> Color:
        color = strip(self._sheet, name)[0].get_at((0, 0))
        return color.r, color.g, color.b


def tileset(theme: str, high_contrast: bool = False) -> Tileset:
    return _shared_tileset(theme, high_contrast)


_shared_tileset = cache(Tileset)


def _window(tiles: Tiles, top: int, left: int, rows: int, cols: int) -> Tiles:
    window = np.full((rows, cols), FLOOR, np.uint8)
    inside = tiles[max(top, 0) : max(top + rows, 0), max(left, 0) : max(left + cols, 0)]
    window[max(-top, 0) :, max(-left, 0) :][: inside.shape[0], : inside.shape[1]] = inside
    return window


def _neighbour_masks(rimmed: NDArray[np.bool_]) -> Tiles:
    rows, cols = rimmed.shape
    shifted = [rimmed[1 + down : rows - 1 + down, 1 + right : cols - 1 + right] for down, right in NEIGHBOURS]
    masks: Tiles = np.packbits(np.array(shifted), axis=0, bitorder="little")[0]
    return masks


def _variants(top: int, left: int, rows: int, cols: int) -> NDArray[np.int64]:
    """A hash of each position, so that a tile looks the same whichever window it is painted in."""
    down, across = np.arange(top, top + rows, dtype=np.int64), np.arange(left, left + cols, dtype=np.int64)
    mixed = (down[:, None] * 0x3779B1 + across * 0x5EBCA7) & 0xFFFFFF
    return ((mixed ^ mixed >> 11) * 0x2C1B3C6D >> 20) % VARIANTS
