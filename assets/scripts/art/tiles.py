"""Cuts a world's surfaces into every shape of wall, mud and shadow."""

import numpy as np

from assets.scripts.art.pixels import (
    Mask,
    Picture,
    Stencil,
    Strips,
    blank,
    draw,
    edge,
    fill,
    flat,
    grow,
    inks,
    mix,
    ramp,
    shift,
    shrink,
    stamp,
    stamp_centred,
)
from assets.scripts.art.worlds import World
from game.ui.art.autotile import NEIGHBOURS, SHADOW_CASTERS, shape
from game.ui.art.palette import INK
from game.ui.art.tileset import TILE, VARIANTS

FACE_HEIGHT = 8
SHADOW_LENGTH = 4
SHADOW = (28, 16, 56, 84)
# Shapes are cut from the middle of a block of nine tiles, so that they meet their neighbours exactly.
BLOCK = Stencil(3 * TILE, 3 * TILE)
MIDDLE = np.s_[TILE : 2 * TILE, TILE : 2 * TILE]


def tiles(world: World) -> Strips:
    shapes = sorted({shape(mask) for mask in range(256)})
    casters = sorted({mask & SHADOW_CASTERS for mask in range(256)})
    swatches = {"wall-color": "4", "floor-color": "y", "accent": "a"}
    return {
        "floor": [_floor(world, variant) for variant in range(VARIANTS)],
        "fog": [_fog(world)],
        **{f"wall-{mask}": [_wall(world, mask)] for mask in shapes},
        "ornament": [_ornament(world, variant) for variant in range(VARIANTS)],
        **{f"mud-{mask}": [_mud(world, mask)] for mask in shapes},
        **{f"shadow-{mask}": [_shadow(mask)] for mask in casters},
        **{name: [draw(letter, world.inks)] for name, letter in swatches.items()},
    }


def _block(mask: int, middle: bool = True) -> Mask:
    cells = np.full((3, 3), middle)
    for bit, (down, right) in enumerate(NEIGHBOURS):
        cells[1 + down, 1 + right] = mask >> bit & 1
    return cells.repeat(TILE, 0).repeat(TILE, 1)


def _repeated(pixel_map: str, world: World) -> Picture:
    picture = draw(pixel_map, world.inks)
    return np.tile(picture, (3 * TILE // picture.shape[0], 3 * TILE // picture.shape[1], 1))


def _rounded(mask: Mask, steps: int) -> Mask:
    return grow(shrink(mask, steps), steps)


def _wall(world: World, mask: int) -> Picture:
    shade = world.inks
    body = _rounded(_block(mask), world.rounding)
    if world.ragged:
        body &= ~((edge(body, 1, 0) | edge(body, -1, 0)) & (BLOCK.y % 12 // 2 == 3))
        body &= ~((edge(body, 0, 1) | edge(body, 0, -1)) & (BLOCK.x % 8 // 2 == 3) & (BLOCK.x % TILE < 20))
    inner = shrink(body)
    top = inner & _rounded(shift(_block(mask), 0, -FACE_HEIGHT) & _block(mask), world.rounding)
    picture = flat(body, shade["0"])
    picture[inner] = _repeated(world.face, world)[inner]
    picture[top] = _repeated(world.top, world)[top]
    fill(picture, edge(top, 1, 0) | edge(top, 0, 1), shade["3"])
    fill(picture, edge(top, 0, -1) | edge(top, -1, 0), shade["5"])
    return picture[MIDDLE]


def _ornament(world: World, variant: int) -> Picture:
    picture = blank(TILE, TILE)
    if variant < len(world.ornaments):
        stamp_centred(picture, draw(world.ornaments[variant], world.inks), TILE // 2, (TILE - FACE_HEIGHT) // 2)
    return picture


def _floor(world: World, variant: int) -> Picture:
    picture = stamp(blank(TILE, TILE, world.inks["y"]), draw(world.bevel, world.inks), 0, 0)
    stone = Stencil(TILE, TILE).box(0, 0, TILE - 1, TILE - 1, radius=2)
    fill(picture, ~stone, world.inks["x"])
    if variant < len(world.litter):
        stamp(picture, draw(world.litter[variant], world.inks), 5 + variant * 5 % 8, 6 + variant * 7 % 9)
    return picture


def _mud(world: World, mask: int) -> Picture:
    shade = inks("0123", ramp(world.mud_codes))
    pool = shrink(_block(mask), 1)
    pool &= ~(edge(pool, 0, 1) | edge(pool, 0, -1)) | (BLOCK.x % 12 < 7)
    pool &= ~(edge(pool, 1, 0) | edge(pool, -1, 0)) | (BLOCK.y % 12 > 4)
    pool = _rounded(pool, 4)
    picture = flat(pool, shade["2"])
    fill(picture, edge(pool, 0, -3) | edge(pool, -2, 0), shade["1"])
    fill(picture, pool & ~shrink(pool), shade["0"])
    middle = picture[MIDDLE]
    stamp(middle, draw(".33. 3221 3221 .11.", shade), 14, 7)
    stamp(middle, draw(".333... 1...111", shade), 5, 8)
    stamp(middle, draw("..3333... 11....111", shade), 9, 16)
    return stamp(middle, draw("3. 11", shade), 6, 13)


def _shadow(mask: int) -> Picture:
    walls = _block(mask, middle=False)
    cast = np.any([shift(walls, step, step) for step in range(1, SHADOW_LENGTH + 1)], axis=0)
    return flat(cast, SHADOW)[MIDDLE]


def _fog(world: World) -> Picture:
    dark = mix(INK, world.inks["0"], 0.3)
    wisp = draw("...###..... .##...#.... #......####", {"#": mix(dark, world.inks["2"], 0.13)})
    return stamp(stamp(blank(TILE, TILE, dark), wisp, 1, 4), wisp, 12, 16)
