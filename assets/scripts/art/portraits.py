"""Busts for the side panels."""

import numpy as np

from assets.scripts.art.emotes import QUESTION_MARK, star
from assets.scripts.art.pixels import (
    Inks,
    Mask,
    Picture,
    Stencil,
    blank,
    draw,
    edge,
    enlarged,
    fill,
    mirror,
    outlined,
    shaded,
    shift,
    solid,
    stamp,
    stamp_centred,
)
from assets.scripts.art.robots import ROBOTS
from assets.scripts.art.species import FOX, MOLE, RABBIT, RACCOON, TORTOISE, Animal
from game.maze.grid import SOUTH
from game.ui.art.palette import GOLD
from game.ui.art.sprites import hand_offset

SIZE = 48
CUT = Stencil(SIZE, SIZE)

# The eye on the left of the picture.
_EYES = {
    "calm": "..###. .#WW## .#WW## .##### .###t# .##tt# ..###.",
    "happy": "...... ...... ..###. .##### ##...# #..... ......",
    "sad": "....00 ..00.. 0..... .####. .#W### .##### tt###. tt.... .t....",
}
_MOUTHS = {
    "calm": "#...##...# .###..###.",
    "happy": "########## .#rrrrrr#. .#rrpprr#. ..#pppp#.. ...####...",
    "sad": "....##.... ...####... ..#....#..",
}
_SCREENS = {
    "calm": "..eee. .eWeee .eeeee .eeeee .eeeee ..eee. ...... ...... ......ee .......eee",
    "happy": "...... ..eee. .eeeee ee...ee e.....e ...... ...... ....eeeeee .....eeeee .......eee",
    "sad": "...... .R...R ..R.R. ...R.. ..R.R. .R...R ...... ...... .......RRR ......R...",
}
# The two halves of these faces differ.
_LOPSIDED_SCREENS = {
    "puzzled": """
        .............eeee...
        ............e....e..
        .eeeeee.............
        .............eeee...
        ..eeee......eWeeee..
        ..eeee......ee..ee..
        ............ee..ee..
        .............eeee...
        ....................
        ......eeee..........
        .....e....ee........
    """,
    "dizzy": """
        .eeeeee......eeeee..
        e......e....e.....e.
        e..eee..e..e..eee..e
        e.e...e.e..e.e...e.e
        e.e.e.e.e..e.e.e.e.e
        e.e..e..e..e..e..e.e
        e..e...e....e...e..e
        ....eee......eee....
        ....................
        ......ee..ee..e.....
        .....e..ee..ee......
    """,
}
_GLOVE = """
    ....YG.YG.....
    .YG.YG.YG.....
    .YGgYGgYG.....
    .YGgYGgYG.....
    .YGgYGgYG..YG.
    .YGGGGGGG.YGG.
    .YGGGGGGGYGGg.
    .YGGggGGGGGg..
    .YGGGGgGGGg...
    ..GGGGGGGg....
    ...gggggg.....
    ..WWWWWWll....
    ..llllllmm....
"""


def _both(mask: Mask) -> Mask:
    return mask | mask[:, ::-1]


def _part(canvas: Picture, mask: Mask, palette: Inks, letters: str, depth: int = 2) -> None:
    stamp(canvas, outlined(shaded(mask, [palette[letter] for letter in letters], depth)), -1, -1)


def _shoulders(kind: Animal) -> Picture:
    canvas = blank(SIZE, SIZE)
    _part(canvas, CUT.oval(24, 50, 14, 11), kind.inks, "1123")
    fill(canvas, CUT.oval(24, 50, 6, 9), kind.inks["W"])
    _part(canvas, CUT.polygon((29, 41), (34, 40), (39, 46), (32, 47)), kind.inks, "ssSS", 1)
    _part(canvas, CUT.oval(24, 39, 13, 5), kind.inks, "ssSS", 1)
    return canvas


def _face(canvas: Picture, kind: Animal, mood: str, nose: str, eye_level: int) -> Picture:
    palette = {**kind.inks, "r": (150, 36, 72)}
    eye = draw(_EYES[mood], palette)
    stamp(canvas, eye, 13, eye_level)
    stamp(canvas, *((eye, 28) if mood == "calm" else (mirror(eye), 29)), eye_level)
    stamp(canvas, draw(nose, palette), 22, 29)
    return stamp(canvas, draw(_MOUTHS[mood], palette), 19, 32)


