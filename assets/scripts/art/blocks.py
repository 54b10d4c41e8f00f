"""The players' blocks, and the markers and puffs that go with setting and lifting them."""

from assets.scripts.art.icons import INKS
from assets.scripts.art.pixels import (
    Picture,
    Stencil,
    Strips,
    blank,
    draw,
    edge,
    faded,
    fill,
    flat,
    inks,
    mirror,
    outlined,
    ramp,
    stamp,
    stamp_centred,
)
from assets.scripts.art.props import CUT, MIDDLE, puffs, ring
from game.ui.art.palette import PLAYER_COLORS
from game.ui.art.tileset import TILE

OWNERS = (
    INKS | inks("0123", ramp(f"7c2828 c04c24 {bytes(PLAYER_COLORS[0]).hex()} ffc078")),
    INKS | inks("0123", ramp(f"482c88 7c54c8 {bytes(PLAYER_COLORS[1]).hex()} f0dcff")),
)
"""Each player's inks, with 0 to 3 for the block's paint."""

_CRATE = """
    .######################.
    #WWl3333333333333333Wll#
    #Wlm2222222222222222lmm#
    #lm122222222222222221md#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #3222222222222222222221#
    #Wl222222222222222222lm#
    #Wll2222222222222222llm#
    #WWW3333333333333333WWl#
    #mmd1111111111111111mmd#
    #lmd1100110011001100lmd#
    #mmd1001100110011001mmd#
    #mmd0011001100110011mmd#
    #ddd0000000000000000ddd#
    ########################
    .######################.
"""
# The fox's face and the rabbit's, which differ with no colour to go by.
_EMBLEMS = (
    """
    WW........WW WWW......WWW WWWW....WWWW WWWWWWWWWWWW WWWWWWWWWWWW WW00WWWW00WW .WW0WWWW0WW. ..WWWWWWWW..
    ...WW00WW... .....WW.....
    """,
    """
    ...WW..WW... ...WW..WW... ...WW..WW... ...WW..WW... ...WWWWWW... ..WWWWWWWW.. ..W0WWWW0W.. ..W0WWWW0W..
    ..WWW00WWW.. ...WWWWWW...
    """,
)
_BRACKETS = (
    "22222222 22222222 22WWWWWW 22W..... 22W..... 22W..... 22W..... 22W.....",
    "....2222 ..222222 .222WWWW .22WW... 22WW.... 22W..... 22W..... 22W.....",
)
_CURSOR_SIZE = 30


def blocks() -> Strips:
    return {
        "block": [block(0)],
        "block2": [block(1)],
        "cursor": [_cursor(0, inset) for inset in (1, 0)],
        "cursor2": [_cursor(1, inset) for inset in (1, 0)],
        "cursor-no": [_cross()],
        "block-set": [_landing(step) for step in range(5)],
        "block-lift": [_lifting(step) for step in range(5)],
    }


def block(owner: int) -> Picture:
    shade = OWNERS[owner]
    emblem = outlined(draw(_EMBLEMS[owner], shade), shade["0"])
    return stamp(draw(_CRATE, shade), emblem, 5, 3)


def _cursor(owner: int, inset: int) -> Picture:
    corner = outlined(draw(_BRACKETS[owner], OWNERS[owner]))
    picture = stamp(blank(_CURSOR_SIZE, _CURSOR_SIZE), corner, inset, inset)
    picture |= mirror(picture)
    return picture | picture[::-1]


def _cross() -> Picture:
    across, down = abs(CUT.x + 0.5 - MIDDLE), abs(CUT.y + 0.5 - MIDDLE)
    cross = (abs(across - down) <= 2) & (across + down <= 13)
    picture = fill(flat(cross, INKS["R"]), edge(cross, 0, 1), INKS["r"])
    return outlined(outlined(picture, INKS["W"]))[2:-2, 2:-2]


def _landing(step: int) -> Picture:
    """Dust squeezed out from under the block's edges. The middle stays clear."""
    size = TILE + 16
    cut, reach, radius = Stencil(size, size), (12, 14, 16, 17, 18)[step], (2.6, 3.8, 3.3, 2.4, 1.3)[step]
    cloud = cut.x < 0
    for across, down, scale in ((1, 0.7, 1), (1, 0.2, 0.75), (1, -0.55, 0.6), (0.62, 0.95, 0.9), (0.2, 0.98, 0.65)):
        cloud |= cut.oval(size / 2 + across * reach, size / 2 + down * reach - step / 2, *[radius * scale] * 2)
    cloud |= cloud[:, ::-1]
    return faded(fill(flat(cloud, INKS["W"]), edge(cloud, 1, 1), INKS["m"]), 1 - 0.08 * step)


def _lifting(step: int) -> Picture:
    """A flash that stretches, leaps and breaks into sparks. Its tile is in the middle, with room above."""
    cut = Stencil(TILE, 2 * TILE)
    picture = blank(TILE, 2 * TILE)
    if step:
        cloud = puffs([(x, 19 + (y - MIDDLE) / 3) for x, y in ring(6, 5 + 1.4 * step)], 3.6 - 0.6 * step)
        stamp(picture, faded(fill(flat(cloud, INKS["W"]), edge(cloud, 1, 1), INKS["m"]), 0.85), 0, MIDDLE)
    if step < 3:
        flash = cut.box(*((1, 14, 22, 21, 3), (4, 6, 16, 23, 4), (8, 1, 8, 17, 4))[step])
        return stamp(picture, outlined(flat(flash, INKS["W"]), INKS["G"]), -1, -1)
    spark = draw("..G.. ..Y.. GYWYG ..Y.. ..G.." if step == 3 else ".G. GWG .G.", INKS)
    for x, y in ((MIDDLE, 7), (MIDDLE - 2 * step, 12), (MIDDLE + 2 * step, 12)):
        stamp_centred(picture, spark, x, y - step)
    return picture
