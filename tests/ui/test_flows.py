"""Whole visits to the game, through the real loop."""

import os

import pygame
import pytest

from game.maze.grid import EAST
from game.modes.arcade.heats import FIRST_DEAD_HEAT
from game.modes.arcade.run import Run
from game.race.course.par import best_run
from game.storage.bundled import EXAMPLES
from game.ui.directors.arcade import arcade_screen
from game.ui.menus.title import TitleScreen
from game.ui.screens.game_over import GameOverScreen
from game.ui.screens.load_error import LoadErrorScreen
from game.ui.screens.match_over import MatchOverScreen
from game.ui.screens.pause import PauseScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.result import ResultScreen

WASD = "d", "s", "a", "w"


def drop(game, path):
    game.post(pygame.DROPFILE, file=str(path))
    game.wait()


def test_from_the_title_through_an_arcade_run_to_a_saved_high_score(launch):
    game = launch()
    game.tap("return")
    run = game.screen.director.run
    for _ in range(5):
        game.win()
        game.next_heat()
    assert run.perks
    game.lose_run()
    assert isinstance(game.screen, GameOverScreen)
    game.wait(0.5)
    game.tap("w", "a", "s")
    game.type("was")
    game.tap("return", "return")
    assert game.screen.director.run.step == 1, "one key starts the next run"
    (score,) = launch().app.profile.records.scores
    assert (score.initials, score.points, score.heats, score.seed) == ("WAS", run.score, 5, run.seed)
    assert score.points >= 500


def test_the_call_cannot_cost_a_life_before_it_has_been_taught(game):
    game.tap("return")
    game.wait_until(lambda: game.screen.heat.running)
    game.tap("space")
    game.win()
    assert game.screen.director.run.lives == 3


def test_quitting_in_the_middle_of_a_run_keeps_its_score(launch):
    game = launch()
    game.tap("return")
    game.win()
    points = game.screen.director.run.score
    game.post(pygame.QUIT)
    game.wait()
    assert not game.app.screens
    assert [score.points for score in launch().app.profile.records.scores] == [points]


def test_a_campaign_medal_and_ghost_are_there_after_a_restart(launch):
    game = launch()
    game.choose("Campaign")
    game.tap("return")
    game.win()
    time = game.screen.heat.race.tick
    game = launch()
    (best,) = game.app.profile.records.levels.values()
    assert (best.medals, best.ticks) == ({"win", "par"}, time)
    game.choose("Campaign")
    assert game.screen.cursor.index == 1, "the picker opens on the first level not yet won"
    game.tap("left", "return")
    game.wait_for(ResultScreen)
    ghost = game.screen.heat.ghost
    assert (ghost.result.winner, ghost.tick) == ("player", time)


def test_one_key_retries_and_one_goes_on(game):
    game.choose("Quick race")
    first = game.screen.heat
    game.lose()
    game.wait_for(ResultScreen)
    game.tap("r")
    assert game.screen.heat is not first
    assert game.screen.heat.course.maze == first.course.maze
    game.tap("n")
    assert game.screen.heat.course.maze != first.course.maze


def test_a_typed_seed_gives_its_mazes(game):
    game.choose("Scores and seeds")
    game.tap("tab")
    game.type("48x29")
    game.tap("backspace")
    game.type("1")
    game.tap("return")
    assert game.screen.heat.course.maze == Run(4821, "easy").deal(1).maze


def test_two_players_each_have_their_own_keys_and_block_and_gems_count(game):
    game.choose("Two players")
    match, heat = game.screen.director.match, game.screen.heat
    game.wait(0.3)
    game.tap("space", "space", "rshift")
    assert heat.cursors, "the race waits for both"
    game.tap("rshift")
    first, second = heat.race.placing
    assert len(first) == len(second) == 1
    game.run(best_run(heat.race.maze_now()).route)
    gems = heat.race.players[1].gems
    assert match.points == [0, 3 + gems, 0]
    game.next_heat()
    game.run(best_run(game.screen.heat.course.maze, with_gems=True).route, WASD)
    assert match.points[0] % 3 == game.screen.heat.race.players[0].gems % 3
    assert match.points[0] >= game.screen.heat.race.players[0].gems > 0
    game.next_heat()
    game.lose_run()
    assert isinstance(game.screen, MatchOverScreen)
    assert match.champion == 2


def test_two_players_on_gamepads_are_shown_the_button_that_calls(game):
    game.choose("Two players")
    for _ in range(FIRST_DEAD_HEAT - 1):
        game.win()
        game.next_heat()
    game.post(pygame.CONTROLLERBUTTONDOWN, instance_id=4, button=pygame.CONTROLLER_BUTTON_A)
    game.wait()
    assert "No way out!" in [action.label for action in game.screen.actions()]


def test_losing_focus_pauses_hides_the_maze_and_lets_go_of_the_keys(game):
    drop(game, EXAMPLES / "first_steps.txt")
    heat = game.screen.heat
    game.wait_until(lambda: heat.running)
    game.down("right")
    game.post(pygame.WINDOWFOCUSLOST)
    game.wait(5)
    assert isinstance(game.screen, PauseScreen)
    assert heat.race.tick == 0
    game.tap("escape")
    game.wait(2)
    assert heat.race.tick > 0
    assert heat.race.players[0].steps == 1


