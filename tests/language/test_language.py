import json
import pickle
import re
import sys

import pytest

from game.errors import InputError
from game.language import CHINESE, ENGLISH, joined, level_text, set_language, system_language, tr, tr_count, translated

HAN = re.compile("[\u4e00-\u9fff]")
BROKEN = "format: 1\n\n#######\nS..?..E\n#.....#\n#######\n"
SHORT_ROW = "#######\nS.....E\n#...\n#######\n"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANGUAGE": "zh_CN", "LANG": "en_GB.UTF-8"}, CHINESE),
        ({"LANG": "zh_CN.UTF-8"}, CHINESE),
        ({"LANGUAGE": "", "LC_MESSAGES": "zh_SG.GBK"}, CHINESE),
        ({"LANGUAGE": "fr:zh:en"}, CHINESE),
        ({"LANGUAGE": "en_US:zh_CN"}, ENGLISH),
        ({"LC_ALL": "C", "LANG": "zh_CN.UTF-8"}, ENGLISH),
        ({"LANG": "zh_TW.UTF-8"}, ENGLISH),
        ({"LANG": "de_DE.UTF-8"}, ENGLISH),
        ({}, ENGLISH),
    ],
)
def test_the_systems_language_is_read_as_gettext_reads_it(monkeypatch, variables, language):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


def test_a_message_is_english_to_code_and_follows_a_later_change_of_language():
    inner = InputError(tr("unknown symbol {symbol}", symbol="'{x}'"))
    message = joined(" / ", [tr("Error: {error}", error=inner), tr_count("{count} step", "{count} steps", 1200)]) + "!"
    english = "Error: unknown symbol '{x}' / 1,200 steps!"
    assert translated(message) == english
    set_language(CHINESE)
    assert (message, json.dumps(message)) == (english, json.dumps(english))
    assert translated(message) == translated(pickle.loads(pickle.dumps(message))) == "错误：未知符号 '{x}' / 1,200 步!"


def test_a_users_words_are_not_taken_for_the_games():
    set_language(CHINESE)
    assert [translated(level_text(title)) for title in ("Back", "", "{x}", "The Rake")] == ["Back", "", "{x}", "钉耙"]
    assert (translated("Back"), translated(tr("Back"))) == ("Back", "返回")


@pytest.mark.parametrize(
    "line",
    [
        *("solve nope.txt", "solve .", "solve --jsno", "solve --seed", "solve --json=1", "frob", "check", "solve a b"),
        *("race -n x", "race -n 0", "race --difficulty z", "play --block 1", "play --record="),
    ],
)
def test_a_bad_command_line_is_explained_in_chinese_and_then_in_english_again(mazerace, monkeypatch, line):
    for language in ("zh_CN", "en"):
        monkeypatch.setenv("LANGUAGE", language)
        complaint = mazerace(*line.split()).err
        assert complaint and bool(re.search(r"[A-Za-z]{2,} [a-z]+", complaint)) == (language == "en"), complaint


def test_bad_input_is_explained_in_chinese(mazerace, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    (path := tmp_path / "broken.txt").write_text(BROKEN)
    ran = mazerace("solve", path)
    first, _, _, remedy = ran.err.splitlines()
    assert (ran.status, first) == (2, f"错误：{path}:4:4：未知符号 '?'")
    assert HAN.search(remedy)


@pytest.mark.parametrize("text", [BROKEN, SHORT_ROW])
@pytest.mark.parametrize("command", [("check", "--json"), ("solve", "--json"), ("simulate", "--csv", "-"), ("check",)])
def test_results_are_the_same_in_every_language(mazerace, tmp_path, monkeypatch, command, text):
    (path := tmp_path / "level.txt").write_text(text)
    english = mazerace(*command, path)
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    chinese = mazerace(*command, path)
    assert english.out or english.err
    assert (chinese.status, chinese.out) == (english.status, english.out)
