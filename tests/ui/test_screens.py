import re
import subprocess
import sys
from pathlib import Path

import pytest

from game.language import CHINESE, ENGLISH, translated
from game.ui.art import chinese_font
from game.ui.art.font import is_wide
from game.ui.layout import CANVAS, HINT_BAR
from game.ui.widgets import hints
from game.ui.widgets import text as text_widgets
from tests.ui.monkey import fenced_in, monkey
from tests.ui.tour import tour

# Keys, initials and paths are the same in every language.
NOT_WORDS = re.compile(r"^(Ctrl\+.*|. Shift|Enter|Esc|Space|Tab|Delete|FOX)$|[/\\]|\.(txt|csv|replay)|my-pack|:\d")


@pytest.mark.parametrize("language", [ENGLISH, CHINESE])
def test_no_text_on_any_screen_is_cut_short_off_the_canvas_or_untranslated(
    launch, tmp_path, monkeypatch, drawn, language
):
    monkeypatch.setenv("LANGUAGE", language)
    monkeypatch.setattr(chinese_font, "is_installed", lambda: True)  # Widths are the same with no font.
    fit, place, shortened, outside = text_widgets.fitted, text_widgets.place, set(), set()

    def watched_fit(text, *room):
        if (line := fit(text, *room)) != translated(text) and str(tmp_path) not in text:
            shortened.add(text)
        return line

    def watched_place(canvas, picture, *where):
        area = place(canvas, picture, *where)
        if (
            area.width
            and canvas.get_clip().size in (CANVAS.size, HINT_BAR.size)
            and not canvas.get_clip().contains(area)
        ):
            outside.add(tuple(area))
        return area

    monkeypatch.setattr(text_widgets, "fitted", watched_fit)
    monkeypatch.setattr(text_widgets, "place", watched_place)
    monkeypatch.setattr(hints, "place", watched_place)
    assert len(set(tour(launch(), tmp_path))) > 30
    assert (shortened, outside) == (set(), set())
    english = {
        line
        for line in set(drawn)
        if not any(map(is_wide, line)) and re.search("[A-Za-z]{2}", line) and not NOT_WORDS.search(line)
    }
    assert bool(english) == (language == ENGLISH), english


@pytest.mark.presents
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