def test_a_key_press_shows_in_the_next_frame(game):
    game.app.push(arcade_screen(game.app, seed=1))
    game.wait_until(lambda: game.screen.heat.running)
    before = game.screen.stage.players[0].point[0]
    game.down("right")
    game.wait()
    figure = game.screen.stage.players[0]
    assert figure.pose == "run"
    assert figure.point[0] > before


def test_a_level_reloads_when_saved_and_a_bad_one_does_not_close_the_game(game, tmp_path):
    path = tmp_path / "mine.txt"
    for edition, (middle, screen) in enumerate([("S..E", RaceScreen), ("S.E", LoadErrorScreen), ("S*.E", RaceScreen)]):
        path.write_text(f"####\n{middle}\n####\n")
        os.utime(path, (edition, edition))
        if not edition:
            drop(game, path)
        game.wait(0.3)
        assert isinstance(game.screen, screen)
    assert game.screen.stage.gems == 1
    game.tap("escape")
    game.choose("Leave")
    assert isinstance(game.screen, TitleScreen)


def test_files_dropped_together_play_as_a_pack(game):
    game.post(pygame.DROPFILE, file=str(EXAMPLES / "first_steps.txt"))
    drop(game, EXAMPLES / "island.txt")
    assert (len(game.app.screens), game.screen.heat.round.title) == (2, "1 of 2 · First Steps")
    game.tap("n")
    assert (len(game.app.screens), game.screen.heat.round.title) == (2, "2 of 2 · The Island")


def test_watch_steps_forward_and_back_and_reaches_a_verdict(game):
    game.choose("Watch the robot")
    game.tap("r", "space")
    first = game.screen.decision
    game.tap("right", "right")
    game.wait(1)
    assert game.screen.decision != first
    game.tap("left", "left")
    assert game.screen.decision == first
    game.tap("space", *["up"] * 8)
    game.wait(0.2)
    assert game.screen.decision is None


def test_settings_and_keys_persist(launch):
    game = launch()
    game.choose("Settings")
    game.tap("right", "down", "left", "down", "down", "down", "return", "down", "right")
    game.choose("Keys…")
    game.choose("Player 1: Right")
    game.tap("l")
    game.choose("Player 1: Up")
    game.tap("r")
    game = launch()
    settings = game.app.settings
    assert (settings.difficulty, settings.music_volume) == ("normal", 5)
    assert settings.reduced_motion
    assert settings.high_contrast
    drop(game, EXAMPLES / "first_steps.txt")
    heat = game.screen.heat
    game.run(heat.course.best.route, ("l", "s", "a", "r"))
    assert heat.race.result.winners
    game.tap("w")
    assert game.screen.heat is not heat, "the key that was displaced now retries"


def test_a_damaged_save_is_announced_on_screen(launch, home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    assert "damaged" in launch().app.toasts.showing


@pytest.mark.parametrize("size", [(1280, 720), (1001, 777), (333, 900)])
@pytest.mark.presents
def test_the_mouse_works_menus_and_hints_at_any_size(game, size):
    pygame.display.set_mode(size)
    game.wait()
    for label in ("More…", "Quick race"):
        game.click(game.screen.menu.areas[game.labels.index(label)].move(-40, 0).center)
    assert isinstance(game.screen, RaceScreen)
    game.lose()
    game.wait_for(ResultScreen)
    leave = [action.label for action in game.screen.actions() if action.label].index("Leave")
    game.click(next(area.center for area, hint, _ in game.screen._clickable if hint == leave))
    assert isinstance(game.screen, TitleScreen)


def test_a_gamepad_plays_and_pulling_it_out_pauses(game):
    game.post(pygame.CONTROLLERBUTTONDOWN, instance_id=4, button=pygame.CONTROLLER_BUTTON_A)
    game.wait()
    heat = game.screen.heat
    game.wait_until(lambda: heat.running)
    for tilt in (9000, 25000, 17000, 30000, 0):
        game.post(pygame.CONTROLLERAXISMOTION, instance_id=4, axis=pygame.CONTROLLER_AXIS_LEFTX, value=tilt)
    game.wait(0.5)
    assert (heat.race.players[0].steps, heat.race.players[0].heading) == (1, EAST)
    game.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=4)
    game.wait()
    assert isinstance(game.screen, PauseScreen)


@pytest.mark.presents
def test_a_still_screen_is_not_redrawn(game, monkeypatch):
    game.choose("Settings")
    game.wait(0.5)
    flips = []
    monkeypatch.setattr(pygame.display, "update", lambda areas: flips.append(1))
    game.wait(1)
    game.tap("down")
    assert len(flips) == 1


def test_with_no_audio_device_the_game_plays_on(launch, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    game = launch()
    game.tap("return")
    game.win()
    assert (pygame.mixer.get_init(), game.screen.director.run.wins) == (None, 1)
