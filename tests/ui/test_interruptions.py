"""Pauses, other windows, dropped files and keys that stay down."""

import os

import pygame
import pytest

from game.storage.bundled import EXAMPLES
from game.ui.layout import WIDE_VIEW
from game.ui.screens.pause import PauseScreen
from game.ui.screens.race import RaceScreen
from tests.ui.test_flows import drop


@pytest.fixture
def text_input(monkeypatch):
    """Its last item is whether text input is on. pygame cannot be asked."""
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append(False))
    return states


def seed_entry(game):
    game.choose("Scores and seeds")
    game.tap("tab")


def initials_entry(game):
    game.tap("return")
    game.win()
    game.tap("escape")
    game.choose("End this run")
    game.wait(0.5)


@pytest.mark.parametrize("reach", [seed_entry, initials_entry])
def test_text_input_is_on_exactly_while_a_text_entry_is_showing(game, text_input, reach):
    reach(game)
    assert text_input[-1]
    game.tap("f11", "f11")
    assert text_input[-1]
    drop(game, EXAMPLES / "first_steps.txt")
    assert not text_input[-1]
    game.tap("escape")
    game.choose("Leave")
    assert text_input[-1]
    game.tap("escape")
    assert not text_input[-1]


def test_a_letter_that_stays_down_does_not_turn_a_dial(game):
    initials_entry(game)
    game.down("w")
    game.type("w")
    game.wait(1)
    game.tap("return")
    assert game.app.settings.initials == "W"


def test_a_direction_held_for_the_race_does_not_scroll_the_pause_menu(game):
    game.tap("return")
    game.down("down")
    game.tap("escape")
    game.wait(0.45)
    assert game.screen.menu.item.label == "Resume"
    game.up("down")
    game.down("down")
    game.wait(0.45)
    assert game.screen.menu.cursor.index > 1, "a fresh press repeats"


@pytest.mark.parametrize("width", [8, 60])
def test_the_maze_stays_hidden_until_the_clock_runs_again(game, tmp_path, width):
    pictures = []
    for wall in ".#":
        (path := tmp_path / "level.txt").write_text(f"...{wall}{'#' * (width - 2)}\nS{'.' * width}E\n{'#' * width}##\n")
        drop(game, path)
        heat = game.screen.heat
        game.wait_until(lambda heat=heat: heat.timeline.clock > 0)
        game.tap("escape", "escape")
        stopped_at = heat.timeline.clock
        game.wait(0.5)
        assert heat.timeline.clock == stopped_at
        pictures.append(pygame.image.tobytes(game.app.window.canvas.subsurface(WIDE_VIEW), "RGB"))
        game.go_home()
    assert len(set(pictures)) == 1


def test_a_level_saved_from_another_window_is_shown_and_then_waits(game, tmp_path):
    (path := tmp_path / "mine.txt").write_text("####\nS..E\n####\n")
    drop(game, path)
    game.post(pygame.WINDOWFOCUSLOST)
    game.wait()
    path.write_text("####\nS*.E\n####\n")
    os.utime(path, (1, 1))
    game.wait(0.3)
    _, race = game.app.screens
    assert isinstance(race, RaceScreen)
    assert race.stage.gems == 1
    game.wait(10)
    assert isinstance(game.screen, PauseScreen)
    assert race.heat.race.tick == 0
    game.tap("escape")
    game.win()
    assert race.heat.race.result.winners


def test_two_players_on_one_tile_are_drawn_apart(game):
    game.choose("Two players")
    game.set_blocks([])
    game.wait_for_start()
    game.down("d")
    game.down("right")
    game.wait(0.1)
    first, second = game.screen.heat.race.players
    assert first.cell == second.cell
    assert len({figure.point for figure in game.screen.stage.players}) == 2
