"""Seeded random input on every screen. Run as a module for a long run: EVENTS [SEED]."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

import pygame

from game.modes.two_player_match import Match
from game.storage.bundled import EXAMPLES
from game.storage.saves.replay_files import load_replay
from game.ui.browser import screen as browser
from game.ui.directors.match import start_match
from game.ui.directors.replay import ReplayDirector
from game.ui.input.buttons import scancodes
from game.ui.menus.title import TitleScreen
from game.ui.screens.match_over import MatchOverScreen
from tests.ui.driver import Driver

REPLAY = Path(__file__).resolve().parents[1] / "fixtures" / "saves" / "format-1.replay"
COMMON_KEYS = ["up", "down", "down", "left", "right", "return", "return", "space", "r", "n", "p", "w", "s", "tab"]


@contextmanager
def fenced_in(scratch):
    """Yields a copy of the examples. Any folder outside `scratch` leads there, so nothing else is opened or saved."""
    levels = shutil.copytree(EXAMPLES, scratch / "examples", dirs_exist_ok=True)
    go = browser.BrowserScreen._go

    def go_within(screen, folder, point_at=None):
        go(screen, folder if folder.resolve().is_relative_to(scratch.resolve()) else levels, point_at)

    with patch.object(browser.BrowserScreen, "_go", go_within):
        yield levels


def monkey(game, events, seed, scratch):
    """Returns how many events each kind of screen was sent."""
    with fenced_in(scratch) as levels:
        (levels / "bad.txt").write_text("#?#\nS.E\n")
        droppable = [levels, levels / "bad.txt", levels / "missing", *sorted(levels.iterdir())]
        return _roam(game, events, Random(seed), droppable)


def _roam(game, events, chance, droppable):
    visits = Counter()
    for number in range(events):
        if not game.app.screens:
            game.app.push(TitleScreen(game.app))
        if number % 200 == 0:
            # A fresh start on a random item, or the first few would get all the attention.
            game.go_home()
        if number % 200 == 0 and isinstance(game.app.screens and game.screen, TitleScreen):
            game.screen.menu = chance.choice((game.screen.front, game.screen.more))
            game.screen.menu.cursor.index = chance.randrange(len(game.screen.menu.items) - 1)
            game.tap("return")
        if number % 4000 == 1100 and game.app.screens:
            # No short run of random keys leads to these two.
            match = Match(0, "easy")
            match.points = [20, 8, 3]
            game.app.push(MatchOverScreen(game.app, match, lambda over: start_match(game.app, over)))
            game.app.push(ReplayDirector(game.app, load_replay(REPLAY), "A race").screen)
        if game.app.screens:
            visits[type(game.screen).__name__] += 1
            _act(game, chance, droppable)
        if chance.random() < 0.5:
            game.app.frame(chance.choice((1, 1, 4, 30)))
    return visits


def _act(game, chance, droppable):
    width, height = game.app.window.surface.get_size()
    spot = {"pos": (chance.randint(-9, width + 9), chance.randint(-9, height + 9))}
    pad = {"instance_id": chance.randrange(3)}
    tilt = chance.randint(-32768, 32767)
    key = chance.choice(COMMON_KEYS)
    any_key = {"scancode": chance.choice([0, 400, *scancodes().values()]), "mod": chance.choice((0, 0, 1, 64, 65))}
    size = chance.choice(
        ((1, 1), (1280, 720), (chance.randint(1, 1400), chance.randint(1, 800)), (640, 360), (640, 360))
    )
    deeds = {
        lambda: (game.down(key), game.up(key)): 35,
        lambda: game.down(key): 4,
        lambda: game.up(key): 8,
        lambda: (game.down("escape"), game.up("escape")): 1,
        lambda: (game.post(pygame.KEYDOWN, **any_key), game.post(pygame.KEYUP, **any_key)): 15,
        lambda: game.post(pygame.TEXTINPUT, text=chance.choice(("a", "7", "迷", "ß", "/", "😀", " ", "\x1b"))): 5,
        lambda: game.post(pygame.MOUSEMOTION, **spot, rel=(3, -2), buttons=(chance.randrange(2), 0, 0)): 8,
        lambda: game.post(pygame.MOUSEBUTTONDOWN, **spot, button=chance.randint(1, 5)): 7,
        lambda: game.post(pygame.MOUSEBUTTONUP, **spot, button=chance.randint(1, 5)): 4,
        lambda: game.post(pygame.MOUSEWHEEL, x=0, y=chance.randint(-3, 3), flipped=False): 2,
        lambda: game.post(pygame.CONTROLLERBUTTONDOWN, **pad, button=chance.randrange(16)): 3,
        lambda: game.post(pygame.CONTROLLERBUTTONUP, **pad, button=chance.randrange(16)): 4,
        lambda: game.post(pygame.CONTROLLERAXISMOTION, **pad, axis=chance.randrange(6), value=tilt): 2,
        lambda: game.post(pygame.CONTROLLERDEVICEADDED, device_index=9): 0.2,
        lambda: game.post(pygame.CONTROLLERDEVICEREMOVED, **pad): 0.2,
        lambda: game.post(chance.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED))): 0.7,
        lambda: (pygame.display.set_mode(size), game.post(pygame.VIDEORESIZE, size=size)): 0.7,
        lambda: game.post(pygame.DROPFILE, file=str(chance.choice(droppable))): 0.3,
    }  # fmt: skip
    chance.choices(list(deeds), list(deeds.values()))[0]()


def _long_run(events, seed="0"):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, MAZERACE_HOME=scratch, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        os.chdir(scratch)
        game = Driver()
        print(dict(monkey(game, int(events), int(seed), Path(scratch)).most_common()))
        game.close()


if __name__ == "__main__":
    _long_run(*sys.argv[1:])
