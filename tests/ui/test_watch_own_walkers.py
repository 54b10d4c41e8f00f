import shlex
import sys
from pathlib import Path

import pygame
import pytest

from game.formats import parse
from game.ui.draw.board import center_of
from game.ui.layout import CANVAS
from game.ui.screens.watch import start_watching
from game.ui.widgets import text
from game.user_code.finding import find_walker

LEVEL = parse(b"######\nS....#\n####.E\n######\n", "level")
IN_PYTHON = "def move(senses):\n    print('at', senses.steps)\n    return 'forward' if senses.steps < 2 else 1 / 0\n"
PROGRAM = """import sys
for steps in range(3):
    print('at', steps, file=sys.stderr)
    print('setColor 4 1 r' if steps == 1 else 'clearAllColor')
    print('moveForward' if steps < 2 else 1 / 0)
    input()
"""


@pytest.fixture
def watch(launch, tmp_path, monkeypatch):
    """Gives the game, paused at the start, and a function that draws it and returns the picture and its words."""
    monkeypatch.chdir(tmp_path)
    written, render = [], text.render
    monkeypatch.setattr(text, "render", lambda line, *style: written.append(line) or render(line, *style))

    def start(code):
        Path("w.py").write_text(code)
        game, typed = launch(None), "run:" + shlex.join([Path(sys.executable).as_posix(), "w.py"])
        walker = find_walker(typed if code is PROGRAM else "w.py", apart=True)
        start_watching(game.app, lambda _: LEVEL, endless=False, walker=walker)
        walker.close()
        game.tap("space")

        def look():
            written.clear()
            game.screen.draw(canvas := pygame.Surface(CANVAS.size))
            return canvas, " ".join(written)

        return game, look

    return start


def step(game, key="right"):
    game.tap(key)
    game.wait(0.4)


@pytest.mark.parametrize("code", [IN_PYTHON, PROGRAM], ids=["file", "program"])
def test_each_line_appears_at_its_step_and_then_the_fault(watch, capsys, code):
    game, look = watch(code)
    assert "ZeroDivisionError" in capsys.readouterr().err
    step(game)
    assert ("at 1" in look()[1], "at 2" in look()[1], "CRASHED" in look()[1]) == (True, False, False)
    step(game)
    assert "CRASHED" in look()[1] and "ZeroDivisionError" in look()[1]


def test_a_mark_shows_from_its_step_until_it_is_cleared(watch):
    game, look = watch(PROGRAM)

    def is_red():
        place = pygame.Vector2(center_of((2, 4))) + game.screen._camera.origin
        color = look()[0].get_at((int(place.x), int(place.y)))
        return color.r > 160 > 100 > color.g

    seen = [is_red()]
    for key in "right", "right", "left":
        step(game, key)
        seen.append(is_red())
    assert seen == [False, True, False, True]
