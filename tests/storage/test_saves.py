import errno
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from game.formats import load
from game.storage.saves.profile import Profile
from game.storage.saves.records import LevelRecord, Records, fingerprint
from game.storage.saves.stored_commands import StoredSpan

ROOT = Path(__file__).parents[2]
SAVES = ROOT / "tests" / "fixtures" / "saves"
WINNER = """
import sys
from functools import partial
from pathlib import Path
from game.storage.saves.profile import Profile
from game.storage.saves.records import LevelRecord, Records

profile = Profile(Path(sys.argv[1]))
for number in range(int(sys.argv[3])):
    profile.change_records(partial(Records.add_win, level=f"{sys.argv[2]}{number}", win=LevelRecord(9, {"win"}, [])))
    profile.finish_saving()
"""


def win(profile, level="a", ticks=100, medals=("win",)):
    profile.change_records(partial(Records.add_win, level=level, win=LevelRecord(ticks, set(medals), [])))
    profile.finish_saving()


def test_settings_and_records_of_format_1_open_whole(home):
    shutil.copytree(SAVES, home)
    profile = Profile(home)
    settings, (score,) = profile.settings, profile.records.scores
    assert (settings.difficulty, settings.music_volume, settings.effects_volume) == ("hard", 3, 9)
    assert (settings.fullscreen, settings.reduced_motion, settings.high_contrast) == (True, True, True)
    assert (settings.keys, settings.initials) == (({"call": 6}, {"up": 12}), "FOX")
    assert (score.initials, score.points, score.heats, score.seed, score.date) == ("FOX", 4200, 14, 7, "2027-01-02")
    best = profile.records.levels[fingerprint(load(SAVES / "level.txt"))]
    assert (best.ticks, best.medals, best.ghost) == (60, {"win", "par", "gems"}, [StoredSpan(60, "E", "", call=False)])
    assert not profile.notices


def test_a_slower_run_adds_its_medals_but_not_its_time(home):
    win(Profile(home), ticks=100, medals=["win", "par"])
    win(Profile(home), ticks=300, medals=["win", "gems"])
    best = Profile(home).records.levels["a"]
    assert (best.ticks, best.medals) == (100, {"win", "par", "gems"})


@pytest.mark.parametrize("damaged", [b"", b'{"format": 1, "sco', b"\xff\xfe\x00", b'{"scores": 5}', b"[]"])
def test_a_damaged_file_is_kept_and_the_player_told(home, damaged):
    home.mkdir()
    for number in (1, 2):
        (home / "records.json").write_bytes(damaged)
        profile = Profile(home)
        assert "damaged" in profile.notices[0]
        win(profile)
        assert (home / f"records.damaged-{number}.json").read_bytes() == damaged
    assert "a" in Profile(home).records.levels


def test_a_slip_in_a_file_edited_by_hand_is_named(home):
    home.mkdir()
    (home / "settings.json").write_text('{"difficulty": "Hard"}')
    (notice,) = Profile(home).notices
    assert "'Hard'" in notice
    assert "difficulty" in notice


def test_a_newer_file_is_left_alone_and_the_player_told(home):
    home.mkdir()
    (home / "records.json").write_bytes(newer := b'{"format": 99, "scores": "elsewhere"}')
    profile = Profile(home)
    win(profile)
    assert (home / "records.json").read_bytes() == newer
    assert ["newer" in notice for notice in profile.notices] == [True]


def test_a_folder_that_cannot_be_written_does_not_stop_play(home):
    home.write_text("a file where the folder should be")
    profile = Profile(home / "inside")
    win(profile)
    assert "a" in profile.records.levels
    assert "not be saved" in profile.notices[0]


def test_a_full_disk_loses_nothing_old_and_the_new_is_saved_once_there_is_room(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    profile = Profile(home)
    win(profile, "before")
    with monkeypatch.context() as patched:
        patched.setattr("os.fsync", full)
        win(profile, "during")
    assert "No space left" in profile.notices[0]
    assert set(Profile(home).records.levels) == {"before"}
    assert not list(home.glob("*.tmp"))
    win(profile, "after")
    assert set(Profile(home).records.levels) == {"before", "during", "after"}


def test_two_copies_at_once_lose_no_record(home):
    copies = [subprocess.Popen([sys.executable, "-c", WINNER, home, name, "30"], cwd=ROOT) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert len(Profile(home).records.levels) == 60


def test_a_kill_in_the_middle_of_saving_leaves_a_whole_file(home):
    copy = subprocess.Popen([sys.executable, "-c", WINNER, home, "a", "1000000"], cwd=ROOT)
    while copy.poll() is None and len(Profile(home).records.levels) < 5:
        time.sleep(0.01)
    copy.kill()
    copy.wait()
    profile = Profile(home)
    win(profile, "afterwards")
    assert not profile.notices
    assert len(Profile(home).records.levels) > 5
