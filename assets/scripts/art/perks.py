"""An icon for each of Arcade's perks, a tile in size."""

import numpy as np

from assets.scripts.art.emotes import QUESTION_MARK, star
from assets.scripts.art.icons import INKS, MAPS
from assets.scripts.art.pixels import (
    Mask,
    Picture,
    Strips,
    blank,
    draw,
    edge,
    fill,
    flat,
    grow,
    outlined,
    shaded,
    stamp,
)
from assets.scripts.art.props import CUT, GEM, MIDDLE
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
_PLUS = "...EE... " * 3 + "EEEEEEEE EEEEEEee " + "...Ee... " * 3
_TICK = ".........EE ........EEE .......EEEe EE....EEEe. EEE..EEEe.. eEEEEEEe... .eEEEEe.... ..eEEe..... ...ee......"
_PALM = """
    ..EEE..EEE..
    .EEEEEEEEEE.
    Ee.eEEEEe.eE
    e.EEebbEEe.e
    ..Ee.gb.Ee..
    ..e..gb..e..
    ....gb......
    ....gb......
    ....gb......
    ....gb......
"""
_SPRING = "..lWWWWWl. .......mmd .lWWWWWl.. mmd....... ..lWWWWWl. .......mmd lWWWWWWWll mmmmmmmmdd"
_BOLT = "....YYYG ...YYGG. ..YYGG.. .YYGG... YYGGGGGG GGGGGGg. ...GGg.. ..GGg... ..Gg.... .Gg..... .g......"
_RAISED_HAND = "..Y.Y.. Y.G.G.. GgGgG.Y GGGGGGG GGGGGg. .GGGg.. .WWl... .lm.... .Wl.... .lm...."
_FLAME = """
    ........R.........
    ........RR........
    ........RRR.......
    .......RRRRR......
    .......RRRRR...R..
    ......RRRORRr..R..
    ..R..RRRROORr.RRr.
    ..RR.RRROOORRRRRr.
    .RRRRRROOOOORRRRr.
    .RRRRRROOGOORRORRr
    RRRORROOGGOOOOORRr
    RRROOOOOGGGOOOORRr
    RROOOOOGGGGGOOOORr
    RROOOGGGGYGGGOOORr
    RROOOGGGYYGGGGOORr
    RROOGGGYYYYGGGOORr
    .RROGGYYWWYYGGORr.
    .rROOGYWWWWYGOORr.
    ..rROOGYWWYGOORr..
    ...rrROGYYGORrr...
    .....rrrrrrrr.....
"""


