"""A visit to every screen and world. Run as a module, it saves a picture of each: FOLDER [WIDTHxHEIGHT]."""

import os
import sys
import tempfile
import time
from pathlib import Path

import pygame

from game.language import tr
from game.modes.arcade.run import Run
from game.race.rules.perks import PERK_BITS
from game.storage.bundled import EXAMPLES
from game.ui.directors.arcade import arcade_screen
from game.ui.loading_jobs import Progress
from game.ui.menus.arcade import ArcadeScreen
from game.ui.menus.custom import CustomScreen
from game.ui.screens.ending import EndingScreen
from game.ui.screens.loading import LoadingScreen
from game.ui.screens.perks import PerkScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.victory import VictoryScreen
from tests.ui.driver import Driver


def tour(game, scratch):
    """Yields a name whenever there is something new to see."""
    game.wait(1.6)
    yield "title"
    game.choose("More…")
    game.wait(0.2)
    yield "title-more"
    for visit in (_arcade, _campaign, _versus, _watch, _detour, _daily, _menus, _editor, _sharing):
        yield from visit(game)
        game.go_home()
    yield from _dropped(game, scratch)


def _arcade(game):
    game.app.push(arcade_screen(game.app, seed=1))
    screen, seen = game.screen, set()
    game.wait(1.2)
    yield "arcade-first"
    while screen.director.run.step <= 6:
        heat = screen.heat
        if screen.director.run.step in (2, 5, 6):
            game.wait(0.6)
            yield f"arcade-{screen.director.run.step}"
        game.win()
        game.wait(0.15)
        if (name := f"arcade-{heat.race.result.ending}") not in seen:
            seen.add(name)
            yield name
        if screen.director.run.step == 2:
            game.app.compute(int).result()
            game.wait_until(lambda: screen.sliding)
            game.wait(0.25)
            yield "arcade-slide"
        if screen.director.run.offer:
            game.wait_for(PerkScreen)
            game.wait(0.5)
            yield "perks"
            game.tap("return")
        game.next_heat()
    game.app.push(ArcadeScreen(game.app))
    game.wait(0.2)
    yield "arcade-menu"
    game.tap("escape")
    run = Run(1, "normal", perks=list(PERK_BITS)[:9], score=64_250)
    game.app.push(VictoryScreen(game.app, run, [], game.app.pop, may_go_on=True))
    game.wait(3)
    yield "arcade-victory"
    game.tap("return")
    game.lose()
    game.wait(0.3)
    yield "arcade-lost"
    game.next_heat()
    game.lose_run()
    game.wait(0.4)
    game.type("fox")
    yield "game-over-initials"
    game.tap("return")
    yield "game-over"


def _campaign(game):
    game.choose("Campaign")
    game.tap("return")
    game.wait(2)
    yield "campaign-level"
    game.win()
    game.wait_for(ResultScreen)
    game.wait(0.2)
    yield "result-won"
    game.tap("r")
    game.wait(1.8)
    yield "ghost"
    game.tap("escape")
    game.wait(0.2)
    yield "pause"
    game.choose("Leave")
    game.wait(0.2)
    yield "campaign"
    game.tap("down", "return", "return")
    game.wait(3)
    yield "large-level"
    game.wait_for(ResultScreen)
    game.wait(0.2)
    yield "result-lost"
    game.app.push(EndingScreen(game.app, [("win", "par")] * 64))
    game.wait(1)
    yield "ending"


def _versus(game):
    game.choose("Two players")
    game.wait(1.5)
    yield "versus"
    game.win()
    game.wait(0.3)
    yield "versus-won"
    game.next_heat()
    game.lose_run()
    game.wait(0.2)
    yield "versus-over"


def _watch(game):
    game.choose("Watch the robot")
    game.tap("right", "right", "right")
    game.wait(0.5)
    yield "watch"
    game.tap("return", "return", "return", *["up"] * 5)
    game.wait(2)
    yield "watch-verdict"


