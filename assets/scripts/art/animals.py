"""The players: a fox in a scarf, and a rabbit in a neckerchief."""

from dataclasses import dataclass

import numpy as np

from assets.scripts.art.pixels import Inks, Picture, blank, draw, draw_frames, inks, mirror, outlined, ramp, stamp
from assets.scripts.art.stage import BOUNCE, CENTRE, SIZE, grounded
from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.ui.art.palette import INK, PLAYER_COLORS


@dataclass(frozen=True)
class Animal:
    """In the maps: 0 to 3 fur, c and W pale fur, p pink, s and S scarf, k paws, # ink."""

    inks: Inks
    heads: str
    """From the front, the side and behind."""
    tails: str
    """Two frames from the side, then two from behind."""


_SHARED = {"#": INK, **inks("cWpt", ramp("e8c4a8 fff8e8 ff90a8 78d0ff"))}

FOX = Animal(
    inks={**_SHARED, "2": PLAYER_COLORS[0], **inks("013ksS", ramp("88302c c8522c ffb058 6c3040 1c68b8 40a8f0"))},
    heads="""
        kk..........kk ..kk...kk...... kk..........kk
        k2k........k2k ..k1k..k2k..... kkk........kkk
        2p23......32p1 ..112..2p23.... 2223......3221
        2pp23333332pp1 ..112332pp23... 22223333332221
        22233333222221 .223333222223.. 22233333222221
        22222222222221 .2222222222222. 22222222222221
        222W#2222W#221 .2222222W#2222. 22222222222221
        222##2222##221 22222222##2222# 22222222222211
        WW2##2WW2##2Wc 12WW2222##2WWW# c122222222211c
        .WWWWW##WWWWc. .1cWWWWWWWWWWc. .c1122222111c.
        ..ccWWWWWWcc.. ...ccWWWWccc... ...11111111...
    """,
    tails="""
        WW..... ....... .WW.. ..WW.
        WWW3... ....... WWWc. .WWWc
        cW223.. WW333.. 3W21. .3W21
        .22222. WWW2223 32221 32221
        .122222 cW22222 22211 22211
        ..1111. ..1111. .111. .111.
    """,
)

RABBIT = Animal(
    inks={**_SHARED, "2": PLAYER_COLORS[1], **inks("013ksS", ramp("583c98 9468d8 ecd8ff fff8e8 d89020 ffdc50"))},
    heads="""
        ..33......33.. .33..33........ ..33......33..
        .3p2.....3p21. .211.3p2....... .322.....3221.
        .3p2.....3p21. .211.3pp2...... .322.....3221.
        .2pp2...2pp1.. ..211.2p2...... .2222...2221..
        ..2p2...2p1... ..211.2pp2..... ..222...221...
        ..222...221... ...11..222..... ..222...221...
        ..2233333221.. ...22333222.... ..2233333221..
        .233333222221. ..2333322222... .233333222221.
        .222222222221. .222222222222.. .222222222221.
        .22W#2222W#21. .2222222W#222.. .222222222221.
        222##2222##221 .2222222##222p. 22222222222211
        2pp##WppW##pp1 .122222p##WWWW. 12222222222111
        .12WWWWWWWW21. ..1222WWWWWWc.. .112222221111.
        ..1cWW##WWc1.. ...111cWWWcc... ...11111111...
    """,
    tails="""
        ....... ....... ..... .....
        ....... ....WW. ..... .....
        ....WW. ...WWWc .WW.. ..WW.
        ...WWWc ...WWcc WWWc. .WWWc
        ...WWcc ....cc. WWcc. .WWcc
        ....cc. ....... .cc.. ..cc.
    """,
)

