"""Slow jobs are held at a gate, so that nothing here depends on the machine's speed."""

import pkgutil
import threading
import time
from concurrent.futures import CancelledError
from itertools import islice

import numpy as np
import pygame
import pytest

from game.formats import load
from game.kernels.kernel import interpreted
from game.maze.generate.recipes import Recipe
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import FLOOR, GEM, KEY
from game.maze.time_estimates import seconds_to_make_course
from game.maze.walkers.walking import walk
from game.race.streams.maze_filter import race_mazes
from game.storage.level_files import open_file
from game.ui.editor.screen import EditorScreen
from game.ui.loading_jobs import Progress
from game.ui.menus.custom import CustomScreen
from game.ui.playlist import Playlist, random_entries
from game.ui.screens.loading import LoadingScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.watch import WatchScreen


@pytest.fixture
def hold(monkeypatch):
    """Make a function wait until the event that this returns is set."""
    gate = threading.Event()

    def slow_down(game, target):
        function = pkgutil.resolve_name(target)

        def held(*arguments):
            assert threading.current_thread() is not threading.main_thread()
            gate.wait()
            return function(*arguments)

        game.app.seconds_to_block = 0
        monkeypatch.setattr(target, held)
        return gate

    yield slow_down
    gate.set()


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "pack").mkdir()
    for number in (1, 2, 3):
        (folder / f"{number}.txt").write_text(f"title: {number}\n\n#####\nS...E\n#####\n")
    return folder


@pytest.fixture
def browser(launch, pack):
    game = launch(lambda app: CustomScreen(app, pack))
    game.wait_until(lambda: time.sleep(0.002) or game.screen.files)
    return game


def finish(game):
    game.wait_until(lambda: time.sleep(0.002) or not isinstance(game.screen, LoadingScreen))


def picture(game):
    return pygame.image.tobytes(game.app.window.canvas, "RGB")


@pytest.mark.parametrize(
    ("before", "key", "slow", "opens"),
    [
        ((), "return", "game.storage.saves.file_answers.read_file", RaceScreen),
        ((), "return", "game.ui.loading_jobs.make_course", RaceScreen),
        ((), "space", "game.ui.screens.watch.traced_walk", WatchScreen),
        (("space",), "return", "game.ui.screens.watch.traced_walk", WatchScreen),
        ((), "e", "game.ui.editor.opening.open_file", EditorScreen),
        (("e",), "p", "game.ui.loading_jobs.make_course", RaceScreen),
    ],
)
def test_a_slow_job_can_be_cancelled_or_waited_for(browser, hold, before, key, slow, opens):
    browser.tap(*before)
    screens, gate = list(browser.app.screens), hold(browser, slow)
    browser.tap(key)
    assert isinstance(browser.screen, LoadingScreen)
    browser.tap("escape")
    assert browser.app.screens == screens
    browser.tap(key)
    gate.set()
    finish(browser)
    assert type(browser.screen) is opens and len(browser.app.screens) <= len(screens) + 1


def test_a_short_wait_shows_nothing_and_a_long_one_moves_and_can_be_closed(browser, hold):
    hold(browser, "game.ui.loading_jobs.make_course")
    browser.wait(0.5)
    before = picture(browser)
    browser.tap("return")
    browser.wait(0.2)
    assert picture(browser) == before
    browser.wait(0.4)
    browser.wait_until(lambda: time.sleep(0.002) or "best route" in browser.screen.progress.stage)
    shown = picture(browser)
    browser.wait(0.1)
    assert before != shown != picture(browser)
    browser.post(pygame.QUIT)
    browser.wait()
    assert not browser.app.screens


def test_cancelling_the_next_level_keeps_this_one_and_skips_none(browser, hold):
    browser.tap("p")
    gate = hold(browser, "game.ui.loading_jobs.make_course")
    browser.tap("n", "escape", "r")
    assert browser.screen.heat.round.title == "1 of 3 · 1"
    gate.set()
    browser.tap("n")
    finish(browser)
    assert browser.screen.heat.round.title == "2 of 3 · 2"


def test_random_mazes_are_made_in_the_background_and_in_the_streams_order(game, hold):
    recipe, gate = Recipe(15, 15), hold(game, "game.ui.playlist.next_race_level")
    Playlist(game.app, random_entries(7, recipe)).play_next()
    gate.set()
    for _, maze in islice(race_mazes(7, recipe), 3):
        finish(game)
        assert game.screen.heat.course.maze == maze
        game.tap("n")


def test_a_slow_save_cannot_be_cancelled(launch, hold, pack):
    game = launch(lambda app: EditorScreen(app, open_file(pack / "1.txt")))
    game.tap("right", "5", "space")
    gate = hold(game, "game.storage.level_files.write_level")
    game.tap("f2", "escape")
    assert game.screen.heading == "Saving"
    gate.set()
    finish(game)
    assert load(pack / "1.txt").maze.find(GEM) == [(1, 1)] and not game.screen.workspace.document.modified


def test_a_cancelled_search_stops_at_its_next_kernel():
    level, progress = Level(Recipe().maze(0, 0)), Progress()
    engine = progress.engine(0)
    progress.cancel()
    with pytest.raises(CancelledError):
        walk(level.maze, engine=engine)


@pytest.mark.parametrize(("keys", "compiles"), [(0, False), (10, True)])
def test_only_a_long_search_asks_for_the_compiler(monkeypatch, keys, compiles):
    asked = []
    monkeypatch.setattr("game.kernels.engines._compiler", lambda: asked.append(True) or (interpreted, None))
    tiles = np.full((1001, 1001), FLOOR, np.uint8)
    tiles[1, :keys] = KEY
    level = Level(Maze(tiles, (0, 0)))
    Progress().engine(seconds_to_make_course(level.maze, level.rivals))
    assert bool(asked) == compiles


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_play_opens_its_window_before_it_makes_the_maze_and_esc_is_no_error(mazerace, monkeypatch, options):
    gate = threading.Event()

    def slow_maze(*_):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE))
        gate.wait()

    monkeypatch.setattr(Recipe, "maze", slow_maze)
    ran = mazerace("play", "--seed", 1, *options)
    gate.set()
    assert (ran.status, ran.out, ran.err) == (0, "", "")
