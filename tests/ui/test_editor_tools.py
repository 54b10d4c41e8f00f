import json
import time
from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from game.formats import load, to_text
from game.maze.grid import DELTAS
from game.maze.tiles import EXIT, FLOOR, GEM, MUD, SYMBOLS, TILE_KINDS, WALL
from game.race.make_course import make_course
from game.storage.bundled import EXAMPLES
from game.storage.saves.drafts import EditableLevel
from game.ui.editor.document import blank_level
from game.ui.editor.flat_diagram import tile_picture
from game.ui.editor.screen import EditorScreen
from game.ui.editor.shapes import flooded, piece_from, piece_text
from game.ui.editor.verdict_panels import difficulty_areas
from game.ui.sdl import copied_text, copy_text, sdl
from tests.ui.test_editor import CTRL, drag, editor, press, tiles

shapes = st.tuples(st.integers(1, 7), st.integers(1, 7))


@pytest.fixture
def game(launch):
    return launch(EditorScreen)


def level(game):
    return editor(game).workspace.document.level()


@given(arrays(np.uint8, shapes, elements=st.sampled_from([FLOOR, WALL]), fill=st.nothing()), st.integers(0, 48))
def test_a_fill_reaches_just_what_is_joined_by_a_side(grid, number):
    origin = divmod(number % grid.size, grid.shape[1])
    alike, reached = set(map(tuple, np.argwhere(grid == grid[origin]))), {origin}
    for _ in alike:
        reached |= {(row + down, col + across) for row, col in reached for down, across in DELTAS} & alike
    assert set(map(tuple, np.argwhere(flooded(grid, origin, MUD) == MUD))) == reached


@given(arrays(np.uint8, shapes, elements=st.sampled_from(list(SYMBOLS))))
def test_a_piece_survives_the_clipboard(piece):
    assert np.array_equal(piece_from(piece_text(piece).replace("\n", "\r\n")), piece)


def test_outline_fill_and_rectangle_are_a_step_each_and_spare_the_start(game):
    game.tap("o")
    drag(game, (5, 5), (9, 9), (2, 2))
    game.tap("f", "6")
    drag(game, (3, 3))
    game.tap("t", "5")
    drag(game, (1, 0), (1, 2))
    assert level(game).maze.find(MUD) == [(3, 3), (3, 4), (4, 3), (4, 4)]
    assert level(game).maze.find(GEM) == [(1, 1), (1, 2)]
    game.tap("z", "z", "z")
    assert level(game) == blank_level()


def test_a_copied_piece_is_flipped_and_placed_over_the_edge(game):
    game.tap("c")
    drag(game, (10, 9), (10, 11))
    assert copied_text() == "..E\n"
    game.tap("m")
    game.choose("Flip left and right")
    drag(game, (0, 10))
    assert tiles(game)[0, 9:].tolist() == [WALL, EXIT, FLOOR]


def test_the_level_is_mirrored_with_its_start(game):
    game.tap("m")
    game.choose("Flip top and bottom")
    assert (level(game).maze.start, level(game).maze.exits) == ((10, 0), [(1, 11)])
    game.tap("m")
    game.choose("Reflect the top half onto the bottom")
    assert level(game).maze.exits == [(1, 11), (10, 11)]


def test_a_clipboard_that_another_program_holds_is_reported(game, monkeypatch):
    monkeypatch.setattr(sdl, "SDL_SetClipboardText", lambda text: -1)
    game.tap("c", mod=CTRL)
    assert "cannot be reached" in game.app.toasts.showing


def test_pasted_text_replaces_the_level_until_undone_and_other_text_changes_nothing(game):
    copy_text("Dear Sam")
    game.tap("v", mod=CTRL)
    assert level(game) == blank_level() and "Nothing was pasted" in game.app.toasts.showing
    copy_text((EXAMPLES / "line_drawn.txt").read_text(encoding="utf-8"))
    game.tap("v", "c", mod=CTRL)
    assert level(game).maze == load(EXAMPLES / "line_drawn.txt").maze and copied_text() == to_text(level(game))
    game.tap("z")
    assert level(game) == blank_level()


def test_shortcuts_follow_the_lettering_of_a_german_keyboard(game):
    drag(game, (5, 5))
    press(game, "y", "z")
    assert tiles(game)[5, 5] == FLOOR
    press(game, "z", "y")
    assert tiles(game)[5, 5] == WALL
    for place, symbol, zoom in (("minus", "ß", "100%"), ("slash", "-", "50%"), ("rightbracket", "+", "100%")):
        press(game, place, symbol)
        assert editor(game).view.zoom_text == zoom


def test_retry_and_next_do_nothing_and_a_gamepad_erases_with_x(game):
    def push(*names):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                game.post(kind, instance_id=0, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))
        game.wait()

    game.tap("up", "r", "n")
    push("Y", "RIGHTSHOULDER")
    assert (tiles(game)[0, 0], editor(game).pen.brush) == (WALL, WALL)
    push("X")
    assert tiles(game)[0, 0] == FLOOR


def test_the_odds_are_those_of_the_race_command_and_a_test_race_is_at_the_chosen_row(launch, mazerace, tmp_path):
    (path := tmp_path / "room.txt").write_text(to_text(room := replace(blank_level(6, 6), pace=2.2)))
    game = launch(lambda app: EditorScreen(app, EditableLevel(room)))
    study = editor(game).workspace.study
    game.wait_until(lambda: time.sleep(0.005) or study.complete)
    odds = study.findings.odds
    for difficulty, row in odds.items():
        wins = json.loads(mazerace("race", path, "--difficulty", difficulty, "--json").out)["player_wins"]
        assert (row.deadline, row.wins) == (make_course(room, difficulty).deadline, (wins, 100))
    assert len({row.wins for row in odds.values()}) > 2
    game.click(difficulty_areas(4)[2].center)
    game.tap("p")
    assert game.screen.heat.course.deadline == odds["hard"].deadline and game.app.settings.difficulty != "hard"
    game.tap("p")
    drag(game, (4, 5))
    assert not study.findings.odds


def test_zoomed_out_each_tile_keeps_its_colour(game):
    kinds = [tile for tile in SYMBOLS if tile not in (FLOOR, WALL)]
    picture = tile_picture(np.array([kinds], np.uint8), game.app.tileset("garden"), 1)
    assert [picture.get_at((x, 0))[:3] for x in range(len(kinds))] == [TILE_KINDS[tile].map_color for tile in kinds]
