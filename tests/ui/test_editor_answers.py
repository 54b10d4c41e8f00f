"""What the editor tells a designer about a level that has blocks or a speed."""

import time

import pygame
import pytest

from game.formats import parse
from game.lab import level_solutions
from game.storage.saves.drafts import EditableLevel
from game.ui.art.palette import GOOD, ROBOT_COLOR, TWIN_COLOR
from game.ui.editor import study, verdict_panels
from game.ui.editor.panels import VIEW
from game.ui.editor.screen import EditorScreen
from game.ui.layout import CANVAS
from game.ui.loading_jobs import Progress
from tests.ui.test_editor import drag, editor

CORRIDOR = "######## S......E ########"
RINK = "########## S._______# #.###.##.# #.###.##.# #.###E...# ##########"
YARD = "######### S.......E #.#####.# #.......# #########"


@pytest.fixture
def studied(launch, monkeypatch):
    monkeypatch.setattr(Progress, "on_second_core", lambda self, function, *arguments: function(*arguments))
    monkeypatch.setattr(study, "races_won", lambda *_: 0)

    def open_level(header, grid):
        level = parse(("format: 2\n" + header + "\n\n" + "\n".join(grid.split()) + "\n").encode(), "level")
        game = launch(lambda app: EditorScreen(app, EditableLevel(level)))
        game.wait_until(lambda: time.sleep(0.002) or editor(game).workspace.study.complete)
        return game

    return open_level


def picture(game):
    editor(game).draw(canvas := pygame.Surface(CANVAS.size))
    return canvas


def words(game, monkeypatch):
    """The verdict panel's text, with a bar between one piece and the next."""
    written = []
    with monkeypatch.context() as patch:
        for name in "write", "write_paragraph":
            real = getattr(verdict_panels, name)
            patch.setattr(verdict_panels, name, lambda *a, real=real, **k: written.append(a[1]) or real(*a, **k))
        picture(game)
    return "|".join(written)


def shows(game, color):
    return bool(pygame.mask.from_threshold(picture(game).subsurface(VIEW), color, (1, 1, 1)).count())


@pytest.mark.parametrize(
    ("header", "grid", "said", "ready"),
    [
        ("speed: 60", CORRIDOR, "Can be won|no|", False),
        ("speed: 7\nblocks: 1", CORRIDOR, "Can be won|yes|Needs|no block|Obvious move|not needed", True),
        ("speed: 3\nblocks: 1", "######### S.______# #####.### #####..E# #########", "Obvious move|loses", True),
        ("speed: 14\nblocks: 1", YARD, "Needs|1 block, no lift|Obvious move|wins", True),
    ],
)
def test_the_panel_answers_three_questions(studied, monkeypatch, header, grid, said, ready):
    text = words(studied(header, grid), monkeypatch)
    assert said in text and ("Ready to race." in text) == ready


def test_the_best_figure_counts_a_brake_which_can_be_marked_and_watched(studied, monkeypatch):
    game = studied("speed: 3\nblocks: 1", RINK)
    assert "Best|8 in " in words(game, monkeypatch)
    for key, blocks in ("h", ((1, 6),)), ("j", ()):
        game.tap(key)
        heat = game.screen.heat
        game.wait_until(lambda: game.screen is editor(game))
        assert (heat.round.blocks, heat.race.result.winners) == (blocks, (0,))


def test_winning_tiles_are_marked_on_request_until_the_level_changes(studied):
    game = studied("speed: 12\nblocks: 1", RINK)
    centre = editor(game).view.tile_area((1, 6)).center
    assert picture(game).get_at(centre)[:3] != GOOD
    game.click(verdict_panels.solution_button_areas(editor(game).workspace)[0].center)
    assert picture(game).get_at(centre)[:3] == GOOD
    drag(game, (4, 1))
    assert picture(game).get_at(centre)[:3] != GOOD


def test_a_search_that_runs_out_of_time_says_so(studied, monkeypatch):
    monkeypatch.setattr(study, "solve_briefly", lambda level: level_solutions.solve_briefly(level, -1))
    monkeypatch.setattr(study, "solve_at_length", study.solve_briefly)
    text = words(studied("speed: 14\nblocks: 1", YARD), monkeypatch)
    assert "Can be won|unknown" in text and "ran out of time" in text and "Ready" not in text


def test_an_easy_search_never_asks_for_numba(studied, monkeypatch):
    monkeypatch.setattr(level_solutions, "fastest", lambda: pytest.fail("Numba was asked for"))
    assert editor(studied("speed: 14\nblocks: 1", YARD)).workspace.study.findings.solution.proven


@pytest.mark.parametrize(("header", "rows"), [("speed: 7", 1), ("blocks: 1", 4)])
def test_a_speed_leaves_one_row_of_odds(studied, header, rows):
    assert len(verdict_panels.difficulties_shown(editor(studied(header, CORRIDOR)).workspace)) == rows


@pytest.mark.parametrize("rival", ["twins", "right-hand"])
def test_each_twin_has_a_route(studied, rival):
    game = studied(f"rival: {rival}", YARD)
    assert shows(game, ROBOT_COLOR) and shows(game, TWIN_COLOR) == (rival == "twins")
