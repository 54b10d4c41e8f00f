"""The interface's colours."""

from typing import Final

Color = tuple[int, int, int]

INK: Final[Color] = (20, 16, 34)
PANEL: Final[Color] = (38, 34, 64)
PANEL_LIGHT: Final[Color] = (72, 68, 112)
TEXT: Final[Color] = (250, 244, 228)
DIM: Final[Color] = (164, 160, 196)
GOLD: Final[Color] = (255, 208, 72)
GOOD: Final[Color] = (128, 224, 104)
BAD: Final[Color] = (255, 98, 110)
PLAYER_COLORS: Final[tuple[Color, Color]] = ((247, 128, 48), (200, 156, 255))
ROBOT_COLOR: Final[Color] = (120, 228, 232)
TWIN_COLOR: Final[Color] = (255, 156, 196)
"""The colour of the left-hand robot."""