# Standing, then four strides.
_FRONT = """
    ..sSSSSSSs.. ..sSSSSSSs.. ..sSSSSSSs.. ..sSSSSSSs.. ..sSSSSSSs..
    .22ssSSss21. k22ssSSss21. .22ssSSss21. .22ssSSss21k .22ssSSss21.
    .k12WWSs21k. ..12WWSs212. .k12WWSs21k. .212WWSs21.. .k12WWSs21k.
    ...2WWWc1... ...2WWWc1.k. ...2WWWc1... .k.2WWWc1... ...2WWWc1...
    ...21..21... ...kk..21... ...21..21... ...21..kk... ...21..21...
    ..kkk..kkk.. .......kk... ...kk..kk... ...kk....... ...kk..kk...
"""
_BACK = """
    ..sSSSSSSs.. ..sSSSSSSs.. ..sSSSSSSs.. ..sSSSSSSs.. ..sSSSSSSs..
    .22sssSss21. k22sssSss21. .22sssSss21. .22sssSss21k .22sssSss21.
    .k12222221k. ..122222212. .k12222221k. .212222221.. .k12222221k.
    ...222211... ...222211.k. ...222211... .k.222211... ...222211...
    ...21..21... ...kk..21... ...21..21... ...21..kk... ...21..21...
    ..kkk..kkk.. .......kk... ...kk..kk... ...kk....... ...kk..kk...
"""
_SIDE = """
    ..sSSSSSSs.. SSsSSSSSSs.. .SsSSSSSSs.. SSsSSSSSSs.. .SsSSSSSSs..
    ..Ss222Ws... ...2222W22k. Ss.2222Ws... ..k1222Ws... Ss.2222Ws...
    ...22k2Wc... ...2222Wc... ...22k2Wc... ...2222Wc1k. ...22k2Wc...
    ...1222Wc... .k112222c... ...1222Wc... .k222211c... ...1222Wc...
    ....1.21.... .k.....22k.. ....k21..... .k.....11k.. ....k12.....
    ....kkkkk... ........kk.. .....kkk.... ........kk.. .....kkk....
"""
_CHEERING = """
    kk..............kk
    22..............21
    222............221
    .222.sSSSSSSs.221.
    ..2222ssSSss2211..
    ......2WWSs1......
    ......2WWWc1......
    .....21....21.....
    ....kkk....kkk....
"""
_SITTING = "..sSSSSSSs.. .22ssSSss21. kk12WWSs21kk kk22WWWc11kk"
_HAPPY_EYES = ".##....##. #22#..#22# .22....22."
_SAD_EYES = ".22....22. ###....### .t2....2t."
_GROUND = 24


def animal(kind: Animal, pose: str, heading: int) -> list[Picture]:
    if pose == "win":
        return [_cheering(kind, lift) for lift in BOUNCE]
    if pose == "lose":
        return [_sitting(kind, sob) for sob in (0, 0, 1, 1)]
    if heading == WEST:
        return [mirror(frame) for frame in animal(kind, pose, EAST)]
    if pose == "idle":
        return [_upright(kind, heading, 0, 0, nod, wag) for nod, wag in ((0, 0), (0, 1), (1, 1), (1, 0))]
    return [_upright(kind, heading, stride, stride % 2, 0, stride // 3) for stride in (1, 2, 3, 4)]


def _upright(kind: Animal, heading: int, stride: int, lift: int, nod: int, wag: int) -> Picture:
    view, bodies = {SOUTH: (0, _FRONT), EAST: (1, _SIDE), NORTH: (2, _BACK)}[heading]
    head, body = draw_frames(kind.heads, kind.inks)[view], draw_frames(bodies, kind.inks)[stride]
    tail = draw_frames(kind.tails, kind.inks)[wag + 2 * (heading == NORTH)]
    figure, neck = blank(SIZE, SIZE), _GROUND - len(body) - lift
    if heading == EAST:
        stamp(figure, tail, CENTRE - 11, neck - 1)
    if heading == SOUTH:
        stamp(figure, mirror(tail), CENTRE + 3, neck - 1)
    stamp(figure, body, CENTRE - 6, neck)
    stamp(figure, head, CENTRE - 7, neck - len(head) + nod)
    if heading == NORTH:
        stamp(figure, outlined(tail, kind.inks["0"]), CENTRE - 4 + wag, neck + 1)
    return grounded(figure)


def _head(kind: Animal, eyes: str) -> Picture:
    head = draw_frames(kind.heads, kind.inks)[0]
    eye_level = int(np.all(head[:, 4, :3] == INK, axis=1).argmax())
    return stamp(head, draw(eyes, kind.inks), 2, eye_level)


def _cheering(kind: Animal, lift: int) -> Picture:
    head, feet = _head(kind, _HAPPY_EYES), _GROUND - lift
    figure = stamp(blank(SIZE, SIZE), draw(_CHEERING, kind.inks), CENTRE - 9, feet - 9)
    return grounded(stamp(figure, head, CENTRE - 7, feet - 6 - len(head)))


def _sitting(kind: Animal, sob: int) -> Picture:
    head = _head(kind, _SAD_EYES)
    figure = stamp(blank(SIZE, SIZE), draw_frames(kind.tails, kind.inks)[1], CENTRE - 12, _GROUND - 6)
    stamp(figure, draw(_SITTING, kind.inks), CENTRE - 6, _GROUND - 4)
    stamp(figure, head, CENTRE - 7, _GROUND - 4 - len(head) + sob)
    return grounded(stamp(figure, draw("t t", kind.inks), CENTRE + 3, _GROUND - 6 + 2 * sob))
