"""The walkers: one chassis on a wheel, with a colour and a hat each, and the long arm of those that follow a wall."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assets.scripts.art.pixels import (
    Paint,
    Picture,
    blank,
    draw,
    draw_frames,
    fill,
    flat,
    inks,
    mirror,
    outlined,
    ramp,
    shift,
    stamp,
    stamp_centred,
)
from assets.scripts.art.stage import BOUNCE, CENTRE, CUT, SIZE, grounded, inked
from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.ui.art.palette import GOLD, INK, ROBOT_COLOR, TWIN_COLOR
from game.ui.art.sprites import hand_offset


@dataclass(frozen=True)
class Robot:
    """In the maps: 0 to 3 paint, d m l steel, g G Y glove, r R red, b B leather, v visor, e eyes, W white, # ink."""

    paint_codes: str
    hat: str

    @cached_property
    def inks(self) -> dict[str, Paint]:
        shared = inks(
            "dmlgYrRbBveW", ramp("444868 8088a8 c8d0e4 e08c28 fff8c0 b02c48 ff5868 6c3c30 a86c40 1c2448 f0ffd8 ffffff")
        )
        return {"#": INK, "G": GOLD, **shared, **inks("0123", ramp(self.paint_codes))}


ROBOTS = {
    "right-hand": Robot(f"286888 48a8c4 {bytes(ROBOT_COLOR).hex()} e0fff8", ".WR. .Rr. ..l. .mmd"),
    "left-hand": Robot(
        f"883068 d05c98 {bytes(TWIN_COLOR).hex()} ffe4ec", "GY......YG Gg......gG .l......l. ..m....m.."
    ),
    "pledge": Robot("28683c 50ac50 98e070 e8ffc0", "..lWWl.. .lWWRRl. .lWddWl. .mddWWm."),
    "tremaux": Robot("80603c c4a068 f0d8a0 fff8e0", "....BBBBBb.... ...BBBYYBbb... ...rrrYGrrr... BBBBBBBBBBbbbb"),
    "random": Robot("882838 d04850 ff8878 ffd8c0", "WWWWWl #WWW#l WW#WWl #WWW#l"),
    "shortest": Robot("303080 5860c8 90a0ff dce4ff", "Y...YG...G GY.GGGG.Gg GGGGRrGGGg gggggggggg"),
    "warden": Robot("401830 802040 c03850 ff9078", "W............W Wl..........lW .ll..GRRG..ll. ..mmmGrrgmmm.."),
    "custom": Robot("545870 9498b0 ccd0dc ffffff", "RRRR..GGGG .rrRlmGgg. ....lm.... ..RRGGrr.."),
}

# From the front, the side and behind.
_HEADS = """
    ..33333332.. ..33333332.. ..33333332..
    .3222222221. .3222222222. .3222222221.
    32vvvvvvvv21 322222vvvvvv 322222222221
    m2vvvvvvvv1m 22lm22vvvvvv m2200000021m
    m2vvvvvvvv1m 22md22vvvvvv m2222222221m
    22vvvvvvvv11 222222vvvvvv 222000000211
    .2222222211. .2222222211. .2222222211.
    ..11111100.. ..11111100.. ..11111100..
"""
_EYES = {
    "calm": "...... ee..ee ee..ee",
    "blink": "...... ...... ee..ee",
    "happy": "e....e ...... e....e .eeee.",
    "sad": "...... RR..RR ...... ..RR..",
    "puzzled": "...eee ee.e.e ...eee",
    "squint": "eee... e.e.ee eee...",
}
# Spirals need more room than a visor has, so the head swells.
_DIZZY_HEAD = """
    ..3333333332.. .322222222221. 32222222222221 32222222222221 22222222222221 22222222222221 22222222222211
    .222222222211. ..1111111100..
"""
_SPIRAL = "vvvvv vWWWv vWvWv vWvvv vWWWW"
_TORSOS = """
    ...dmmd... ...dmmd... ...dmmd...
    3332222221 .33222222. 3332222221
    3222RG2211 .3222222R. 322dddd211
    2222222111 .22222211. 222dmmd111
    .11111100. ..111100.. .11111100.
"""
_WHEELS_END_ON = """
    mdlldm mddddm
    .dddd. .dlld.
    .dlld. .dddd.
"""
_WHEELS_SIDE_ON = """
    dmllmd mdlldm
    mdlmdm dmlmmd
    .mddm. .dmmd.
"""
# Fingers up, and fingers to the right. The thumb is on the side the robot is heading for.
_GLOVE_UPRIGHT = """
    ..Y.Y....
    Y.Y.Y....
    YgYgYG...
    YgYgGG.YG
    YYGGGGYGg
    YGGGGGGg.
    .GGGGgg..
    .WWWWl...
"""
_GLOVE_SIDEWAYS = """
    ...YY...
    ..YGg...
    .YYGYYYY
    WYGGGgg.
    WYGGGYYY
    WGGGGgg.
    lGGGGGGG
    ..gggg..
"""
_GROUND = 24
_NECK = _GROUND - 8