def fox(mood: str) -> Picture:
    canvas, droop = _shoulders(FOX), 5 * (mood == "sad")
    tip = 8 - droop, 1 + droop * 2
    ears = _both(CUT.polygon(tip, (tip[0] + 3, tip[1]), (21, 12), (9, 22), (7 - droop // 2, 12 + droop)))
    cheeks = _both(CUT.polygon((10, 21), (3, 28), (6, 29), (4, 32), (11, 35), (20, 39), (24, 39), (24, 21)))
    head = CUT.oval(24, 23, 16, 13) | cheeks | CUT.polygon((21, 11), (25, 7), (25, 10), (28, 9), (27, 12))
    _part(canvas, head | ears, FOX.inks, "0123")
    fill(canvas, ears & ~head & (CUT.y < tip[1] + 5), FOX.inks["k"])
    lining = _both(CUT.polygon((tip[0] + 2, tip[1] + 5), (16, 12 + droop // 2), (10, 17 + droop // 2)))
    fill(fill(canvas, lining, FOX.inks["p"]), edge(lining, 0, 2), FOX.inks["W"])
    muzzle = head & (_both(CUT.oval(11, 34, 11, 8)) | CUT.oval(24, 35, 8, 7))
    fill(fill(canvas, muzzle, FOX.inks["W"]), muzzle & edge(head, 1, 2), FOX.inks["c"])
    return _face(canvas, FOX, mood, "#c## #### .##.", 19)


def rabbit(mood: str) -> Picture:
    canvas = _shoulders(RABBIT)
    if mood == "sad":
        ears = _both(CUT.oval(6, 26, 4.5, 11) | CUT.oval(11, 17, 7, 4))
        lining = _both(CUT.oval(5.5, 27, 1.6, 7))
    else:
        ears = CUT.oval(15, 11, 5, 10) | CUT.oval(32, 12, 4.5, 10) | CUT.oval(37, 6, 7, 4)
        lining = CUT.oval(15, 11, 2, 7) | CUT.oval(32, 13, 2, 5)
    _part(canvas, ears, RABBIT.inks, "0123", 1)
    fill(canvas, lining, RABBIT.inks["p"])
    head = CUT.oval(24, 26, 14, 12) | CUT.oval(24, 31, 16, 8.5)
    _part(canvas, head, RABBIT.inks, "0123")
    fill(canvas, CUT.oval(24, 34, 8, 5), RABBIT.inks["W"])
    fill(canvas, _both(CUT.oval(12.5, 31, 2.6, 1.6)), RABBIT.inks["p"])
    _face(canvas, RABBIT, mood, "pppp pppp .00.", 21)
    return stamp(canvas, draw("#WW# #WW# .##." if mood == "calm" else ".", RABBIT.inks), 22, 34)


def mole(mood: str) -> Picture:
    canvas, palette = _shoulders(MOLE), MOLE.inks
    _part(canvas, CUT.oval(24, 25, 15, 13) | CUT.oval(24, 30, 17, 9.5), palette, "0123")
    fill(canvas, CUT.oval(24, 33, 9, 6), palette["c"])
    _part(canvas, CUT.oval(24, 16, 15, 13) & (CUT.y < 16), palette, "ggGY")
    _part(canvas, CUT.box(6, 14, 36, 3, 1), palette, "ggGY", 1)
    _part(canvas, CUT.oval(24, 8, 5.5, 5.5), palette, "mmmW", 1)
    fill(fill(canvas, CUT.oval(24, 8, 4, 4), palette["Y"]), CUT.oval(23.5, 7.5, 2.5, 2.5), (255, 255, 255))
    _face(canvas, MOLE, mood, ".", 20)
    _part(canvas, CUT.oval(24, 28.5, 4, 2.8), palette, "nnpW", 1)
    paw = outlined(draw("W.W.W.. W.W.W.. kkkkk.W kkkkkkk kkkkkp. .kkpp.. .pppp..", palette))
    y = {"calm": 39, "happy": 35, "sad": 41}[mood]
    return stamp(stamp(canvas, paw, 3, y), mirror(paw), 36, y)


def raccoon(mood: str) -> Picture:
    canvas, palette, droop = _shoulders(RACCOON), RACCOON.inks, 3 * (mood == "sad")
    _part(canvas, _both(CUT.oval(12 - droop, 11 + droop, 6, 7.5)), palette, "ccWW", 1)
    fill(canvas, _both(CUT.oval(12 - droop, 12 + droop, 3.5, 5)), palette["m"])
    head = CUT.oval(24, 23, 16, 13) | _both(CUT.polygon((10, 19), (2, 29), (6, 30), (5, 33), (18, 39), (24, 30)))
    head |= CUT.oval(24, 35, 10, 5)
    _part(canvas, head, palette, "0123")
    mask = _both(CUT.oval(15.5, 23.5, 7.5, 6) | CUT.polygon((11, 20), (5, 28), (10, 31), (18, 28)))
    pale = head & (shift(mask, 0, -3) & (CUT.x > 10) & (CUT.x < 37) | (CUT.y > 26))
    fill(fill(canvas, pale, palette["W"]), pale & edge(head, 1, 2), palette["c"])
    fill(fill(canvas, CUT.box(22, 12, 4, 15, 2), palette["1"]), mask & head, palette["k"])
    fill(canvas, _both(CUT.oval(16.5, 23, 4.6, 4.6)), palette["3"])
    return _face(canvas, RACCOON, mood, "#c## #### .##.", 19)


def tortoise(mood: str) -> Picture:
    canvas, palette = blank(SIZE, SIZE), TORTOISE.inks
    shell = CUT.oval(24, 44, 23, 22)
    _part(canvas, shell, palette, "dbgY")
    seams = CUT.line((3, 32), (8, 35), (6, 41), (0, 42)) | CUT.line((8, 35), (14, 33)) | CUT.line((6, 41), (10, 46))
    fill(canvas, _both(seams) & shell, palette["d"])
    stamp(canvas, _shoulders(TORTOISE), 0, 0)
    _part(canvas, CUT.polygon((37, 14), (43, 9), (45, 13)) | CUT.polygon((37, 15), (45, 17), (42, 21)), palette, "rrRR")
    head = CUT.oval(24, 22, 14, 15) | CUT.oval(24, 30, 15, 9)
    _part(canvas, head, palette, "0123")
    fill(canvas, CUT.oval(24, 35, 8, 3.6), palette["3"])
    band = head & CUT.box(0, 13, SIZE, 4)
    fill(fill(canvas, band, palette["R"]), edge(band, 2, 1), palette["r"])
    fill(canvas, _both(CUT.oval(13, 30, 2.6, 1.6)), palette["p"])
    return _face(canvas, TORTOISE, mood, "0..0", 20)


def robot(name: str, mood: str) -> Picture:
    palette, canvas = ROBOTS[name].inks, blank(SIZE, SIZE)
    _part(canvas, CUT.box(11, 39, 26, 14, 5), palette, "0123")
    stamp(canvas, draw("########## #RR#GG#ee# #rr#gg#22# ##########", palette), 19, 43)
    _part(canvas, CUT.box(19, 34, 10, 5), palette, "ddml", 1)
    _part(canvas, _both(CUT.box(4, 18, 6, 11, 2)), palette, "ddml", 1)
    _part(canvas, CUT.box(8, 10, 32, 26, 7), palette, "0123")
    visor = CUT.box(12, 15, 24, 16, 4)
    fill(fill(canvas, shift(visor, 0, 1), palette["3"]), visor, palette["v"])
    fill(canvas, edge(visor, 0, -1), palette["#"])
    if mood in _LOPSIDED_SCREENS:
        stamp(canvas, draw(_LOPSIDED_SCREENS[mood], palette), 14, 18)
    else:
        half = draw(_SCREENS[mood], palette)
        stamp(canvas, np.hstack([half, mirror(half)]), 14, 18)
    stamp(canvas, draw("..WWW.W .W W", palette), 10, 11)
    stamp_centred(canvas, outlined(_doubled(draw(ROBOTS[name].hat, palette))), 24, 6)
    if hand := hand_offset(name, SOUTH):
        glove = outlined(draw(_GLOVE, palette))
        y = {"calm": 30, "happy": 25, "sad": 36, "puzzled": 28, "dizzy": 34}[mood]
        arm = stamp(blank(SIZE, SIZE), outlined(draw("Wllm mmdd " * 6, palette)), 3, y + 13)
        stamp(arm, glove, -1, y)
        stamp(canvas, arm if hand[0] < 0 else mirror(arm), 0, 0)
    if mood == "puzzled":
        stamp(canvas, outlined(draw(QUESTION_MARK, {"#": GOLD})), 39, 0)
    if mood == "dizzy":
        for size, x, y in ((1, 6, 8), (1, 42, 6), (0, 45, 15)):
            stamp_centred(canvas, star(size), x, y)
    return canvas


def _doubled(picture: Picture) -> Picture:
    """Twice the size, with the outer corners knocked off."""
    large = enlarged(picture, 2)
    shape = solid(large)
    return fill(large, edge(shape, 0, -1) & (edge(shape, 1, 0) | edge(shape, -1, 0)), (0, 0, 0, 0))
