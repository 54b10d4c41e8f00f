"""Planning and lifting, with keys, a gamepad and the mouse."""

import pygame
import pytest

from game.maze.tiles import BLOCK
from game.storage.saves.records import Records
from game.ui.art.font import render
from game.ui.art.palette import GOLD
from game.ui.directors.arcade import arcade_screen
from game.ui.draw.board import center_of
from game.ui.screens.result import ResultScreen
from tests.race.test_blocks import JOIN, YARD
from tests.ui.test_flows import drop


@pytest.fixture
def yard(game, tmp_path):
    def open_yard(taught=("block", "lift"), difficulty="easy", rows=YARD):
        game.app.profile.change_records(lambda records: Records.add_lessons(records, set(taught)))
        game.app.change_settings(difficulty=difficulty)
        (tmp_path / "yard.txt").write_text("speed: 4\nblocks: 1\n\n" + "\n".join(rows))
        drop(game, tmp_path / "yard.txt")
        game.wait(0.3)
        return game.screen.heat

    return open_yard


@pytest.fixture
def heard(game, monkeypatch):
    sounds = []
    monkeypatch.setattr(game.app.audio, "play", sounds.append)
    return sounds


def by_keys(game, heat):
    while heat.cursors.players[0].cursor != JOIN:
        game.tap("right" if heat.cursors.players[0].cursor[1] < JOIN[1] else "left")
    game.tap("space", "space")


def by_gamepad(game, heat):
    def press(button):
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            game.post(kind, instance_id=4, button=button)
        game.wait()

    while (col := heat.cursors.players[0].cursor[1]) != JOIN[1]:
        press(pygame.CONTROLLER_BUTTON_DPAD_RIGHT if col < JOIN[1] else pygame.CONTROLLER_BUTTON_DPAD_LEFT)
    press(pygame.CONTROLLER_BUTTON_X)
    press(pygame.CONTROLLER_BUTTON_A)


def by_mouse(game, heat):
    for tile in (1, 1), JOIN, JOIN:  # The second click moves the block, and the third says go.
        game.click(game.screen.stage.on_canvas(center_of(tile)))


@pytest.mark.parametrize("make_plan", [by_keys, by_gamepad, by_mouse])
def test_a_block_is_set_and_the_bell_says_when_to_lift_it(game, yard, heard, make_plan):
    heat = yard()
    game.wait(3)
    assert heat.race.tick == 0, "the plan ends when the player says go"
    make_plan(game, heat)
    assert heat.race.placing == [[JOIN]]
    game.wait_until(lambda: "lift-now" in heard)
    assert "puzzled" in heard
    game.wait(0.25)
    game.tap("space")
    assert heat.race.robots[0].marooned
    assert "marooned" in heard
    game.run(heat.course.best.route)
    game.wait_for(ResultScreen)
    assert heat.race.result.winners


def test_nothing_covers_the_news_of_a_robot_marooned_at_the_top_of_the_view(game, yard):
    heat = yard(rows=(*YARD, *YARD[:1] * 7))
    by_keys(game, heat)
    game.wait_until(lambda: heat.cues[0])
    game.tap("space")
    game.wait_until(lambda: heat.race.robots[0].marooned)
    whole = pygame.mask.from_surface(render("MAROONED!", GOLD, 2))
    for _ in range(6):
        game.wait(0.1)
        shown = pygame.mask.from_threshold(game.app.window.canvas, GOLD, (1, 1, 1))
        assert any(shown.overlap_area(whole, (x, y)) == whole.count() for x in range(180, 320) for y in range(80))


def test_a_chance_that_goes_by_is_heard_to(game, yard, heard):
    heat = yard()
    by_mouse(game, heat)
    game.wait_until(lambda: heat.race.result)
    cues = [sound for sound in heard if sound.startswith("lift-")]
    assert (cues[0], set(cues[1:-1]), cues[-1]) == ("lift-now", {"lift-tick"}, "lift-missed")


def test_a_ghost_brings_its_own_block_and_lift(game, yard):
    heat = yard()
    by_mouse(game, heat)
    game.run(heat.course.best.route, lifts=[240])
    game.wait_for(ResultScreen)
    game.app.change_settings(difficulty="expert")
    game.tap("r")
    game.lose()
    again = game.screen.heat
    assert not any(again.race.placing)
    assert again.ghost.placing == [[JOIN]]
    assert again.ghost.paths[0] == heat.race.paths[0][: len(again.ghost.paths[0])]
    assert again.ghost.players[0].steps > JOIN[1]


def test_the_route_is_drawn_up_to_normal_and_not_on_hard(game, yard):
    def lane_colors(difficulty):
        yard(difficulty=difficulty)
        x, y = game.screen.stage.on_canvas(center_of((3, 6)))
        return {tuple(game.app.window.canvas.get_at((x, y + down)))[:3] for down in range(4, 9)}

    assert (120, 228, 232) in lane_colors("normal")
    assert (120, 228, 232) not in lane_colors("hard")


def test_an_illegal_tile_is_refused(game, yard, heard):
    heat = yard()
    game.click(game.screen.stage.on_canvas(center_of((0, 3))))
    assert BLOCK not in heat.race.tiles
    assert "error" in heard


def test_the_lesson_on_lifting_waits_for_the_first_move_and_then_for_the_lift(game, yard):
    heat = yard(taught=["block"])
    by_mouse(game, heat)
    game.wait(2)
    assert heat.race.tick == 0
    game.tap("left")
    game.wait(5)
    assert heat.awaits_lift
    game.tap("space")
    assert heat.race.robots[0].marooned
    game.wait_for(ResultScreen)
    assert "lift" in game.app.profile.records.taught


def test_arcade_waits_for_the_first_move_and_an_empty_bank_ends_the_plan(game):
    game.app.profile.records.taught |= {"block", "lift"}
    game.app.push(arcade_screen(game.app, seed=1))
    game.wait(3)
    assert game.screen.heat.race.tick == 0
    game.win()
    game.screen.director.run.bank = 1.0
    game.next_heat()
    game.wait(0.9)
    assert game.screen.heat.cursors
    game.wait(0.6)
    assert game.screen.heat.race.tick > 0


def test_the_call_cannot_lose_the_first_level_of_the_campaign(game):
    game.choose("Campaign")
    game.tap("return")
    game.wait_for_start()
    game.tap("space", "space")
    assert not game.screen.heat.race.result


def test_the_first_wrong_call_on_a_users_level_is_explained_and_the_next_loses(game, tmp_path):
    (tmp_path / "live.txt").write_text("########\nS......E\n########")
    drop(game, tmp_path / "live.txt")
    for ending in (None, "wrong-call"):
        game.wait_for_start()
        game.tap("space")
        result = game.screen.heat.race.result
        assert (result and result.ending) == ending
        game.tap("r")
