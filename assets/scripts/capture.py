"""Film an Arcade run for the README, with a bot at the keys: `python -m assets.scripts.capture`."""

from pathlib import Path

import pygame
from PIL import Image

from game.modes.arcade.run import Run
from game.storage.saves.profile import Profile
from game.ui.app import FRAMES_PER_SECOND, App
from game.ui.directors.arcade import ArcadeDirector
from game.ui.play.pilots import BotPilot

TARGET = Path(__file__).parents[2] / "docs" / "images" / "arcade.gif"
SEED = 1
HEATS = range(3, 6)  # A trap, a sprint and the twins.
EVERY = 3  # Frames.


def main() -> None:
    app = App(Profile(None), lambda app, paths: None, headless=True)
    run = Run(SEED, "normal", taught={"block", "lift", "call", "twins"})
    app.push(screen := ArcadeDirector(app, run, BotPilot("trapper", SEED)).screen)
    canvas = app.window.canvas
    pictures: list[Image.Image] = []
    while app.top is screen and (run.step < HEATS.stop or screen.announcement):
        app.frame(EVERY)
        if run.step - bool(screen.announcement) in HEATS:
            pictures.append(Image.frombytes("RGB", canvas.get_size(), pygame.image.tobytes(canvas, "RGB")))
    first, *rest = (picture.quantize(255, dither=Image.Dither.NONE) for picture in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=1000 * EVERY // FRAMES_PER_SECOND, loop=0)
    app.close()


if __name__ == "__main__":
    main()
