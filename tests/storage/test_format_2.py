"""Files of format 2, and the first `readings.json`, as they were written. Every later release opens them whole."""

import shutil
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from game.formats import ReadOptions, load
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import KINDS, MUD
from game.storage.days import DailyDetour, DailyRun, Day
from game.storage.profile import Profile
from game.storage.readings import LevelSource
from game.storage.records import Score, fingerprint
from game.storage.replays import load_replay
from game.storage.scripts import restore_script

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVES = FIXTURES / "saves" / "format-2"


@pytest.fixture
def profile(home):
    shutil.copytree(SAVES, home)
    opened = Profile(home)
    assert not opened.notices
    return opened


def test_a_level_with_every_machine():
    rows = [
        ["wall"] * 11,
        ["floor", "floor", "plate", "floor", "gate-shut", "floor", "ice", "ice", "floor", "floor", "wall"],
        ["wall", "floor", "wall", "wall", "wall", "wall", "wall", "floor", "wall", "gem", "wall"],
        ["wall", "mud", "gate-open", "floor", "mirror", "floor", "floor", "key", "floor", "floor", "exit"],
        ["wall"] * 11,
    ]
    names = [kind.name for kind in KINDS]
    level = load(FIXTURES / "levels" / "format_2.txt")
    assert level == Level(
        Maze(np.array([[names.index(name) for name in row] for row in rows], np.uint8), (1, 0)),
        title="Every Machine: 机关",
        author="Maze Race",
        hint="Every later release must open this file as it is.",
        rival="twins",
        theme="foundry",
        speed=2.5,
        blocks=2,
        medal=4.5,
    )
    assert level.notes == ()


def test_a_replay_with_a_lift_ends_as_it_did():
    replay = load_replay(SAVES / "lift.replay")
    assert (replay.course.level.title, list(replay.blocks)) == ("The Old Oak", [(11, 5)])
    assert [ticks for command, ticks in replay.script if command.lift] == [45]
    race = replay.rerun()
    assert (race.result.ending, race.tick, race.players[0].steps) == ("escaped", 510, 34)
    assert replay.drift(race) is None


def test_records(profile):
    records, replay = profile.records, load_replay(SAVES / "lift.replay")
    level = fingerprint(replay.course.level)
    assert records.table("hard") == [Score("one", "FOX", 5100, 9, "hard", 7, "2027-01-02", scoring=2)]
    assert records.table("earlier") == [Score("two", "OWL", 4200, 14, "hard", 3, "2027-01-01", scoring=1)]
    best = records.levels[level]
    assert (best.ticks, best.medals, best.blocks) == (510, {"win", "par"}, [(11, 5)])
    assert (best.pace, restore_script(best.ghost)) == ((90000, 120000, 0, 280), replay.script)
    assert (records.taught, records.losses, records.detours) == ({"lift"}, {level: 2}, {4: 2})
    assert records.days == {date(2027, 1, 2): Day(DailyRun("one", 5100, 9), DailyDetour(30, 34, 1))}


def test_an_answer_about_a_file(profile):
    maze = LevelSource(SAVES / "unclear.txt", ReadOptions()).load(profile.readings).maze
    assert (maze.tiles[1:4, 4].tolist(), maze.start, maze.exits) == ([MUD] * 3, (3, 1), [(1, 7)])
