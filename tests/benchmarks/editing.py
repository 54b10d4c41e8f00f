"""How long frames take while a level is painted: `python -m tests.benchmarks.editing`.

Times are by the clock on the wall, since what matters is how long a frame waits for the analysis and the draft,
which run beside it.
"""

import math
import os
import tempfile
import time

import numpy as np
import pygame

from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import FLOOR, KEY, MUD
from game.race.course.par import MOST_KEYS
from game.storage.saves.drafts import EditableLevel
from game.ui.app import FRAME_SECONDS
from game.ui.editor.panels import VIEW
from game.ui.editor.screen import EditorScreen
from tests.ui.driver import Driver

FRAMES_A_STROKE = 40


def hard_level(side):
    """Mud and the most keys allowed, which make the best route slowest to find."""
    maze = Recipe(side, side, kind="braid" if side < 500 else "division").maze(0, 0)
    tiles = maze.tiles.copy()
    spots = np.random.default_rng(0).choice(np.flatnonzero(tiles == FLOOR), 3 * MOST_KEYS, replace=False)
    tiles.flat[spots] = [KEY, MUD, MUD] * MOST_KEYS
    tiles[maze.start] = FLOOR
    return Level(Maze(tiles, maze.start), theme="tomb")


def painting_frames(driver, side=101, zoom=0, frames=240):
    """The seconds that each frame takes while the mouse drags wall, floor and mud in fast loops, at 60 frames a second.

    `zoom` is how many steps closer to go than the editor opens at.
    """
    editor = EditorScreen(driver.app, EditableLevel(hard_level(side)))
    driver.app.push(editor)
    driver.tap(*["equals"] * zoom)
    driver.wait(0.5)
    times = []
    for frame in range(frames):
        offset = 150 * math.sin(frame / 7), 140 * math.sin(frame / 5)
        point = driver.on_window((VIEW.centerx + offset[0], VIEW.centery + offset[1]))
        stroke, within = divmod(frame, FRAMES_A_STROKE)
        if not within:
            driver.post(pygame.MOUSEBUTTONUP, pos=point, button=pygame.BUTTON_LEFT)
            driver.down("621"[stroke % 3])
            driver.post(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT)
        driver.post(pygame.MOUSEMOTION, pos=point)
        began = time.perf_counter()
        driver.app.frame()
        times.append(time.perf_counter() - began)
        time.sleep(max(0, FRAME_SECONDS - times[-1]))
    assert editor.workspace.document.modified
    editor.workspace.give_up_changes()
    driver.app.dismiss(editor)
    return times


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(MAZERACE_HOME=home, SDL_AUDIODRIVER="dummy")
        driver = Driver(None)
        print(f"{'level':>10} {'zoom':>5} {'median':>9} {'99%':>9} {'worst':>9}")
        for side, zoom in ((101, 0), (101, 4), (101, 5), (2001, 0)):
            shares = np.percentile(painting_frames(driver, side, zoom), (50, 99, 100))
            print(f"{f'{side}x{side}':>10} {zoom:>+5}", *(f"{1000 * seconds:6.1f} ms" for seconds in shares))
        driver.close()


if __name__ == "__main__":
    main()
