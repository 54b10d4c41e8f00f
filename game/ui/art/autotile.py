"""Which picture a tile takes, given which of its eight neighbours are alike."""

from typing import Final

NEIGHBOURS: Final = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Row and column steps, clockwise from east. Bit n of a mask stands for neighbour n."""

SHADOW_CASTERS: Final = 0b0111_0000
"""Light comes from the top left, so only walls to the west, north-west and north shade a floor."""


def shape(mask: int) -> int:
    """One of 47 masks: a diagonal neighbour matters only when both neighbours beside it are alike too."""
    sides = mask & 0b0101_0101
    return sides | (mask & (sides << 1) & (sides >> 1 | sides << 7))
