"""What a race looks like, judged from the pixels of `play --screenshot`."""

from itertools import count

import numpy as np
import pygame
import pytest
from PIL import Image

from game.ui.art.sprite_sheets import strip
from game.ui.art.tileset import TILE

CORRIDOR = "#############", "S...........E", "#############"
TILES_A_SECOND = 8


@pytest.fixture
def screenshot(mazerace, tmp_path):
    numbers = count()

    def take(*lines, seconds, bot="idle"):
        level, picture = tmp_path / "level.txt", tmp_path / f"{next(numbers)}.png"
        level.write_text("\n".join(lines))
        ran = mazerace("play", level, "--headless", "--bot", bot, "--seconds", seconds, "--screenshot", picture)
        assert ran.status == 0, ran.err
        with Image.open(picture) as image:
            return packed(np.asarray(image.convert("RGB"))[::2, ::2])

    return take


def packed(rgb):
    return rgb.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)


def find_runner(picture, kind):
    """The x and y of a racer who runs east, or None. Dust and sparks may cover a little of it."""
    for frame in strip(f"racer-{kind}", "run-E"):
        colors = packed(pygame.surfarray.array3d(frame))
        samples = np.argwhere(pygame.surfarray.array_alpha(frame) == 255)[::5]
        rows, cols = np.subtract(picture.shape, colors.shape)
        matches = np.zeros((rows, cols), np.uint8)
        for x, y in samples:
            matches += picture[y : y + rows, x : x + cols] == colors[x, y]
        if matches.max() > 0.8 * len(samples):
            y, x = np.unravel_index(matches.argmax(), matches.shape)
            return x, y
    return None


def test_both_racers_are_drawn_where_they_have_run_to(screenshot):
    pictures = [screenshot("pace: 2", *CORRIDOR, seconds=seconds, bot="perfect") for seconds in (0.6, 1.1)]
    player, robot = ([find_runner(picture, kind) for picture in pictures] for kind in ("player", "right-hand"))
    assert None not in player + robot
    assert np.subtract(player[1], player[0]) == pytest.approx((0.5 * TILES_A_SECOND * TILE, 0), abs=2)
    assert robot[0][0] + TILE < robot[1][0] < player[1][0] - TILE
    assert robot[0][1] == robot[1][1] == player[0][1]


def test_fog_covers_the_robot_once_it_is_out_of_sight(screenshot):
    assert find_runner(screenshot("fog: 3", *CORRIDOR, seconds=0.6), "right-hand")
    assert find_runner(screenshot(*CORRIDOR, seconds=3), "right-hand")
    assert not find_runner(screenshot("fog: 3", *CORRIDOR, seconds=3), "right-hand")


@pytest.mark.parametrize(
    ("header", "column", "shows"), [("fog: 3", 1, True), ("fog: 3", 10, False), ("title: Clear", 10, True)]
)
def test_fog_covers_far_tiles_only(screenshot, header, column, shows):
    def with_pocket_of(tile):
        pocket = "#" * column + tile + "#" * (12 - column)
        return screenshot(header, *CORRIDOR, pocket, "#" * 13, seconds=0)

    assert (with_pocket_of("~") != with_pocket_of(".")).any() == shows
