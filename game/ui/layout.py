"""The canvas that everything is drawn on, and its regions."""

from typing import Final

from pygame import Rect

CANVAS: Final = Rect(0, 0, 640, 360)
TOP_BAR: Final = Rect(0, 0, 640, 24)
HINT_BAR: Final = Rect(0, 342, 640, 18)
WIDE_VIEW: Final = Rect(0, TOP_BAR.bottom, 640, HINT_BAR.top - TOP_BAR.bottom)
MIDDLE_VIEW: Final = Rect(140, WIDE_VIEW.top, 360, WIDE_VIEW.height)
LEFT_PANEL: Final = Rect(8, 39, 128, 288)
RIGHT_PANEL: Final = Rect(504, 39, 128, 288)
PADDING: Final = 8

Point = tuple[int, int]
