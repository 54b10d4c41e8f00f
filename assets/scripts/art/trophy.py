"""The cup on the victory screen."""

from assets.scripts.art.icons import INKS
from assets.scripts.art.pixels import Mask, Picture, Stencil, blank, draw, fill, outlined, shaded, stamp, stamp_centred
from assets.scripts.art.props import GEM, TWINKLES

SIZE = 48
CUT = Stencil(SIZE, SIZE)


def trophy() -> Picture:
    picture = blank(SIZE, SIZE)

    def add(mask: Mask, letters: str, depth: int = 1) -> None:
        stamp(picture, outlined(shaded(mask, [INKS[letter] for letter in letters], depth)), -1, -1)

    handle = CUT.oval(11, 15, 9, 8.5) & ~CUT.oval(11, 15, 6, 5.5)
    add(handle | handle[:, ::-1], "bgGY")
    add(CUT.box(21, 26, 6, 10) | CUT.oval(24, 39, 9, 5), "bgGY", 2)
    add(CUT.box(19, 29, 10, 3, 1), "ggGY")
    bowl = CUT.oval(24, 10, 14, 18) & (CUT.y > 4)
    add(bowl, "bgGY", 3)
    fill(picture, CUT.oval(24, 10, 12, 15) & ~CUT.oval(26, 10, 12, 17) & (CUT.y > 7) & (CUT.y < 21), INKS["W"])
    add(CUT.box(8, 2, 32, 4, 1.5), "ggGY")
    add(CUT.box(13, 38, 22, 7), "ddml")
    add(CUT.box(11, 44, 26, 3), "ddml")
    stamp(picture, draw("YYYYYYYYYG YGbbbbbbGg Gggggggggg", INKS), 19, 39)
    stamp_centred(picture, outlined(draw(GEM, INKS), INKS["b"]), 24, 15)
    for size, x, y in ((2, 42, 30), (1, 6, 31), (1, 44, 3)):
        stamp_centred(picture, draw(TWINKLES[size], INKS), x, y)
    return picture
