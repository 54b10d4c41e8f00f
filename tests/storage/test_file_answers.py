"""Answers about files, as they were stored in format 2."""

from pathlib import Path

import pytest

from game.formats import ReadOptions, to_text
from game.storage.files.versioned_json import decode_json
from game.storage.saves.file_answers import LevelSource, Readings
from tests.formats.spellings import has_walls_of
from tests.formats.test_scans import MAZE

FOLDER = Path(__file__).parents[1] / "fixtures" / "saves" / "answers-2"


@pytest.fixture
def readings():
    return decode_json((FOLDER / "readings.json").read_bytes(), Readings)


def test_an_answer_about_a_text(readings):
    level = LevelSource(FOLDER / "ragged.txt", ReadOptions()).load(readings)
    assert to_text(level).split() == ["######", "E.*..S", "######"]


def test_an_answer_about_a_picture(readings):
    source = LevelSource(FOLDER / "tilted.png", ReadOptions())
    assert has_walls_of(source.load(readings), MAZE)
    assert source.options.cells == (5, 10)
    assert not source.awaits_confirmation


def test_an_answer_that_no_longer_fits_gives_way_to_a_new_question(readings):
    (source := LevelSource(FOLDER / "tilted.png", ReadOptions())).load(readings)
    readings.remember(source.key, ReadOptions(start=(0, 0)))
    assert has_walls_of(source.load(readings), MAZE)
    assert source.awaits_confirmation
