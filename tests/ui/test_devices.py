import os
import sys
from itertools import permutations

import pygame
import pytest

from game.ui.art.sprite_sheets import index
from game.ui.input.buttons import Button, Press
from game.ui.screens.pause import PauseScreen
from game.ui.screens.race import RaceScreen
from game.ui.screens.result import ResultScreen
from tests.ui.sdl import VirtualPad, drop

LEVEL = "#######\n#S...E#\n#.#####\n#.#####\n#######\n"
LATIN_NAME = os.fsdecode(b"caf\xe9.txt") if sys.platform == "linux" else None

any_bytes_make_a_name = pytest.mark.skipif(not LATIN_NAME, reason="file names here are always Unicode")


@pytest.fixture
def new_pad(monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    pads = []

    def plug_in(model="Pad", usb_id=(0, 0)):
        pads.append(VirtualPad(model, usb_id))
        return pads[-1]

    yield plug_in
    for pad in pads:
        pad.pull_out()


def sides_steered(game, pad):
    game.wait()
    pad.set_button(pygame.CONTROLLER_BUTTON_DPAD_DOWN, True)
    game.wait()
    sides = [side for side in (0, 1) if game.app.controls.held_headings(side)]
    pad.set_button(pygame.CONTROLLER_BUTTON_DPAD_DOWN, False)
    game.wait()
    return sides


def test_a_pad_that_comes_and_goes_within_a_frame_costs_no_key_press(new_pad, game):
    game.down("down")
    new_pad().pull_out()
    game.wait()
    assert game.screen.menu.cursor.index == 1


def test_a_pad_starts_a_race_and_pulling_it_out_pauses(new_pad, game):
    pad = new_pad()
    game.wait()
    pad.set_button(pygame.CONTROLLER_BUTTON_A, True)
    game.wait()
    game.wait_until(lambda: game.screen.heat.running)
    pad.pull_out()
    game.wait()
    assert isinstance(game.screen, PauseScreen)


@pytest.mark.parametrize("leaver", [0, 1])
def test_players_keep_their_sides_while_a_pad_is_away_and_when_it_is_back(new_pad, game, leaver):
    pads = new_pad(), new_pad()
    assert [sides_steered(game, pad) for pad in pads] == [[0], [1]]
    pads[leaver].pull_out()
    assert sides_steered(game, pads[1 - leaver]) == [1 - leaver]
    pads[leaver].plug_in()
    assert [sides_steered(game, pad) for pad in pads] == [[0], [1]]


@pytest.mark.parametrize("order", list(permutations((0, 1))))
def test_unlike_pads_that_both_leave_find_their_own_sides(new_pad, game, order):
    pads = new_pad("Red"), new_pad("Blue")
    game.wait()
    for pad in pads:
        pad.pull_out()
    for side in order:
        pads[side].plug_in()
    assert [sides_steered(game, pad) for pad in pads] == [[0], [1]]


def test_a_spare_pad_takes_the_side_that_was_left(new_pad, game):
    flat, other = new_pad("Red"), new_pad("Blue")
    game.wait()
    flat.pull_out()
    assert [sides_steered(game, pad) for pad in (new_pad("Spare"), other)] == [[0], [1]]


@any_bytes_make_a_name
def test_a_dropped_file_whose_name_is_not_utf8_plays_with_those_dropped_beside_it(game, tmp_path):
    names = "first.txt", LATIN_NAME, "last.txt"
    for name in names:
        (tmp_path / name).write_text(LEVEL)
        drop(pygame.DROPFILE, os.fsencode(tmp_path / name))
    titles = []
    for _ in names:
        game.wait_for(RaceScreen)
        titles.append(game.screen.heat.round.title)
        game.win()
        game.wait_for(ResultScreen)
        game.wait(1)
        game.tap("return")
    assert [title.split(" · ")[1][:3].lower() for title in titles] == ["fir", "caf", "las"]


def test_dropped_text_that_is_not_utf8_costs_no_key_press(game):
    game.down("down")
    drop(pygame.DROPTEXT, b"caf\xe9")
    game.wait()
    assert game.screen.menu.cursor.index == 1


@pytest.mark.parametrize(
    ("usb_id", "labels"),
    [((0x045E, 0x028E), "A X LB Start"), ((0x054C, 0x0CE6), "× □ L1 Options"), ((0x057E, 0x2009), "A X L +")],
    ids=["Xbox", "PlayStation", "Switch"],
)
def test_a_pad_is_shown_its_own_lettering(new_pad, game, usb_id, labels):
    sides_steered(game, new_pad("Pad", usb_id))
    assert " ".join(map(game.app.controls.label, (Button.CONFIRM, Button.CALL, Button.OTHER, Button.PAUSE))) == labels
    assert set(labels) <= index("font-1").keys()


def test_the_number_pads_arrows_steer_unless_they_are_bound(game):
    game.tap("kp_2", "kp_2", "kp_8")
    assert game.screen.menu.cursor.index == 1
    game.app.controls.rebind(Press(Button.RETRY), pygame.KSCAN_KP_2)
    game.tap("kp_2", "down")
    assert game.screen.menu.cursor.index == 2
