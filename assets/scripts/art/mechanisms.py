"""Floor that does something: the plate with its gates, ice and the mirror."""

from assets.scripts.art.icons import INKS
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
    ramp,
    shaded,
    shrink,
    stamp,
    stamp_centred,
)
from assets.scripts.art.props import CUT, MIDDLE, TWINKLES
from game.ui.art.palette import INK
from game.ui.art.tileset import TILE

GLINT_FRAMES = 8

_SIGNAL_GREEN = ramp("0c5c48 14946c 30d890 b0ffd0")
_ICE = ramp("1c6890 2480a8 38a0c0 78d4e4")  # Darker than any wall's top, and lighter than any floor.
_GLASS = ramp("402c80 5840a8 8068d0 c0b0f8")
_BARS = (2, 8, 14, 20)
_SWAP = """
    ...W........W...
    ..WW........WW..
    .WWWWWW..WWWWWW.
    WWWWWWW..WWWWWWW
    .WWWWWW..WWWWWW.
    ..WW........WW..
    ...W........W...
"""
_ICE_TWINKLES = {1: (6, 16, 0), 2: (6, 16, 1), 3: (6, 16, 0), 5: (17, 6, 0), 6: (17, 6, 1), 7: (17, 6, 0)}


def mechanisms() -> Strips:
    return {
        "plate": [_plate()],
        "gate-shut": [_shut_gate()],
        "gate-open": [_open_gate()],
        "ice": [_ice(step) for step in range(GLINT_FRAMES)],
        "mirror": [_mirror(step) for step in range(GLINT_FRAMES)],
    }


def _diamond(y: float, radius: float) -> Mask:
    """The mark that ties a plate to its gates."""
    inside: Mask = abs(CUT.x + 0.5 - MIDDLE) + abs(CUT.y + 0.5 - y) <= radius
    return inside


def _marked(picture: Picture, y: float) -> Picture:
    fill(picture, _diamond(y, 6), _SIGNAL_GREEN[0])
    fill(picture, _diamond(y, 5), INKS["W"])
    return fill(picture, _diamond(y, 2), _SIGNAL_GREEN[1])


def _plate() -> Picture:
    socket, side, top = CUT.box(2, 3, 20, 19, 3), CUT.box(4, 5, 16, 15, 2), CUT.box(4, 3, 16, 14, 2)
    picture = stamp(flat(grow(socket), INK), shaded(socket, [INKS[letter] for letter in "ddml"], 1), 0, 0)
    fill(fill(picture, grow(side | top), INK), side, _SIGNAL_GREEN[0])
    return _marked(stamp(picture, shaded(top, _SIGNAL_GREEN, 1), 0, 0), 10)


def _shut_gate() -> Picture:
    picture = blank(TILE, TILE, INK)
    for x in _BARS:
        stamp(picture, draw("mWlm " * TILE, INKS), x - 1, 0)
    for y, height in ((3, 5), (19, 3)):
        beam = CUT.box(0, y, TILE, height)
        stamp(fill(picture, grow(beam), INK), shaded(beam, _SIGNAL_GREEN, 1), 0, 0)
    return _marked(picture, 6)


def _open_gate() -> Picture:
    """Only the tips of the bars show, round floor that is clear whichever way the corridor runs."""
    picture = blank(TILE, TILE)
    frame = CUT.box(1, 1, 22, 22)
    fill(picture, frame & ~shrink(frame), (*_SIGNAL_GREEN[1], 150))
    for x in _BARS:
        for y in (0, 20):
            stamp(picture, outlined(draw("lm md", INKS), (*INK, 200)), x - 1, y)
    fill(picture, _diamond(MIDDLE, 5) & ~_diamond(MIDDLE, 3), _SIGNAL_GREEN[1])
    return fill(picture, _diamond(MIDDLE, 1), _SIGNAL_GREEN[1])


def _ice(step: int) -> Picture:
    """No rim and no face, so a run of tiles is one flat sheet. The streaks wrap round."""
    deep, body, sheen, glint = _ICE
    slant = (CUT.x + CUT.y) % TILE
    picture = fill(blank(TILE, TILE, body), (slant >= 15) & (slant < 19), deep)
    fill(picture, (slant >= 3) & (slant < 7) | (slant == 9), sheen)
    fill(picture, (slant == 4) & ((CUT.x - 3 * step) % TILE < 7), glint)
    if step in _ICE_TWINKLES:
        x, y, size = _ICE_TWINKLES[step]
        stamp_centred(picture, draw(TWINKLES[size], INKS), x, y)
    return picture


def _mirror(step: int) -> Picture:
    """One half is the other's reflection, with an arrow pointing each way."""
    frame = CUT.box(1, 2, 22, 20, 6)
    glass = shrink(frame, 2)
    picture = stamp(flat(grow(frame), INK), shaded(frame, [INKS[letter] for letter in "dmlW"], 1), 0, 0)
    fill(picture, glass, _GLASS[1])
    fill(picture, glass & (CUT.x >= MIDDLE), _GLASS[2])
    fill(picture, edge(glass, 0, -1) | edge(glass, -1, 0), _GLASS[0])
    sweep = CUT.x + CUT.y - 7 * step - 6
    fill(picture, glass & ((abs(sweep) < 2) | (sweep == -4)), _GLASS[3])
    return stamp_centred(picture, outlined(draw(_SWAP, INKS), _GLASS[0]), MIDDLE, MIDDLE)
