"""An icon for each of Arcade's perks, a tile in size."""

import numpy as np

from assets.scripts.art.emotes import QUESTION_MARK, star
from assets.scripts.art.icons import INKS, MAPS
from assets.scripts.art.pixels import Mask, Picture, Strips, blank, draw, edge, fill, flat, outlined, shaded, stamp
from assets.scripts.art.props import CUT, MIDDLE
from game.ui.art.tileset import TILE

_BOOT = """
    .WWWWWWWWl.......
    .lllllllmm.......
    ..YGGGGGg........
    ..YGGGGGg........
    ..YGGGGGg........
    ..YGGGGGg........
    ..YGGGGGg........
    ..YGGGGGg........
    ..YGGGGGGg.......
    ..YGGGGGGGYYYG...
    .YGGGGGGGGGGGGG..
    .GGGGGGGGGGGGGGg.
    .ggggggggggggggg.
    .dddd..ddddddddd.
"""
_GUST = """
    ...........WWW......
    ..........W...W.....
    ..............W.....
    CCWWWWWWWWWWWW..CCC.
    ...............C...C
    ...................C
    ..ccCCCCCCCCCCCCCCC.
    ....................
    ....................
    .....CCWWWWWWWWWW...
    .................W..
    .............W...W..
    ..............WWW...
"""
_STAMP = "W.....W WW...WW WWWWWWW WoWWWoW .WWWWW. ..WoW.."
_TWO = "YYYG. ...GG .GGG. GG... GGGGg"
_TIMES = "W.W .W. W.W"


def perks() -> Strips:
    icons = {
        "mason": _layered(
            (_block(15, 16), 0, 6),
            (draw(_STAMP, INKS), 5, 10),
            (_map("...EE... " * 3 + "EEEEEEEE EEEEEEee " + "...Ee... " * 3), 14, 0),
        ),
        "burrow": _burrow(),
        "riddle": _layered((_block(10, 13), 12, 9), (_map(MAPS["robot-icon"]), 0, 13), (_question(), 2, 1)),
        "dazzle": _dazzle(),
        "magnet": _magnet(),
        "waders": _layered((_form(CUT.oval(MIDDLE, 19, 11, 3.6), "bbbg"), 0, 0), (_map(_BOOT), 3, 3)),
        "second-wind": _layered((_map(_GUST), 2, 1), (_arrow_up(), 0, 0)),
        "momentum": _momentum(),
        "whirlpool": _whirlpool(),
        "surveyor": _surveyor(),
    }
    return {f"perk-{name}": [icon] for name, icon in icons.items()}


def _layered(*layers: tuple[Picture, int, int]) -> Picture:
    picture = blank(TILE, TILE)
    for layer in layers:
        stamp(picture, *layer)
    return picture


def _map(pixel_map: str) -> Picture:
    return outlined(draw(pixel_map, INKS))


def _form(mask: Mask, letters: str) -> Picture:
    return outlined(shaded(mask, [INKS[letter] for letter in letters], 1))[1:-1, 1:-1]


def _question() -> Picture:
    return _map(QUESTION_MARK.replace("#", "G"))


def _block(width: int, height: int) -> Picture:
    def row(end: str, middle: str, other_end: str) -> str:
        return end + middle * (width - len(end + other_end)) + other_end + " "

    top = row("Wl", "h", "lm") + row("lm", "O", "md") + row("h", "O", "o") * (height - 8) + row("Wl", "O", "lm")
    return _map(top + row("ll", "h", "lm") + row("md", "b", "md") + row("md", "o", "md") * 2 + row("dd", "b", "dd"))


def _arrow_up() -> Picture:
    return _form(CUT.polygon((6, 12), (11, 17), (1, 17)) | CUT.box(4, 17, 5, 6), "eeEY")


def _burrow() -> Picture:
    picture = _layered((_block(20, 20), 1, 1))
    fill(picture, CUT.box(4, 6, 16, 30, 8) & (CUT.y < 22), INKS["b"])
    fill(picture, CUT.box(5, 7, 14, 30, 7) & (CUT.y < 22), INKS["#"])
    return stamp(picture, _map(MAPS["player-icon"]), 6, 11)


def _dazzle() -> Picture:
    picture = blank(TILE, TILE)
    for ray in (((11, 1), (11, 4)), ((3, 4), (5, 6)), ((19, 4), (17, 6))):
        line = CUT.line(*ray)
        stamp(picture, outlined(flat(line | np.roll(line, 1, 1), INKS["Y"])), -1, -1)
    gem = CUT.polygon((8, 8), (15, 8), (19, 13), (12, 21), (11, 21), (4, 13))
    stamp(picture, _form(gem, "1234"), 0, 0)
    fill(picture, gem & (CUT.y > 13) & (CUT.x > 12), INKS["2"])
    fill(picture, CUT.line((5, 13), (18, 13)) | CUT.line((10, 9), (8, 13), (11, 19)), INKS["4"])
    return stamp(stamp(picture, star(0), 0, 17), star(0), 19, 17)


def _magnet() -> Picture:
    shoe = CUT.box(2, -10, 20, 33, 10) & ~CUT.box(8, -10, 8, 27, 4) & (CUT.y > 6)
    picture = fill(_form(shoe, "rrRq"), shoe & (CUT.y < 11), INKS["W"])
    fill(picture, shoe & (CUT.y < 11) & (edge(shoe, 1, 0) | (CUT.y == 10)), INKS["m"])
    return stamp(picture, _map(".4433. 4W3322 .3321. ..32.."), 8, 0)


def _momentum() -> Picture:
    picture = blank(TILE, TILE)
    for x, letters in ((1, "rrRq"), (7, "ooOh"), (13, "ggGY")):
        across = CUT.x - x + abs(CUT.y + 0.5 - MIDDLE) * 0.75 - 5.5
        stamp(picture, _form((across >= 0) & (across < 4.6) & (abs(CUT.y + 0.5 - MIDDLE) < 8), letters), 0, 0)
    return picture


def _whirlpool() -> Picture:
    pool, across, down = CUT.oval(11, 11, 10, 10), CUT.x - 10.5, CUT.y - 10.5
    swirl = (np.hypot(across, down) / 5 + np.arctan2(down, across) / (2 * np.pi)) % 1
    picture = _form(pool, "BBBB")
    for share, letter in ((0.6, "c"), (0.4, "C"), (0.18, "W")):
        fill(picture, pool & (swirl < share), INKS[letter])
    fill(picture, CUT.box(12, 16, 12, 8, 2), INKS["#"])
    return stamp(stamp(picture, draw(_TIMES, INKS), 14, 19), draw(_TWO, INKS), 18, 17)


def _surveyor() -> Picture:
    ground = CUT.polygon((5, 15), (18, 15), (22, 22), (1, 22))
    picture = fill(_form(ground, "dmlW"), CUT.line((4, 18), (19, 18)) | CUT.line((15, 15), (16, 21)), INKS["m"])
    stamp(picture, _form(CUT.polygon((10, 2), (21, 6), (10, 11)), "eeEY"), 0, 0)
    return stamp(picture, _map("YG Gg " + "Wl " * 15), 7, 0)
