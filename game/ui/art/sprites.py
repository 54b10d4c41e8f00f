"""Racers, portraits, props, effects and icons. Frame numbers wrap round."""

from functools import cache
from typing import Final

from pygame import Surface
from pygame.transform import scale_by

from game.maze.grid import COMPASS
from game.ui.art.sprite_sheets import load_image, strip

RACER_SIZE: Final = 32
POSES: Final = ("idle", "run", "win", "lose")
MOODS: Final = ("calm", "happy", "sad")
REACTIONS: Final = ("puzzled", "dizzy")
"""Names that are both a pose and a mood. Only robots have them."""
ROBOTS: Final = ("right-hand", "left-hand", "pledge", "tremaux", "random", "shortest", "warden", "custom")
RACERS: Final = ("player", "player2", "mole", "raccoon", "tortoise", "ghost", *ROBOTS)

# The hand's offset for each heading. From the side the hand trails behind, where the robot's body cannot hide it.
_RIGHT_HAND: Final = ((-8, 12), (-13, 2), (9, -12), (13, 2))
_LEFT_HAND: Final = ((-9, -12), (13, 2), (8, 12), (-13, 2))
_HANDS: Final = {"right-hand": _RIGHT_HAND, "pledge": _RIGHT_HAND, "warden": _RIGHT_HAND, "left-hand": _LEFT_HAND}


def racer(kind: str, pose: str, heading: int, frame: int) -> Surface:
    """A racer's 32×32 sprite, with its shadow, to be centred on the tile."""
    frames = strip(f"racer-{kind}", f"{pose}-{COMPASS[heading]}")
    return frames[frame % len(frames)]


def hand_offset(kind: str, heading: int) -> tuple[int, int] | None:
    """Where the hand touches the wall, from the racer's centre. None for a racer that follows no wall."""
    return _HANDS[kind][heading] if kind in _HANDS else None


def portrait(kind: str, mood: str) -> Surface:
    """A 48×48 bust."""
    return strip(f"racer-{kind}", mood)[0]


def prop(name: str, frame: int = 0) -> Surface:
    frames = strip("props", name)
    return frames[frame % len(frames)]


@cache
def enlarged_prop(name: str) -> Surface:
    return scale_by(prop(name), 2)


def frame_count(name: str) -> int:
    return len(strip("props", name))


def window_icon() -> Surface:
    return load_image("icon")