def _detour(game):
    game.choose("Detour")
    game.tap(*["tab"] * 5)
    game.wait(0.2)
    yield "detour-chapters"
    game.tap("return", "space")
    game.wait(0.5)
    yield "detour"
    game.tap("return", "return")
    game.wait_until(lambda: game.screen.heat.race.result)
    game.wait(0.2)
    yield "detour-result"
    game.go_home()
    game.choose("How to play")
    game.wait(4)
    yield "how-to-play"


def _daily(game):
    game.choose("Daily run")
    game.win()
    game.tap("escape")
    game.wait(0.2)
    yield "daily-pause"
    game.choose("End this run")
    game.wait(0.4)
    game.tap("return")
    yield "daily-over"
    game.tap("return")
    game.choose("Daily Detour")
    game.tap("space", "return", "escape")
    game.wait(0.2)
    yield "daily"


def _menus(game):
    for name, *path in (
        ("scores", "Scores and seeds"),
        ("settings", "Settings"),
        ("keys", "Settings", "Keys…"),
        ("custom", "Custom levels"),
        ("editor", "Level editor"),
    ):
        for label in path:
            game.choose(label)
        game.wait(0.3)
        yield name
        if name == "scores":
            game.tap("tab")
            game.type("4821")
            game.wait(0.2)
            yield "seed"
        game.go_home()


def _editor(game):
    game.choose("Level editor")
    for name, key in (
        ("details", "f4"),
        ("size", "f5"),
        ("new", "f6"),
        ("open", "f7"),
        ("save", "f3"),
        ("menu", "escape"),
    ):
        game.tap(key)
        game.wait(0.3)
        yield f"editor-{name}"
        game.tap("escape")
    game.post(pygame.KEYDOWN, scancode=pygame.KSCAN_M, key=pygame.K_m, mod=0)
    game.wait(0.3)
    yield "editor-mirror"


def _sharing(game):
    game.app.push(browser := CustomScreen(game.app, EXAMPLES))
    _wait_for_previews(game, browser)
    yield "custom-examples"
    game.tap("tab")
    game.wait(0.2)
    yield "packs"
    game.choose("Add it to a pack…")
    game.wait(0.2)
    yield "pack-name"
    game.go_home()
    game.choose("Campaign")
    game.tap("left", "return")
    game.win()
    game.wait_for(ResultScreen)
    game.wait(0.5)
    game.tap("tab")
    game.go_home()
    game.choose("Replays")
    _wait_for_previews(game, game.screen)
    yield "replays"
    game.post(pygame.DROPFILE, file=str(game.screen.level_path))
    game.wait(0.3)
    yield "replay-offer"
    game.go_home()
    game.app.push(
        LoadingScreen(game.app, tr("Loading"), Progress(tr("Reading {name}", name="")), bool, int, cancellable=True)
    )
    game.wait(0.5)
    yield "loading"


def _wait_for_previews(game, browser):
    game.wait_until(lambda: time.sleep(0.002) or len(browser.previews.known) >= min(6, len(browser.files) or 1))
    game.wait(0.2)


def _dropped(game, scratch):
    (scratch / "unclear.txt").write_text("#########\nS...X...#\n###.X.#.#\n#...X...E\n#########\n")
    (scratch / "broken.txt").write_text("format: 1\n\n#######\nS..?..E\n#.....#\n#######\n")
    for name, path in (
        ("notes", EXAMPLES / "island.txt"),
        ("fog", EXAMPLES / "night_vault.txt"),
        ("reading", scratch / "unclear.txt"),
        ("trouble", scratch / "broken.txt"),
    ):
        game.post(pygame.DROPFILE, file=str(path))
        game.wait(1)
        yield name
        game.go_home()


def _save_pictures(folder, size="1280x720"):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(MAZERACE_HOME=scratch, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        game = Driver()
        pygame.display.set_mode([int(side) for side in size.split("x")])
        Path(folder).mkdir(parents=True, exist_ok=True)
        for number, name in enumerate(tour(game, Path(scratch))):
            pygame.image.save(game.app.window.surface, Path(folder) / f"{number:02}-{name}.png")
        game.close()


if __name__ == "__main__":
    _save_pictures(*sys.argv[1:])