def perks() -> Strips:
    icons = {
        "mason": _layered(
            (_block(15, 16), 0, 6),
            (draw(_STAMP, INKS), 5, 10),
            (_map(_PLUS), 14, 0),
        ),
        "riddle": _layered((_block(10, 13), 12, 9), (_map(MAPS["robot-icon"]), 0, 13), (_question(), 2, 1)),
        "dazzle": _dazzle(),
        "magnet": _magnet(),
        "waders": _layered((_form(CUT.oval(MIDDLE, 19, 11, 3.6), "bbbg"), 0, 0), (_map(_BOOT), 3, 3)),
        "second-wind": _layered((_map(_GUST), 2, 1), (_arrow_up(), 0, 0)),
        "momentum": _momentum(),
        "whirlpool": _whirlpool(),
        "atoll": _atoll(),
        "latch": _layered(
            (_map(_SPRING), 2, 14), (_block(14, 13), 0, 0), (draw(_STAMP, INKS), 4, 2), (_map(MAPS["clock"]), 13, 11)
        ),
        "long-way": _long_way(),
        "castaway": _castaway(),
        "prospector": _prospector(),
        "sugar-rush": _sugar_rush(),
        "full-set": _full_set(),
        "handrail": _handrail(),
        "false-start": _false_start(),
        "quicksand": _quicksand(),
        "spare-heart": _spare_heart(),
        "hot-streak": _layered((_map(_FLAME), 2, 0)),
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
    pool, across, down = CUT.oval(MIDDLE, MIDDLE, 11, 11), CUT.x - 11.5, CUT.y - 11.5
    swirl = (np.hypot(across, down) / 5 + np.arctan2(down, across) / (2 * np.pi)) % 1
    picture = _form(pool, "BBBB")
    for share, letter in ((0.6, "c"), (0.4, "C"), (0.18, "W")):
        fill(picture, pool & (swirl < share), INKS[letter])
    return picture


def _atoll() -> Picture:
    picture = _form(CUT.oval(MIDDLE, 15.5, 11, 7.5), "BBBc")
    fill(picture, CUT.oval(MIDDLE, 15.6, 9, 5.4), INKS["g"])
    fill(picture, CUT.oval(MIDDLE, 15, 9, 5), INKS["Y"])
    fill(picture, CUT.oval(MIDDLE, 15, 5.4, 2.6), INKS["c"])
    fill(picture, CUT.oval(MIDDLE, 15.6, 5, 2), INKS["C"])
    return stamp(picture, _map(_PALM)[:-1], 0, 1)


def _long_way() -> Picture:
    road = CUT.box(2, 1, 9, 30, 4.5) & ~CUT.box(5, 4, 3, 30, 1.5) & ((CUT.y < 9) | (CUT.x < 5) & (CUT.y < 20))
    road |= CUT.box(8, -10, 11, 25, 5) & ~CUT.box(11, -10, 5, 22, 2) & (CUT.y > 8) | CUT.box(16, 6, 3, 3)
    picture = _form(road | CUT.polygon((17, 1), (22, 6), (12, 6)), "ccCW")
    stamp(picture, _form(CUT.oval(3.5, 20.5, 2.7, 2.7), "ooOh"), 0, 0)
    fill(picture, CUT.box(12, 16, 12, 8, 2), INKS["#"])
    return stamp(stamp(picture, draw(_TIMES, INKS), 14, 19), draw(_TWO, INKS), 18, 17)


def _castaway() -> Picture:
    picture = _form(CUT.oval(MIDDLE, 19, 11, 4.4), "BBBc")
    fill(picture, CUT.oval(MIDDLE, 18.6, 9, 3), INKS["g"])
    fill(picture, CUT.oval(MIDDLE, 17.6, 9, 3), INKS["Y"])
    stamp(picture, _map(_PALM + "....gb " * 4)[:-1], 0, 2)
    return stamp(stamp(picture, _map(MAPS["robot-icon"]), 9, 9), _map(MAPS["gem-icon"]), 13, 0)


def _prospector() -> Picture:
    handle = (abs(CUT.x - CUT.y) <= 1) & (CUT.x + CUT.y > 7) & (CUT.x + CUT.y < 40)
    blade = CUT.oval(14, 14, 13, 13) & ~CUT.oval(18, 18, 15.4, 15.4) & (CUT.x + CUT.y < 22)
    return _layered((_form(handle, "bbgg")[:, ::-1], 0, 0), (_form(blade, "mmlW")[:, ::-1], 0, 0), (_map(GEM), 10, 12))


def _sugar_rush() -> Picture:
    sweet, across, down = CUT.oval(9, 9, 8, 8), CUT.x - 8.5, CUT.y - 8.5
    swirl = (np.hypot(across, down) / 14 + 3 * np.arctan2(down, across) / (2 * np.pi)) % 1
    picture = _layered((_map("Wl " * 8), 7, 14), (_form(sweet, "1233"), 0, 0))
    return stamp(fill(picture, sweet & (swirl < 0.4), INKS["W"]), _map(_BOLT), 14, 11)


def _full_set() -> Picture:
    gem = _map(MAPS["gem-icon"])
    return _layered((gem, 0, 5), (gem, 13, 5), (gem, 6, 0), (_map(_TICK), 6, 13))


def _handrail() -> Picture:
    picture = _form(CUT.box(1, 16, 22, 7, 1), "ddml")
    for x in (7, 15):
        fill(picture, CUT.box(x, 17, 1, 5), INKS["d"])
    for x, y, length in ((1, 5, 6), (0, 9, 8), (3, 13, 5)):
        fill(picture, CUT.box(x, y, length, 1), INKS["W"])
    glove = CUT.box(10, 3, 11, 8, 3) | CUT.box(8, 7, 3, 6, 1)
    for x in (12, 15, 18):
        glove |= CUT.box(x, 9, 2, 7)
    return stamp(picture, _form(glove, "gGGY"), 0, 0)


def _false_start() -> Picture:
    picture = _form(CUT.box(1, 1, 10, 22, 2), "ddml")
    for y, letters in ((5.5, "rRRW"), (12, "pppp"), (18.5, "pppp")):
        stamp(picture, _form(CUT.oval(6, y, 3, 2.9), letters), 0, 0)
    asleep = MAPS["robot-icon"].replace("YY", "##", 2)
    return stamp(stamp(picture, _map(asleep), 12, 13), _map("WWWWW ...W. ..W.. .W... WWWWW"), 16, 4)


def _quicksand() -> Picture:
    picture = _form(CUT.oval(MIDDLE, 17, 11, 6), "bbbg")
    hollow = CUT.oval(MIDDLE, 16, 7.5, 2.8)
    fill(picture, grow(hollow) & ~hollow & (CUT.y > 15), INKS["g"])
    stamp(picture, _map(MAPS["robot-icon"])[:9], 3, 8)
    return stamp(picture, _map(_RAISED_HAND)[:-1], 14, 4)


def _spare_heart() -> Picture:
    lobes = CUT.oval(6, 10, 5, 5) | CUT.oval(15, 10, 5, 5)
    picture = _form(lobes | CUT.polygon((2, 13), (10, 9), (18, 13), (10, 21)), "rrRq")
    return stamp(stamp(picture, draw(".WW W.. W..", INKS), 3, 7), _map(_PLUS), 14, 0)
