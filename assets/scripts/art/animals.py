"""The body that every player's animal shares, in each of its poses."""

import numpy as np

from assets.scripts.art.pixels import Picture, blank, draw, draw_frames, mirror, outlined, stamp
from assets.scripts.art.species import Animal
from assets.scripts.art.stage import BOUNCE, CENTRE, SIZE, grounded
from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.ui.art.palette import INK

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
        _wear_shell(figure, kind, view, CENTRE, neck + 4)
    stamp(figure, body, CENTRE - 6, neck)
    if heading == EAST:
        _wear_shell(figure, kind, view, CENTRE - 4, neck + 3)
    stamp(figure, head, CENTRE - 7, neck - len(head) + nod)
    if heading == NORTH:
        stamp(figure, outlined(tail, kind.inks["0"]), CENTRE - 4 + wag, neck + 1)
        _wear_shell(figure, kind, view, CENTRE, neck + 4)
    return grounded(figure)


def _wear_shell(figure: Picture, kind: Animal, view: int, middle: int, bottom: int) -> Picture:
    shell = draw_frames(kind.shells, kind.inks)[view]
    return stamp(figure, shell, middle - shell.shape[1] // 2, bottom - len(shell))


def _head(kind: Animal, eyes: str) -> Picture:
    head = draw_frames(kind.heads, kind.inks)[0]
    eye_level = int(np.all(head[:, 4, :3] == INK, axis=1).argmax())
    return stamp(head, draw(eyes.translate(str.maketrans("2#", kind.eyelids)), kind.inks), 2, eye_level)


def _cheering(kind: Animal, lift: int) -> Picture:
    head, feet = _head(kind, _HAPPY_EYES), _GROUND - lift
    figure = _wear_shell(blank(SIZE, SIZE), kind, 0, CENTRE, feet - 1)
    stamp(figure, draw(_CHEERING, kind.inks), CENTRE - 9, feet - 9)
    return grounded(stamp(figure, head, CENTRE - 7, feet - 6 - len(head)))


def _sitting(kind: Animal, sob: int) -> Picture:
    head = _head(kind, _SAD_EYES)
    figure = stamp(blank(SIZE, SIZE), draw_frames(kind.tails, kind.inks)[1], CENTRE - 12, _GROUND - 6)
    _wear_shell(figure, kind, 0, CENTRE, _GROUND)
    stamp(figure, draw(_SITTING, kind.inks), CENTRE - 6, _GROUND - 4)
    stamp(figure, head, CENTRE - 7, _GROUND - 4 - len(head) + sob)
    return grounded(stamp(figure, draw("t t", kind.inks), CENTRE + 3, _GROUND - 6 + 2 * sob))
