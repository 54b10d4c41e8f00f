"""Sprite sheets: a PNG, and a JSON index that gives each strip's x, y, frame width, height and frame count."""

import json
from functools import cache

import pygame
from pygame import Surface

from game.storage.bundled import ASSETS

IMAGES = ASSETS / "images"


def load_image(name: str) -> Surface:
    return pygame.image.load(IMAGES / f"{name}.png")


def load_sheets() -> None:
    """Load every sheet now. Otherwise each is loaded when it is first used."""
    for path in IMAGES.glob("*.json"):
        index(path.stem)
        _picture(path.stem)


def converted(picture: Surface, *, alpha: bool = False) -> Surface:
    """A copy that is quick to draw. Unlike `Surface.convert`, this needs no display."""
    unblended = picture.copy()
    unblended.set_alpha(None)
    result = Surface(picture.get_size(), pygame.SRCALPHA if alpha else 0)
    result.blit(unblended, (0, 0))
    return result


@cache
def index(sheet: str) -> dict[str, list[int]]:
    strips: dict[str, list[int]] = json.loads((IMAGES / f"{sheet}.json").read_bytes())
    return strips


@cache
def _picture(sheet: str) -> Surface:
    return converted(load_image(sheet), alpha=True)


@cache
def strip(sheet: str, name: str) -> tuple[Surface, ...]:
    """The frames of one strip. They are shared: copy one before changing it."""
    x, y, width, height, count = index(sheet)[name]
    return tuple(_picture(sheet).subsurface(x + frame * width, y, width, height) for frame in range(count))
