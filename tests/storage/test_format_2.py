"""What is stored since 1.0.0, as it was written. Every later release opens it whole."""

import shutil
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from game.formats import ReadOptions, load
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import MUD, TILE_KINDS
from game.storage.files.zips import load_level
from game.storage.packs import pack_levels
from game.storage.saves.daily_results import DailyDetour, DailyRun, Day
from game.storage.saves.drafts import EditableLevel, abandoned_drafts
from game.storage.saves.file_answers import LevelSource
from game.storage.saves.profile import Profile
from game.storage.saves.records import Score, fingerprint
from game.storage.saves.replay_files import load_replay
from game.storage.saves.settings import Settings
from game.storage.saves.stored_commands import restore_script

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
    names = [kind.name for kind in TILE_KINDS]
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
    assert records.table("earlier hard") == [Score("one", "FOX", 5100, 9, "hard", 7, "2027-01-02", scoring=2)]
    assert records.table("earlier") == [Score("two", "OWL", 4200, 14, "hard", 3, "2027-01-01", scoring=1)]
    best = records.levels[level]
    assert (best.ticks, best.medals, best.blocks) == (510, {"win", "par"}, [(11, 5)])
    assert (best.pace, restore_script(best.ghost)) == ((90000, 120000, 0, 280), replay.script)
    assert (records.taught, records.losses, records.detours) == ({"lift"}, {level: 2}, {4: 2})
    assert records.days == {date(2027, 1, 2): Day(DailyRun("one", 5100, 9), DailyDetour(30, 34, 1))}


def test_an_answer_about_a_file(profile):
    maze = LevelSource(SAVES / "unclear.txt", ReadOptions()).load(profile.readings).maze
    assert (maze.tiles[1:4, 4].tolist(), maze.start, maze.exits) == ([MUD] * 3, (3, 1), [(1, 7)])


def test_a_replay_against_a_users_walker_needs_no_file_of_it(mazerace):
    result = mazerace("replay", SAVES / "own-walker.replay", "--verify", "--json").json
    assert (result["rival"], result["blocks"], result["ending"], result["ticks"]) == ("ada", [[11, 5]], "outrun", 2080)


def test_settings(profile):
    assert profile.settings == Settings(difficulty="normal", language="zh_CN", quick_race_blocks=3)


def test_a_draft_with_every_machine(profile):
    (draft,) = abandoned_drafts(profile.drafts_folder)
    assert draft.read() == EditableLevel(load(FIXTURES / "levels" / "format_2.txt"))


@pytest.mark.parametrize("name", ["pack", "pack.zip"])
def test_a_pack_keeps_its_order(name):
    levels = [load_level(path, ReadOptions()) for path in pack_levels(SAVES / name)]
    assert levels == [load(FIXTURES / "levels" / f"format_{number}.txt") for number in (2, 1)]
