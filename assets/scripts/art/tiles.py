"""Cuts a world's surfaces into every shape of wall, mud and shadow."""

from functools import cache
from itertools import product

import numpy as np

from assets.scripts.art.pixels import (
    Inks,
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
from game.ui.art.palette import INK
from game.ui.art.tileset import NEIGHBOURS, SHADOW_CASTERS, TILE, VARIANTS, outline_of

FACE_HEIGHT = 8
SHADOW_LENGTH = 4
SHADOW = (28, 16, 56, 84)
TUFTS = ((1, 0), (17, 0), (9, 1), (13, 5), (21, 6), (4, 7), (17, 11), (0, 12), (9, 12), (13, 17), (4, 18), (20, 18))
PIPE = "45432"
"""Its shades, from the lit side across."""
RIPPLES = """
    .....333......
    ...11...111...
    ..............
    ..........33..
    33.......3221.
    1.11......11..
    ..............
    .....3333.....
    ...11....11...
"""
BILLOW = """
    .......#####..........
    .....##+++++##........
    ....#+++++++++#.###...
    ..###+++...++++#+++#..
    .#++++.......++++.++#.
    #++.................+#
"""
# Shapes are cut from the middle of a block of nine tiles, so that they meet their neighbours exactly.
BLOCK = Stencil(3 * TILE, 3 * TILE)
MIDDLE = np.s_[TILE : 2 * TILE, TILE : 2 * TILE]


def tiles(world: World) -> Strips:
    shapes = sorted({outline_of(mask) for mask in range(256)})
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


@cache
def _top(world: World) -> Picture:
    picture, tuft = _repeated(world.top, world), draw(world.tuft, world.inks)
    for down, (x, y), across in product(range(3), TUFTS, range(3)):
        stamp(picture, tuft, across * TILE + x, down * TILE + y)
    return picture


def _rounded(mask: Mask, steps: int) -> Mask:
    return grow(shrink(mask, steps), steps)


def _wall(world: World, mask: int) -> Picture:
    shade = world.inks
    body = _rounded(_block(mask), world.rounding)
    corners = [edge(_block(mask), right, down) for right, down in product((1, -1), repeat=2)]
    inner = shrink(body) & ~np.any(corners, axis=0)
    if world.ragged:
        inner &= ~((edge(inner, 1, 0) | edge(inner, -1, 0)) & (BLOCK.y % 12 // 2 == 3))
        inner &= ~((edge(inner, 0, 1) | edge(inner, 0, -1)) & (BLOCK.x % 8 // 2 == 3) & (BLOCK.x % TILE < 20))
    top = inner & _rounded(shift(_block(mask), 0, -FACE_HEIGHT) & _block(mask), world.rounding)
    # The floor behind a rounded corner is always in shade.
    picture = fill(flat(_block(mask), SHADOW), body, shade["0"])
    picture[inner] = _repeated(world.face, world)[inner]
    picture[top] = _top(world)[top]
    fill(picture, edge(top, 1, 0) | edge(top, 0, 1), shade["3"])
    fill(picture, edge(top, 0, -1) | edge(top, -1, 0), shade["5"])
    if world.piped:
        _lay_pipe(picture, top, shade)
    return picture[MIDDLE]


def _lay_pipe(picture: Picture, top: Mask, shade: Inks) -> None:
    """Round the rim of `top`, with a joint on each straight."""
    joints = (BLOCK.x % TILE == 12) | (BLOCK.y % TILE == 8)
    for depth, (near, far) in enumerate(zip(PIPE + "1", PIPE[::-1] + "1", strict=True)):
        within = shrink(top, depth)
        for letter, sides in ((far, ((1, 0), (0, 1))), (near, ((-1, 0), (0, -1)))):
            line = np.any([edge(within, *side) for side in sides], axis=0)
            fill(fill(picture, line, shade[letter]), line & joints, shade["1"])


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
    """A sunken puddle with a wandering bank, so that nobody takes it for a wall."""
    shade = inks("0123", ramp(world.mud_codes))
    turn = 2 * np.pi / TILE
    bank = 1.6 + np.sin((BLOCK.x + BLOCK.y) * turn + 2) * 0.9 + np.sin((BLOCK.x - 2 * BLOCK.y) * turn) * 0.6
    area = _rounded(_block(mask), 7)
    depth = np.sum([shrink(area, steps) for steps in range(5)], axis=0)
    pool = _rounded(depth > bank, 2)
    picture = fill(flat(shift(pool, 0, 1), world.inks["z"]), pool, shade["2"])
    fill(picture, pool & ~shrink(pool) | edge(pool, 0, -3), shade["1"])
    fill(picture, edge(pool, 0, -1), shade["0"])
    return stamp(picture[MIDDLE], draw(RIPPLES, shade), 5, 7)


def _shadow(mask: int) -> Picture:
    walls = _block(mask, middle=False)
    cast = np.any([shift(walls, step, step) for step in range(1, SHADOW_LENGTH + 1)], axis=0)
    return flat(cast, SHADOW)[MIDDLE]


def _fog(world: World) -> Picture:
    """Banks of cloud, so that the unseen is never taken for a dark floor."""
    dark = mix(INK, world.inks["0"], 0.3)
    billow = draw(BILLOW, {"#": mix(dark, world.inks["3"], 0.17), "+": mix(dark, world.inks["3"], 0.08)})
    picture = blank(TILE, TILE, dark)
    for x, y in ((0, 2), (12, 14), (-12, 14)):
        stamp(picture, billow, x, y)
    return picture
