import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.language import CHINESE, ENGLISH, current_language
from game.ui import languages
from game.ui.art import chinese_font, font
from game.ui.art.palette import INK, TEXT
from game.ui.layout import CANVAS
from game.ui.screen import Screen
from game.ui.screens.dialog import Prompt
from game.ui.widgets.text import write
from game.ui.widgets.text_field import TextField

pytestmark = pytest.mark.presents


@pytest.fixture
def a_font():
    if not chinese_font.is_installed():
        pytest.skip("no Chinese font is installed")


class Sample(Screen):
    animating = True
    covered = None

    def draw(self, canvas):
        canvas.fill(INK)
        area = write(canvas, "迷宫", (100, 100))
        if self.covered:
            canvas.fill(TEXT, area.clip(self.covered))


def sample_pixels(game):
    game.wait(0.3)
    return pygame.surfarray.array3d(game.app.window.surface.subsurface(200, 200, 40, 22))


def open_sample(launch):
    game = launch(Sample)
    pygame.display.set_mode((1280, 720))
    return game


def test_chinese_is_drawn_at_the_windows_resolution(launch, a_font):
    pixels = sample_pixels(open_sample(launch))
    ink = pygame.surfarray.array_alpha(chinese_font.square("迷", 20, TEXT)) > 128
    assert ink.any()
    assert np.mean((pixels[:20, :20, 0] > (INK[0] + TEXT[0]) / 2) == ink) > 0.98


def test_chinese_does_not_show_through_what_covers_it(launch, a_font):
    game = open_sample(launch)
    game.screen.covered = CANVAS
    assert (sample_pixels(game) == TEXT).all()


def test_a_line_is_sharp_again_from_end_to_end_once_a_corner_of_it_is_uncovered(launch, a_font):
    game = open_sample(launch)
    sharp = sample_pixels(game)
    game.screen.covered = pygame.Rect(100, 100, 3, 3)
    game.app.window.forget_picture()
    assert (sample_pixels(game)[20:] != sharp[20:]).any()
    game.screen.covered = None
    assert (sample_pixels(game) == sharp).all()


def test_a_chinese_face_is_taken_from_a_file_whose_first_is_japanese(game):
    if not pygame.font.match_font("notosanscjksc"):
        pytest.skip("Noto Sans CJK is not installed")
    assert chinese_font.face().name == "Noto Sans CJK SC"


def test_settings_changes_the_language_at_once_and_for_good(launch, monkeypatch, drawn):
    monkeypatch.setattr(chinese_font, "is_installed", lambda: True)
    game = launch()
    game.choose("Settings")
    game.point_at("Language")
    game.tap("left")
    assert {"设置", "简体中文", "返回"} <= set(drawn)
    game.tap("escape")
    assert "街机" in drawn
    game = launch()
    assert current_language() == CHINESE
    game.choose("Settings")
    game.point_at("Language")
    drawn.clear()
    game.tap("left")
    assert {"SETTINGS", "Back"} <= set(drawn)


@pytest.mark.parametrize(("installed", "language", "told"), [(True, CHINESE, ""), (False, ENGLISH, languages.NO_FONT)])
def test_the_game_follows_the_system_if_it_has_a_font(launch, monkeypatch, installed, language, told):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    monkeypatch.setattr(chinese_font, "is_installed", lambda: installed)
    game = launch()
    assert (current_language(), game.app.toasts.showing) == (language, told)


def test_a_field_shows_what_is_being_composed_and_leaves_it_the_keys(game, drawn):
    accepted = []
    game.app.push(prompt := Prompt(game.screen, "Title", "", TextField(""), accepted.append))
    game.type("我的")
    game.post(pygame.TEXTEDITING, text="mi gong", start=7, length=0)
    game.tap("backspace", "return", "escape")
    assert "我的mi gong" in drawn
    assert (game.screen, prompt.field.text) == (prompt, "我的")
    game.type("迷宫")
    game.tap("return")
    assert accepted == ["我的迷宫"]


def test_dials_show_what_is_being_composed(game, drawn):
    game.choose("Scores and seeds")
    game.tap("tab")
    game.post(pygame.TEXTEDITING, text="x q", start=3, length=0)
    game.wait()
    assert {"X", "Q"} <= set(drawn)


def test_lines_break_between_characters_but_not_inside_a_word_or_before_a_stop():
    assert font.wrap("机器人赢了。再来", 50) == ["机器人赢", "了。再来"]
    assert font.wrap("他喊了一（声）", 50) == ["他喊了一", "（声）"]
    assert font.wrap("请打开Tiled地图", 45) == ["请打开", "Tiled地图"]


@given(
    st.lists(st.sampled_from(["迷", "宫", "路，", "了。", "（墙）", "“门”", "ab"]), min_size=1), st.integers(200, 260)
)
def test_wrapping_loses_nothing_and_strands_no_punctuation(pieces, width):
    text = "迷".join(pieces)
    lines = font.wrap(text, width)
    assert "".join(lines) == text
    assert all(font.text_width(line) <= width and line[0] not in "，。）”" and line[-1] not in "（“" for line in lines)
