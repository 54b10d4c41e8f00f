"""Film an Arcade run for the README, with a bot at the keys: `python -m assets.scripts.capture`."""

from pathlib import Path

import pygame
from PIL import Image

from game.storage.profile import Profile
from game.ui.app import FRAMES_PER_SECOND, App
from game.ui.heat import bot_pilot
from game.ui.screens.arcade import ArcadeScreen

TARGET = Path(__file__).parents[2] / "docs" / "images" / "arcade.gif"
SEED = 1
HEATS = range(3, 7)  # A race, a dead maze, another race, and a new world.
EVERY = 3  # Frames.


def main() -> None:
    app = App(Profile(None), lambda app, paths: None, headless=True)
    app.push(screen := ArcadeScreen(app, SEED, bot_pilot("human", SEED)))
    canvas = app.window.canvas
    pictures: list[Image.Image] = []
    while app.top is screen and (screen.run.heat < HEATS.stop or screen.announcement):
        app.frame(EVERY)
        if screen.run.heat - bool(screen.announcement) in HEATS and (pictures or screen.heat.timeline.count <= 1):
            pictures.append(Image.frombytes("RGB", canvas.get_size(), pygame.image.tobytes(canvas, "RGB")))
    first, *rest = (picture.quantize(255, dither=Image.Dither.NONE) for picture in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=1000 * EVERY // FRAMES_PER_SECOND, loop=0)
    app.close()


if __name__ == "__main__":
    main()
