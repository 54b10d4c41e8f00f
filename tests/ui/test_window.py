"""The window on real desktops: any size, a taskbar, fullscreen and quick monitors."""

import sys
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.race.rules.clock import to_ticks
from game.ui import app as app_module
from game.ui.window import desktop
from game.ui.window.scaling import Scaler

pytestmark = pytest.mark.presents


def coverage(count, length):
    """How much of each scaled line each source line covers."""
    edges, lines = np.arange(count + 1) * length / count, np.arange(length)[:, None]
    return np.clip(np.minimum(edges[1:], lines + 1) - np.maximum(edges[:-1], lines), 0, None)


@settings(max_examples=30)
@given(st.integers(64, 400), st.integers(36, 250))
@example(192, 108)
def test_each_pixel_is_enlarged_to_exactly_its_share_and_blends_only_at_its_edge(width, height):
    source, target = pygame.Surface((64, 36), depth=32), pygame.Surface((width, height), depth=32)
    scaler = Scaler(source, (width, height))
    colors = np.random.default_rng(0).integers(256, size=(64, 36, 3))
    pygame.surfarray.blit_array(source, colors)
    scaler.draw(target, source.get_rect())
    across, down = coverage(64, width), coverage(36, height)
    error = abs(pygame.surfarray.array3d(target) - np.einsum("xi,yj,ijc->xyc", across, down, colors, optimize=True))
    assert error.max() < 5
    assert error[np.ix_(across.max(1) == 1, down.max(1) == 1)].max(initial=0) == 0


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1200), (1001, 677)])
def test_the_desktop_is_sent_only_what_changed_and_sees_the_whole_picture(game, monkeypatch, language, size):
    pygame.display.set_mode(size)
    game.app.change_settings(language=language)
    window, desktop, sent, frame = game.app.window, pygame.Surface(size), [], game.app.frame

    def update(areas):
        sent.append(sum(area.width * area.height for area in areas))
        desktop.blits([(window.surface, area, area) for area in areas])

    def checked_frame(frames=1):
        frame(frames)
        if len(sent) % 9 == 0:
            seen = pygame.image.tobytes(desktop, "RGB")
            desktop.fill("red")
            window.forget_picture()
            window.present()
            assert seen == pygame.image.tobytes(desktop, "RGB")

    monkeypatch.setattr(pygame.display, "update", update)
    monkeypatch.setattr(game.app, "frame", checked_frame)
    game.tap("down", "up", "return")
    game.wait(0.3)
    game.tap("escape")
    game.wait(0.3)
    game.tap("escape")
    game.win()
    game.wait(0.3)
    assert np.median(sent) < size[0] * size[1] / 3 or size[0] % 640


def test_a_window_that_is_uncovered_is_shown_whole(game, monkeypatch):
    game.choose("Settings")
    game.wait(0.5)
    sent = []
    monkeypatch.setattr(pygame.display, "update", sent.extend)
    game.post(pygame.WINDOWEXPOSED)
    game.wait()
    assert sent == [game.app.window.surface.get_rect()]


@pytest.mark.parametrize(
    ("size", "picture"),
    [((1912, 1000), (1778, 1000)), ((1366, 768), (1365, 768)), ((1500, 1200), (1500, 844)), ((320, 900), (320, 180))],
)
def test_the_picture_fills_any_window_as_far_as_its_shape_allows(game, size, picture):
    pygame.display.set_mode(size)
    game.app.window.canvas.fill("white")
    game.app.window.present()
    lit = pygame.mask.from_threshold(game.app.window.surface, (255, 255, 255), (9, 9, 9))
    assert [area.size for area in lit.get_bounding_rects()] == [picture]


@pytest.mark.parametrize(
    ("work_area", "size"),
    [((0, 0, 1366, 720), (1202, 676)), ((70, 27, 1296, 741), (1239, 697)), ((0, 0, 1920, 1032), (1280, 720))],
)
def test_the_window_and_its_title_bar_open_clear_of_the_taskbar(launch, monkeypatch, work_area, size):
    corners = []
    monkeypatch.setattr(desktop, "work_area", lambda: pygame.Rect(work_area))
    monkeypatch.setattr(desktop, "show_window_at", corners.append)
    assert launch().app.window.surface.get_size() == size
    ((x, y),) = corners
    assert pygame.Rect(work_area).contains(x, y - 31, size[0], size[1] + 31)


@pytest.mark.skipif(sys.platform == "win32", reason="SDL leaves the resizing to Windows, which has no dummy windows")
def test_fullscreen_takes_the_monitor_as_it_is(game):
    game.tap("f11")
    assert game.app.window.surface.get_size() == pygame.display.get_desktop_sizes()[0]
    assert game.app.window.picture.width == game.app.window.surface.get_width()


@pytest.mark.parametrize(("hertz", "ticks"), [(0, 2), (60, 2), (120, 1), (144, 1)])
def test_a_quick_monitor_is_shown_every_tick_and_the_race_is_no_faster(game, monkeypatch, hertz, ticks):
    now, steps = [0.0], []
    clock = SimpleNamespace(perf_counter=lambda: now[-1], sleep=lambda seconds: now.append(now[-1] + seconds))
    monkeypatch.setattr(app_module, "time", clock)
    monkeypatch.setattr(desktop, "refresh_rate", lambda: hertz)
    monkeypatch.setattr(game.screen, "update", lambda seconds: steps.append(to_ticks(seconds)))
    game.app.run(until=lambda: now[-1] > 0.499)
    assert steps == [ticks] * (60 // ticks)
