"""One sheet a racer: every pose in every heading, and the portraits."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from assets.scripts.art import portraits
from assets.scripts.art.animals import animal
from assets.scripts.art.pixels import Picture, Strips, faded
from assets.scripts.art.robots import ROBOTS, robot
from assets.scripts.art.species import FOX, MOLE, RABBIT, RACCOON, TORTOISE
from game.maze.grid import COMPASS
from game.ui.art.sprites import MOODS, POSES, REACTIONS

GHOST_DARK, GHOST_LIGHT = np.array((30, 70, 190)), np.array((225, 255, 255))


def racers() -> Iterator[tuple[str, Strips]]:
    player = _sheet(partial(animal, FOX), portraits.fox)
    yield "player", player
    yield "ghost", {name: [_ghostly(frame) for frame in frames] for name, frames in player.items()}
    yield "player2", _sheet(partial(animal, RABBIT), portraits.rabbit)
    yield "mole", _sheet(partial(animal, MOLE), portraits.mole)
    yield "raccoon", _sheet(partial(animal, RACCOON), portraits.raccoon)
    yield "tortoise", _sheet(partial(animal, TORTOISE), portraits.tortoise)
    for name in ROBOTS:
        yield name, _sheet(partial(robot, name), partial(portraits.robot, name), REACTIONS)


def _sheet(
    poses: Callable[[str, int], list[Picture]], portrait: Callable[[str], Picture], reactions: tuple[str, ...] = ()
) -> Strips:
    strips = {
        f"{pose}-{letter}": poses(pose, heading) for pose in POSES + reactions for heading, letter in enumerate(COMPASS)
    }
    return strips | {mood: [portrait(mood)] for mood in MOODS + reactions}


def _ghostly(frame: Picture) -> Picture:
    ghost = faded(frame, 0.72)
    brightness = frame[..., :3].max(axis=2, keepdims=True) / 510 + frame[..., 1:2] / 510
    ghost[..., :3] = GHOST_DARK + (GHOST_LIGHT - GHOST_DARK) * brightness
    return ghost
