"""What the player has chosen."""

from typing import Annotated, Literal

from msgspec import Meta, field

from game.maze.level import MOST_BLOCKS
from game.storage.files.versioned_json import Versioned

MAX_VOLUME = 10
Volume = Annotated[int, Meta(ge=0, le=MAX_VOLUME)]
Scancode = Annotated[int, Meta(ge=0, lt=512)]


class Settings(Versioned):
    difficulty: Literal["easy", "normal", "hard", "expert"] = "easy"
    music_volume: Volume = 6
    effects_volume: Volume = 8
    fullscreen: bool = False
    reduced_motion: bool = False
    high_contrast: bool = False
    language: Literal["system", "en", "zh_CN"] = "system"
    keys: tuple[dict[str, Scancode], dict[str, Scancode]] = field(default_factory=lambda: ({}, {}))
    """For each side of the keyboard, the buttons that were rebound."""
    quick_race_blocks: Annotated[int, Meta(ge=0, le=MOST_BLOCKS)] = 1
    initials: Annotated[str, Meta(max_length=3)] = ""
