"""What floats over a racer or a block. Each is a tile in size, with its foot on the bottom edge."""

import math

from assets.scripts.art.icons import INKS
from assets.scripts.art.pixels import Picture, Strips, blank, draw, edge, fill, flat, outlined, stamp, stamp_centred
from assets.scripts.art.props import CUT, MIDDLE, TWINKLES
from game.ui.art.tileset import TILE

QUESTION_MARK = ".#####. ####### ##...## ....### ..####. ..##... ....... ..##... ..##..."
_STARS = (".G. GYG .g.", "...Y... ..YYG.. YYYGGGG .YGGGg. ..GGg.. .GG.gg.")
_ORBIT_FRAMES = 6
_SMALL_BLOCK = """
    Wlhhhhhhhhhhlm
    lmOOOOOOOOOOmd
    hOOWOOOOOOWOOo
    hOOWWOOOOWWOOo
    hOOWWWWWWWWOOo
    hOOWoWWWWoWOOo
    hOOOWWWWWWOOOo
    hOOOOWooWOOOOo
    WlOOOOOOOOOOlm
    llhhhhhhhhhhlm
    mdoobboobboomd
    mdobboobboobmd
    ddbbbbbbbbbbdd
"""


def emotes() -> Strips:
    return {
        "puzzled": [_bubble(width, height) for width, height in ((7, 6), (13, 17), (19, 14), (15, 15))],
        "dizzy": [_orbit(step) for step in range(_ORBIT_FRAMES)],
        "lift-cue": [_rising_block(lift) for lift in (0, 2, 4, 3)],
    }


def star(size: int) -> Picture:
    return outlined(draw(_STARS[size], INKS))


def _bubble(width: int, height: int) -> Picture:
    shape = CUT.box(MIDDLE - width // 2, 20 - height, width, height, min(width, height) / 3)
    shape |= CUT.polygon((10, 19), (14, 19), (11, 22))
    picture = fill(flat(shape, INKS["W"]), edge(shape, 1, 1) & edge(shape, 0, 2), INKS["l"])
    if width > 7:
        stamp_centred(picture, draw(QUESTION_MARK, INKS), MIDDLE, 19 - height // 2)
    return outlined(picture)[1:-1, 1:-1]


def _orbit(step: int) -> Picture:
    """Three stars, small on the far side. A third of a turn brings the loop round."""
    path = CUT.oval(MIDDLE, 16, 10, 4.6) & ~CUT.oval(MIDDLE, 16, 9, 3.6)
    picture = flat(path, (*INKS["G"], 210))
    turns = [math.tau * (number + step / _ORBIT_FRAMES) / 3 for number in range(3)]
    for turn in sorted(turns, key=math.sin):
        x, y = round(11.5 + 7.4 * math.cos(turn)), round(16 + 4 * math.sin(turn))
        stamp_centred(picture, star(math.sin(turn) > -0.45), x, y)
    return picture


def _rising_block(lift: int) -> Picture:
    """The block leaves streaks below it, and glints more the higher it is."""
    top = 4 - lift
    picture = blank(TILE, TILE)
    for x, length in ((5, 2), (9, 4), (12, 1), (16, 3)):
        streak = draw("W " * (1 + lift // 2) + "G " * (length - 1 + lift // 2), INKS)
        stamp(picture, outlined(streak, (*INKS["#"], 110)), x, top + 14)
    stamp(picture, outlined(draw(_SMALL_BLOCK, INKS)), 4, top)
    glint = draw(TWINKLES[(lift + 1) // 2], {"W": INKS["G"]})
    return stamp_centred(stamp_centred(picture, glint, 2, 17), glint, 21, 4)
