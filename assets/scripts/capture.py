"""Film Arcade's choice for the README, with a bot at the keys: `python -m assets.scripts.capture`."""

from pathlib import Path

import pygame
from PIL import Image

from game.modes.arcade.heats import FIRST_CHOICE_HEAT
from game.modes.arcade.run import Run
from game.race.plan.block_cursor import BlockCursors
from game.race.rules.clock import to_ticks
from game.race.solver.detours_by_tile import ranked_tiles
from game.storage.saves.profile import Profile
from game.ui.app import FRAMES_PER_SECOND, App
from game.ui.directors.arcade import ArcadeDirector
from game.ui.play.pilots import BotPilot

TARGET = Path(__file__).parents[2] / "docs" / "images" / "arcade.gif"
SEED = 9
EVERY = 3  # Frames.
_TICKS_A_LOOK = to_ticks(2.2)
_TICKS_AFTERWARDS = to_ticks(0.9)


class _WeighingPilot(BotPilot):
    """It looks at the longest detour, and then at the tile that it has chosen, so that the film shows both."""

    def plan(self, cursors: BlockCursors, who: int, tick: int) -> None:
        longest = ranked_tiles(cursors.course, most=1)[0][0]
        cursors.point_at(who, longest if tick < _TICKS_A_LOOK else self._plan.blocks[0])
        if tick >= 2 * _TICKS_A_LOOK:
            cursors.set_block(who)
            cursors.players[who].ready = True


def main() -> None:
    app = App(Profile(None), lambda app, paths: None, headless=True)
    run = Run(SEED, "normal", taught={"block", "lift"}, step=FIRST_CHOICE_HEAT)
    app.push(screen := ArcadeDirector(app, run, _WeighingPilot("gambler", SEED)).screen)
    canvas, heat = app.window.canvas, screen.heat
    pictures: list[Image.Image] = []
    while not heat.race.result or heat.since_finish < _TICKS_AFTERWARDS:
        app.frame(EVERY)
        pictures.append(Image.frombytes("RGB", canvas.get_size(), pygame.image.tobytes(canvas, "RGB")))
    first, *rest = (picture.quantize(255, dither=Image.Dither.NONE) for picture in pictures)
    milliseconds = [1000 * EVERY // FRAMES_PER_SECOND] * len(rest) + [2000]
    first.save(TARGET, save_all=True, append_images=rest, duration=milliseconds, loop=0)
    app.close()


if __name__ == "__main__":
    main()
