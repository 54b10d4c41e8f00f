"""What every racer's frame shares: its size, its outline and its shadow."""

from assets.scripts.art.pixels import Picture, Stencil, flat, outlined, stamp
from game.ui.art.palette import INK
from game.ui.art.sprites import RACER_SIZE

SIZE = RACER_SIZE
CENTRE = SIZE // 2
CUT = Stencil(SIZE, SIZE)
BOUNCE = (0, 2, 3, 1)
"""How high a winner is off the ground, frame by frame."""


def inked(figure: Picture) -> Picture:
    """Outlined, at the same size."""
    return outlined(figure)[1:-1, 1:-1]


def grounded(figure: Picture, x: int = CENTRE) -> Picture:
    return stamp(flat(CUT.oval(x, 24.5, 8, 3), (*INK, 90)), inked(figure), 0, 0)
