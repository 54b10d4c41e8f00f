"""What lies on the floor, and the effects that play over it."""

import math

import numpy as np

from assets.scripts.art.icons import INKS
from assets.scripts.art.pixels import (
    Mask,
    Picture,
    Stencil,
    Strips,
    blank,
    draw,
    edge,
    faded,
    fill,
    flat,
    grow,
    outlined,
    shaded,
    shrink,
    solid,
    stamp,
    stamp_centred,
)
from game.ui.art.palette import INK
from game.ui.art.tileset import TILE

CUT = Stencil(TILE, TILE)
MIDDLE = TILE // 2
HOVER = (0, 0, 1, 2, 2, 2, 1, 0)

GEM = """
    ..4444433...
    .4WW4433322.
    44W443333222
    44444W332221
    333333222111
    .3343322111.
    ..33432111..
    ...333211...
    ....3321....
    .....32.....
"""
_KEY = """
    ..YYYG..........
    .YGggGG.........
    YGg..YGg........
    YG....GYYYYYYYYG
    YG....GGGGGGGGGg
    GGG..YGg...Gg.Gg
    .gGYYGg....Gg.Gg
    ..gggg.....g...g
"""
_PADLOCK = """
    ...llll...
    ..lm##md..
    ..l#..#d..
    ..l#..#d..
    YYYYYYYYYG
    YGGGGGGGGg
    YGGG##GGGg
    YGGG##GGGg
    YGGGG#GGGg
    Gggggggggg
"""
_TRAIL = "CC...CC cCC.CCc .cCCCc. ..CCC.. .CCcCC. CCc.cCC cc...cc"
_STONES = (("..lll. .lmmmd lmmmdd .dddd.", 3, 12), (".ll. lmmd .dd.", 14, 5), ("llm. mmdd", 14, 16), ("lm md", 6, 5))
TWINKLES = ("W", ".W. WWW .W.", "..W.. ..W.. WWWWW ..W.. ..W..")


def props() -> Strips:
    return {
        "gem": _pickup(GEM),
        "key": _pickup(_KEY),
        "exit": [_exit(step) for step in range(8)],
        "exit-shut": [_shut_exit()],
        "start": [_start()],
        "trail": [stamp_centred(_tile(), outlined(draw(_TRAIL, INKS), (*INK, 170)), MIDDLE, MIDDLE)],
        "rubble": [_rubble()],
        "dust": [_dust(step) for step in range(5)],
        "pop": [_burst(step, 8, "W43") for step in range(5)],
        "bump": [_burst(step, 5, "WYG") for step in range(4)],
        "blast": [_blast(step) for step in range(6)],
    }


def _tile() -> Picture:
    return blank(TILE, TILE)


def _pickup(pixel_map: str) -> list[Picture]:
    """It hovers over its shadow while a glint crosses it."""
    frames = []
    for step, lift in enumerate(HOVER):
        item = draw(pixel_map, INKS)
        cut = Stencil(item.shape[1], item.shape[0])
        fill(item, solid(item) & (abs(cut.x + cut.y - 5 * step) < 1.5), INKS["W"])
        frame = flat(CUT.oval(MIDDLE, 19, 6 - lift / 2, 2), (*INK, 90))
        stamp_centred(frame, outlined(item), MIDDLE, MIDDLE - lift)
        if step in (3, 4, 5):
            stamp_centred(frame, draw(TWINKLES[2 - abs(step - 4)], INKS), 17, 5)
        frames.append(frame)
    return frames


