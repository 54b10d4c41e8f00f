import subprocess
import sys
from pathlib import Path

import pytest

from game.ui.layout import CANVAS
from game.ui.widgets import text as text_widgets
from tests.ui.monkey import fenced_in, monkey
from tests.ui.tour import tour


def test_no_text_on_any_screen_is_cut_short_or_off_the_canvas(game, tmp_path, monkeypatch):
    fit, place, shortened, outside = text_widgets.fitted, text_widgets.place, set(), set()

    def watched_fit(text, *room):
        if (line := fit(text, *room)) != text and str(tmp_path) not in text:
            shortened.add(text)
        return line

    def watched_place(canvas, picture, *where):
        area = place(canvas, picture, *where)
        if area.width and canvas.get_clip() == CANVAS and not CANVAS.contains(area):
            outside.add(tuple(area))
        return area

    monkeypatch.setattr(text_widgets, "fitted", watched_fit)
    monkeypatch.setattr(text_widgets, "place", watched_place)
    assert len(set(tour(game, tmp_path))) > 30
    assert (shortened, outside) == (set(), set())


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_raises_nothing(game, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert len(monkey(game, 4000, seed, tmp_path)) >= 8


def test_random_input_cannot_browse_out_of_its_scratch_folder(game, tmp_path):
    with fenced_in(tmp_path):
        game.choose("Custom levels")
        folders = set()
        for key in (["right"] + ["backspace"] * 4) * 4:
            game.tap(key)
            folders.add(game.screen.folder)
    assert tmp_path / "examples" in folders
    assert all(folder.is_relative_to(tmp_path) for folder in folders)


def test_starting_the_game_imports_nothing_heavy():
    program = """
import sys
from game.ui.app import App
from game.cli.root import run
App.run = lambda app: app.frame()
assert run([]) == 0
print(*sorted({"numba", "matplotlib", "rich", "PIL", "gymnasium", "pygame"} & set(sys.modules)))
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("pygame\n", "")
