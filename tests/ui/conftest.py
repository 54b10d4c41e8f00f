import pytest

from game.lab.arcade_runs import BotRun
from game.ui.art import font
from game.ui.window.window import Window
from tests.ui.driver import Driver


@pytest.fixture
def launch(request, monkeypatch):
    """Start the game, after closing the copy that was started before."""
    if not request.node.get_closest_marker("presents"):  # Enlarging the canvas is most of a frame's time.
        monkeypatch.setattr(Window, "present", lambda window: None)
    running = []

    def start(*arguments):
        if running:
            running.pop().close()
        running.append(Driver(*arguments))
        return running[-1]

    yield start
    for driver in running:
        driver.close()


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def drawn(monkeypatch):
    """The lines that are drawn from now on."""
    lines, render = [], font._render
    monkeypatch.setattr(font, "_render", lambda text, *style: lines.append(text) or render(text, *style))
    return lines


@pytest.fixture(autouse=True)
def brief_gambler(monkeypatch):
    """The Daily's bot stops after two heats, where a whole run would hold up each test that opens the Daily."""
    monkeypatch.setattr(BotRun, "is_over", property(lambda playing: playing.heats == 2))