def _finish_pad(step: int) -> Picture:
    """A round pad whose rings of light run inwards."""
    rim, *rings = (INKS[letter] for letter in "rRYR")
    disc = CUT.oval(MIDDLE, 14, 11, 9)
    picture = fill(flat(grow(disc), INK), disc, rim)
    distance = np.hypot(CUT.x + 0.5 - MIDDLE, (CUT.y + 0.5 - 13.6) * 11 / 9)
    for number, paint in enumerate(rings):
        fill(picture, shrink(disc) & ((distance + step * 0.75).astype(int) // 2 % len(rings) == number), paint)
    return picture


def _flag(step: int) -> Picture:
    wave = np.rint(np.sin((CUT.x - 6) * 0.4 - step * math.tau / 8) * np.minimum((CUT.x - 5) / 8, 1)).astype(int)
    across, down = CUT.x - 7, CUT.y - 2 - wave
    cloth = (across >= 0) & (across < 15) & (down >= 0) & (down < 9)
    picture = fill(flat(cloth, INKS["W"]), cloth & ((across // 3 + down // 3) % 2 == 1), INKS["p"])
    stamp(picture, draw("YG Gg " + "Wl " * 14 + "lm", INKS), 5, 1)
    return outlined(picture)[1:-1, 1:-1]


def _exit(step: int) -> Picture:
    """The chequered flag, flying over a pool of light."""
    glow = flat(CUT.box(0, 1, TILE, TILE - 1, 7), (*INKS["G"], (70, 100, 130, 160, 160, 130, 100, 70)[step]))
    picture = stamp(stamp(glow, _finish_pad(step), 0, 0), _flag(step), 0, 0)
    return stamp_centred(picture, draw(TWINKLES[1 < step < 6], INKS), 1, 18 - 2 * step)


def _shut_exit() -> Picture:
    picture = _finish_pad(0)
    for x in (1, 7, 13, 19):
        stamp(picture, outlined(draw("lm " * 16, INKS)), x, 6)
    lintel = CUT.box(1, 1, 22, 6)
    fill(fill(picture, grow(lintel), INK), lintel, INKS["W"])
    fill(picture, lintel & ((CUT.x // 3 + (CUT.y - 1) // 3) % 2 == 0), INKS["p"])
    return stamp_centred(picture, outlined(draw(_PADLOCK, INKS)), MIDDLE, 16)


def _start() -> Picture:
    """Painted on the floor, and quiet: it must never be taken for the goal."""
    disc = CUT.oval(MIDDLE, MIDDLE + 1, 10, 9)
    picture = fill(flat(grow(disc), (*INK, 110)), disc, INKS["B"])
    fill(picture, disc & ~shrink(disc), INKS["l"])
    letter = draw("..WWWW. .WW..WW .WW.... ..WW... ...WW.. ....WW. WW..WW. .WWWW..", INKS)
    return stamp_centred(picture, letter, MIDDLE, MIDDLE + 1)


def _rubble() -> Picture:
    picture = _tile()
    for stone, x, y in _STONES:
        stamp(picture, outlined(draw(stone, INKS), (*INK, 150)), x, y)
    return picture


def ring(count: int, radius: float) -> list[tuple[float, float]]:
    turns = [math.tau * number / count for number in range(count)]
    return [(MIDDLE + radius * math.sin(turn), MIDDLE - radius * math.cos(turn)) for turn in turns]


def puffs(centres: list[tuple[float, float]], radius: float) -> Mask:
    cloud: Mask = CUT.x < 0
    for x, y in centres:
        cloud |= CUT.oval(x, y, radius, radius)
    return cloud


def _dust(step: int) -> Picture:
    spread, radius = 2 + step * 1.4, (2, 3, 2.7, 2, 1.2)[step]
    cloud = puffs([(MIDDLE - spread, 17 - step / 2), (MIDDLE + spread, 18 - step / 2), (MIDDLE, 16 - step)], radius)
    return faded(fill(flat(cloud, INKS["W"]), edge(cloud, 1, 1), INKS["l"]), 0.9 - 0.1 * step)


def _burst(step: int, rays: int, letters: str) -> Picture:
    """A flash that breaks into stars."""
    core, bright, dim = (INKS[letter] for letter in letters)
    picture = _tile()
    if step < 2:
        tips, notches = ring(rays * 2, 6 + 4 * step), ring(rays * 2, 3 + step)
        star = CUT.polygon(*[(notches if number % 2 else tips)[number] for number in range(rays * 2)])
        return fill(fill(picture, grow(star), dim), star, core)
    for x, y in ring(rays, 5 + step * 1.4):
        spark = draw((".d. dcd .d.", ".b. bdb .b.", "d")[step - 2], {"c": core, "b": bright, "d": dim})
        stamp_centred(picture, spark, round(x), round(y))
    return picture


def _blast(step: int) -> Picture:
    letters = ("GYWW", "ROGW", "rROG", "dmOG", "ddml", "ddmm")[step]
    cloud = puffs(ring(7, (2, 5, 7, 8, 9, 10)[step]), (4, 5, 4.6, 3.6, 2.6, 1.5)[step])
    picture = shaded(cloud, [INKS[letter] for letter in letters], 1)
    return fill(picture, CUT.oval(MIDDLE, MIDDLE, 5, 5) & (step < 3), INKS["Y" if step else "W"])
