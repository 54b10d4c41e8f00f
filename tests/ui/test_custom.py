import os
import time

import pygame
import pytest

from game.storage.bundled import EXAMPLES
from game.ui.browser.drawing import ROW_AREAS, ROWS
from game.ui.editor.screen import EditorScreen
from game.ui.menus.custom import CustomScreen
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.result import ResultScreen
from game.ui.screens.watch import WatchScreen


def level(title):
    return f"title: {title}\n\n#####\nS...E\n#...#\n#####\n"


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "pack").mkdir()
    for number in (1, 2, 10):
        (path / f"{number}.txt").write_text(level(f"Level {number}"))
    return path


@pytest.fixture
def browse(launch):
    return lambda folder=None: settle(launch(lambda app: CustomScreen(app, folder)))


def settle(game):
    screen = game.screen

    def done():
        time.sleep(0.002)
        return not screen.listing and (not screen.level_path or screen.level_path in screen.previews.known)

    game.wait_until(done)
    return game


def preview(game):
    return settle(game).screen.previews.known[game.screen.level_path]


def test_a_first_level_is_made_from_the_empty_folder_and_then_listed(browse, home):
    game = browse()
    assert (game.screen.folder, game.screen.files, game.screen.error) == (home / "levels", [], "")
    game.tap("return", "f2", "return", "escape")
    game.choose("Leave the editor")
    assert settle(game).screen.level_path == home / "levels" / "level.txt"


def test_every_example_has_a_picture_and_no_label_tells_which_is_dead(browse):
    game = browse()
    game.tap("right")
    assert settle(game).screen.folder == EXAMPLES
    verdicts = set()
    for _ in game.screen.files:
        assert preview(game).picture
        verdicts.add(preview(game).assessment.headline)
        game.tap("down")
    assert verdicts == {""}


def test_a_win_is_recorded_for_the_level_in_the_list(browse, folder):
    game = browse(folder)
    game.tap("return")
    game.win()
    game.wait_for(ResultScreen)
    game.tap("escape")
    assert "win" in game.app.profile.records.levels[preview(game).fingerprint].medals


def test_a_folder_plays_as_a_pack_in_natural_order(browse, folder):
    game = browse(folder)
    game.tap("p")
    titles = []
    for _ in range(3):
        titles.append(game.screen.heat.round.title)
        game.tap("n")
    assert titles == ["1 of 3 · Level 1", "2 of 3 · Level 2", "3 of 3 · Level 10"]


def test_watch_and_edit_open_the_chosen_level_and_an_edit_shows_on_return(browse, folder):
    game = browse(folder)
    game.tap("down", "space")
    assert isinstance(game.screen, WatchScreen)
    game.tap("escape")
    before = preview(game)
    game.tap("e")
    assert isinstance(game.screen, EditorScreen) and game.screen.workspace.name == "Level 2"
    game.tap("right", "space", "f2", "escape")
    game.choose("Leave the editor")
    game.wait_until(lambda: preview(game).fingerprint != before.fingerprint)


def test_the_mouse_walks_into_folders_and_back(browse, folder):
    game = browse(folder.parent)
    game.click(ROW_AREAS[[row.path for row in game.screen.rows].index(folder)].center)
    assert settle(game).screen.folder == folder
    game.click(ROW_AREAS[2].center)
    game.click(ROW_AREAS[2].center)
    assert isinstance(game.screen, RaceScreen) and game.screen.heat.round.title == "Level 2"
    game.go_home()
    settle(game).click(ROW_AREAS[0].center)
    assert settle(game).screen.row.path == folder


def test_bad_huge_and_vanished_files_are_explained(browse, folder):
    (folder / "1.txt").write_text("#####\nS.\n#####\n")
    os.truncate(folder / "2.txt", 2**30)
    if hasattr(os, "mkfifo"):
        os.mkfifo(folder / "pipe.txt")
    game = browse(folder)
    assert len(game.screen.files) == 3
    assert "Line 2, column 3" in preview(game).assessment.detail
    for key in ("return", "space", "e"):
        game.tap(key)
        assert isinstance(game.screen, LoadErrorScreen)
        game.tap("escape")
    settle(game).tap("down")
    assert preview(game).assessment.headline == "A large file"
    (folder / "10.txt").unlink()
    game.tap("down", "e")
    assert isinstance(game.screen, LoadErrorScreen)


def test_a_folder_that_will_not_open_says_why_and_can_be_left(browse, tmp_path):
    game = browse(tmp_path / "gone")
    assert "gone" in game.screen.error
    game.tap("return")
    assert settle(game).screen.folder == tmp_path and not game.screen.error


def test_of_thousands_of_files_only_those_in_view_are_read(browse, folder):
    for number in range(11, 2001):
        (folder / f"{number}.txt").write_text(level(number))
    game = browse(folder)
    game.wait(1)
    assert len(game.screen.previews.known) <= ROWS
    for _ in range(40):
        game.post(pygame.MOUSEWHEEL, x=0, y=-3)
        game.wait(0.1)
        settle(game)
    game.tap("end")
    assert preview(game).title == "2000" and len(game.screen.previews.known) <= 64
