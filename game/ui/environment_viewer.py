"""Pictures of a race that something else is stepping, for the Gymnasium environment."""

import time

import numpy as np
import pygame
from numpy.typing import NDArray

from game.race.live_race import LiveRace
from game.race.rules.clock import to_seconds
from game.storage.saves.settings import Settings
from game.ui.draw.hud import draw_race_bar
from game.ui.draw.stage import Stage
from game.ui.layout import CANVAS, WIDE_VIEW
from game.ui.play.countdown import Timeline
from game.ui.window.window import Window


class Viewer:
    def __init__(self, *, windowed: bool) -> None:
        self._window = Window(headless=False, fullscreen=False) if windowed else None
        self._canvas = self._window.canvas if self._window else pygame.Surface(CANVAS.size, depth=32)
        self._stage: Stage | None = None
        self._shown_at = 0.0

    def draw(self, race: LiveRace) -> None:
        if not self._stage or self._stage.race is not race:
            self._stage = Stage(Settings(), race, Timeline(0), WIDE_VIEW)
        stage = self._stage
        seconds = to_seconds(race.tick - stage.timeline.clock)
        stage.timeline.clock = stage.timeline.age = race.tick
        stage.update(seconds, race.news())
        self._canvas.blit(stage.board.tileset.backdrop, (0, 0))
        stage.draw(self._canvas)
        draw_race_bar(self._canvas, stage, race.course.level.title)
        if self._window:
            time.sleep(max(0.0, self._shown_at + seconds - time.perf_counter()))
            self._shown_at = time.perf_counter()
            pygame.event.clear()
            self._window.present()

    def pixels(self) -> NDArray[np.uint8]:
        rgb = bytearray(pygame.image.tobytes(self._canvas, "RGB"))
        return np.frombuffer(rgb, np.uint8).reshape(CANVAS.height, CANVAS.width, 3)

    def close(self) -> None:
        if self._window:
            pygame.display.quit()