def robot(name: str, pose: str, heading: int) -> list[Picture]:
    kind = ROBOTS[name]
    if pose == "win":
        return [_cheering(kind, lift, hand_offset(name, SOUTH)) for lift in BOUNCE]
    if pose == "lose":
        return [_broken(kind, step, hand_offset(name, SOUTH)) for step in range(4)]
    hand = hand_offset(name, heading)
    if pose == "idle":
        steps = ((0, "calm"), (0, "calm"), (1, "calm"), (1, "blink"))
        return [_rolling(_chassis(kind, heading, 0, nod, eyes), kind, heading, hand, 0, nod) for nod, eyes in steps]
    if pose == "puzzled":
        return [_puzzled(kind, heading, hand, step) for step in range(4)]
    if pose == "dizzy":
        return [_dizzy(kind, heading, hand, step) for step in range(4)]
    return [
        _rolling(_chassis(kind, heading, step % 2, step // 2, "calm"), kind, heading, hand, step % 2, step // 2)
        for step in range(4)
    ]


def _chassis(kind: Robot, heading: int, turn: int, nod: int, eyes: str) -> Picture:
    view = {SOUTH: 0, EAST: 1, WEST: 1, NORTH: 2}[heading]
    head, hat = draw_frames(_HEADS, kind.inks)[view], draw(kind.hat, kind.inks)
    if heading != NORTH:
        stamp(head, draw(_EYES[eyes], kind.inks), 3 if heading == SOUTH else 9, 2)
    wheel = draw_frames(_WHEELS_SIDE_ON if view == 1 else _WHEELS_END_ON, kind.inks)[turn]
    figure = stamp(blank(SIZE, SIZE), wheel, CENTRE - 3, _GROUND - 3)
    stamp(figure, draw_frames(_TORSOS, kind.inks)[view], CENTRE - 5, _GROUND - 8)
    stamp(figure, head, CENTRE - 6, _GROUND - 16 + nod)
    stamp(figure, hat, CENTRE - hat.shape[1] // 2, _GROUND - 16 + nod - len(hat))
    return mirror(figure) if heading == WEST else figure


def _arm(kind: Robot, *joints: tuple[int, int]) -> Picture:
    """A ribbed hose, two pixels thick."""
    line = CUT.line(*joints)
    hose = line | shift(line, -1, 0) | shift(line, 0, -1) | shift(line, -1, -1)
    (start_x, start_y), (end_x, end_y) = joints[0], joints[-1]
    along = CUT.x if abs(end_x - start_x) > abs(end_y - start_y) else CUT.y
    return inked(fill(flat(hose, kind.inks["W"]), hose & (along % 2 == 0), kind.inks["m"]))


def _glove(kind: Robot, heading: int, hand: tuple[int, int]) -> Picture:
    if heading in (EAST, WEST):
        glove = draw(_GLOVE_UPRIGHT, kind.inks)[:: 1 if hand[1] < 0 else -1, :: 1 if heading == EAST else -1]
    else:
        glove = draw(_GLOVE_SIDEWAYS, kind.inks)[:: 1 if heading == NORTH else -1, :: 1 if hand[0] > 0 else -1]
    return outlined(glove)


def _hold_out(figure: Picture, glove: Picture, x: int, y: int) -> Picture:
    """The glove as near to x, y as the frame allows."""
    height, width = glove.shape[:2]
    return stamp(figure, glove, min(max(x - width // 2, 0), SIZE - width), min(max(y - height // 2, 0), SIZE - height))


def _leaning(figure: Picture, lean: int) -> Picture:
    """Tipped on its wheel, so that the head is `lean` pixels to the right."""
    shifts = [int(lean * (1 if y < _NECK else 0.5 if y < _GROUND - 3 else 0)) for y in range(SIZE)]
    return np.array([np.roll(row, by, axis=0) for row, by in zip(figure, shifts, strict=True)])


def _puzzled(kind: Robot, heading: int, hand: tuple[int, int] | None, step: int) -> Picture:
    """It rears back, turns its face to the player and scratches its head with its free hand."""
    back = {EAST: -1, WEST: 1}.get(heading, 0)
    chassis = _chassis(kind, SOUTH, 0, 0, "puzzled" if step < 2 else "squint")
    chassis = _leaning(chassis, back * (2 - step // 2))
    if hand:
        figure = _rolling(chassis, kind, heading, hand, 0, 0)
    else:
        figure = grounded(stamp(chassis, draw("lm l. YG Gg", kind.inks), CENTRE - 7, 17))
    side = 1 if hand is None or hand[0] < 0 else -1
    middle = CENTRE + (3 * side if hand else 0) + back
    x, y = middle + 7 * side, 8 + 2 * (step % 2)
    figure = stamp(_arm(kind, (middle, 19), (x + 2 * side, 17), (x + 2 * side, 13), (x, y)), figure, 0, 0)
    return stamp_centred(figure, outlined(draw("YYG YGg .gg", kind.inks)), x, y)


def _dizzy(kind: Robot, heading: int, hand: tuple[int, int] | None, step: int) -> Picture:
    """It reels from side to side, with its head lolling round to show its eyes."""
    nod = step % 2
    chassis = _chassis(kind, heading, step % 2, nod - 1, "calm")
    head = draw(_DIZZY_HEAD, kind.inks)
    for x, turns in ((1, step), (8, step + 2)):
        stamp(head, np.rot90(draw(_SPIRAL, kind.inks), turns), x, 2)
    stamp(chassis, head, CENTRE - 7, _NECK - 9 + nod)
    return _rolling(_leaning(chassis, (-2, 0, 2, 0)[step]), kind, heading, hand, step % 2, nod)


def _rolling(chassis: Picture, kind: Robot, heading: int, hand: tuple[int, int] | None, turn: int, nod: int) -> Picture:
    if hand is None:
        if heading in (SOUTH, NORTH):
            arms = draw("lm..........ml l............m YG..........YG Gg..........Gg", kind.inks)
            return grounded(stamp(chassis, arms, CENTRE - 7, 17 + nod))
        return grounded(stamp(chassis, draw("dd dm YG Gg", kind.inks), CENTRE - 2 + 2 * nod, 17))
    # It leans away from the wall, which leaves more of the arm to be seen.
    side = 1 if hand[0] > 0 else -1
    middle, x, y = CENTRE - 3 * side, CENTRE + hand[0], CENTRE + hand[1]
    elbow = [(x - 3 * side, 18), (x, 15 if y < CENTRE else 21), (x, y)]
    joints = elbow if heading in (EAST, WEST) else [(x, 19)]
    body = grounded(stamp(blank(SIZE, SIZE), chassis, middle - CENTRE, 0), middle)
    figure = stamp(_arm(kind, (middle, joints[0][1]), *joints), body, 0, 0)
    glove = _glove(kind, heading, hand)
    return _hold_out(figure, glove, *((x + turn, y) if heading in (EAST, WEST) else (x, y + turn)))


def _cheering(kind: Robot, lift: int, hand: tuple[int, int] | None) -> Picture:
    figure = blank(SIZE, SIZE)
    for side in (-1, 1):
        stamp(
            figure,
            _arm(kind, (CENTRE, 19 - lift), (CENTRE + 8 * side, 18 - lift), (CENTRE + 10 * side, 13 - lift)),
            0,
            0,
        )
        stamp_centred(figure, outlined(draw("YG Gg", kind.inks)), CENTRE + 10 * side, 12 - lift)
    stamp(figure, grounded(stamp(blank(SIZE, SIZE), _chassis(kind, SOUTH, 0, 0, "happy"), 0, -lift)), 0, 0)
    if hand:
        _hold_out(figure, _glove(kind, EAST if hand[0] < 0 else WEST, (0, -1)), CENTRE + hand[0], 10 - lift)
    return figure


def _broken(kind: Robot, step: int, hand: tuple[int, int] | None) -> Picture:
    figure = grounded(_chassis(kind, SOUTH, 0, 2, "sad" if step % 2 else "blink"))
    if hand:
        x = CENTRE + hand[0] * 3 // 4
        figure = stamp(_arm(kind, (CENTRE, 20), (x, 20), (x, 24)), figure, 0, 0)
        _hold_out(figure, _glove(kind, EAST, (0, 1)), x, 25)
    smoke = draw(("m", "lm md", ".lm. lmmd .dd.", ".m.d m... ..d.")[step], kind.inks)
    return stamp_centred(figure, smoke, CENTRE + 6 + step, 9 - 2 * step)
