"""Game time. The rules count whole ticks, so a race runs the same at any frame rate."""

from typing import Final

TICKS_PER_SECOND: Final = 120
TILE_TICKS: Final = 15
"""A player runs 8 tiles a second."""

# Mud doubles a tile's time. The delay is split between the step in and the step out, so that it is felt on the mud.
INTO_MUD_TICKS: Final = 8
OUT_OF_MUD_TICKS: Final = TILE_TICKS - INTO_MUD_TICKS


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def to_seconds(ticks: float) -> float:
    return ticks / TICKS_PER_SECOND
