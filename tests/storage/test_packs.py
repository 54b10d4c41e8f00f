import json
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.env.race_env import MazeRaceEnv
from game.errors import InputError
from game.formats import ReadOptions, load
from game.storage.bundled import EXAMPLES
from game.storage.files import zips
from game.storage.packs import ORDER_FILE, add_level, move_level, pack_levels, write_zip
from game.storage.saves.file_answers import Readings

LEVEL = "#####\nS...E\n#...#\n#####\n"


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return path


def names(pack):
    return [path.name for path in pack_levels(pack)]


def test_a_pack_keeps_its_order_and_its_mazes_through_a_zip(tmp_path):
    originals = pack_levels(EXAMPLES)
    for level in originals:
        add_level(level, tmp_path / "pack", Readings())
    move_level(pack_levels(tmp_path / "pack")[1], -1)
    originals[:2] = originals[1::-1]
    archive = write_zip(tmp_path / "pack", tmp_path, Readings())
    assert [zips.load_level(path, ReadOptions()) for path in pack_levels(archive)] == list(map(load, originals))
    assert write_zip(tmp_path / "pack", tmp_path, Readings()).name == "pack-2.zip"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_order_typed_by_hand_names_only_the_packs_own_levels(tmp_path, encoding):
    (pack := tmp_path / "pack").mkdir()
    for name in ("../out.txt", "2.txt", "10.txt", "é.txt", "z.txt"):
        (pack / name).write_text(LEVEL)
    (pack / ORDER_FILE).write_bytes("Z.txt \r\n\r\n../out.txt\r\ngone.txt\r\ne\u0301.txt\r\nz.txt".encode(encoding))
    assert names(pack) == ["z.txt", "é.txt", "2.txt", "10.txt"]


@pytest.mark.parametrize("prefix", ["", "pack/", "pack\\", "./"])
def test_a_zip_reads_the_same_however_it_was_made(tmp_path, prefix):
    files = {"a.txt": LEVEL, "b.txt": LEVEL, "README.txt": "Hello", ORDER_FILE: "b.txt", ".DS_Store": ""}
    files = {prefix + name: text for name, text in files.items()} | {"__MACOSX/pack/._a.txt": ""}
    assert names(zipped(tmp_path / "Pack.ZIP", files)) == ["b.txt", "a.txt"]


@pytest.mark.parametrize("name", ["../a.txt", "..\\a.txt", "/a.txt", "C:a.txt", "x/CON.txt", "d/" * 9 + "a.txt"])
def test_a_name_that_could_leave_the_folder_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="not safe"):
        pack_levels(zipped(tmp_path / "pack.zip", {name: LEVEL}))


def test_limits_are_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "MOST_MEGABYTES", 1)
    for cause, files, method in (
        ("1 MB, unpacked", {"a.txt": "#" * 2**19, "b.txt": "#" * (2**19 + 1)}, zipfile.ZIP_DEFLATED),
        ("larger than", {"a.txt": "#" * 2**20}, zipfile.ZIP_STORED),
        ("2,000 files", dict.fromkeys(map(str, range(2001)), ""), zipfile.ZIP_STORED),
        ("unusual compression", {"a.txt": LEVEL}, zipfile.ZIP_BZIP2),
    ):
        with pytest.raises(InputError, match=cause):
            pack_levels(zipped(tmp_path / f"{cause}.zip", files, method))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], derandomize=True)
@given(st.integers(0, 999), st.integers(1, 255))
def test_a_damaged_zip_gives_the_right_level_or_an_error(tmp_path, at, flipped):
    data = bytearray(zipped(path := tmp_path / f"{at}-{flipped}.zip", {"a.txt": LEVEL}).read_bytes())
    data[at % len(data)] ^= flipped
    path.write_bytes(data)
    with suppress(InputError):
        assert all(zips.on_disk(level).read_text() == LEVEL for level in pack_levels(path))


def test_a_killed_games_unpacked_zip_is_removed_and_a_running_games_is_kept(tmp_path):
    archive = zipped(tmp_path / "pack.zip", {"a.txt": LEVEL})
    (stranger := tmp_path / "temp" / "mazerace-mine" / "files").mkdir(parents=True)
    script = (
        "import pathlib, sys; from game.storage.files.zips import on_disk;"
        "print(on_disk(pathlib.Path(sys.argv[1])), flush=True); sys.stdin.read()"
    )

    def start():
        game = subprocess.Popen(
            [sys.executable, "-c", script, archive],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"TMPDIR": str(tmp_path / "temp")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        return game, Path(game.stdout.readline().strip(), "a.txt")

    (running, kept), (killed, left) = start(), start()
    killed.kill()
    killed.communicate()
    assert left.exists()
    start()[0].communicate()
    assert (kept.exists(), left.exists()) == (True, False)
    running.communicate()
    assert list((tmp_path / "temp").iterdir()) == [stranger.parent]


def test_check_and_play_take_a_zip_and_name_its_files(mazerace, tmp_path):
    archive = zipped(tmp_path / "pack.zip", {"1.txt": LEVEL, "2.txt": "hello", "3.txt": LEVEL})
    ran = mazerace("check", archive, "--json")
    reports = list(map(json.loads, ran.out.splitlines()))
    assert [(each["file"], each["ok"]) for each in reports] == [(str(archive / f"{n}.txt"), n != 2) for n in (1, 2, 3)]
    assert ran.status == 1 and str(archive / "2.txt") in ran.err
    ran = mazerace("play", archive, "--headless", "--json")
    assert len(ran.out.splitlines()) == 2 and str(archive / "2.txt") in ran.err
    archive.write_bytes(archive.read_bytes()[:-30])
    for command in (["check"], ["play", "--headless"]):
        ran = mazerace(*command, archive)
        assert ran.status == 2 and "not a whole zip" in ran.err


@pytest.mark.parametrize(
    ("encoding", "stems"),
    [("big5", ["成功", "開始"]), ("gbk", ["开始", "迷宫"]), ("cp932", ["ソート", "迷路"]), ("utf-8", ["Łódź", "迷宫"])],
)
def test_names_with_no_utf8_flag_are_read_in_their_code_page(tmp_path, encoding, stems):
    spelled = {
        letter * len(stem.encode(encoding)): stem.encode(encoding) for letter, stem in zip("YZ", stems, strict=True)
    }
    data = zipped(tmp_path / "a.zip", {f"{stand_in}.txt": LEVEL for stand_in in spelled}).read_bytes()
    for stand_in, name in spelled.items():
        data = data.replace(stand_in.encode(), name)
    (tmp_path / "a.zip").write_bytes(data)
    assert [level.stem for level in pack_levels(tmp_path / "a.zip")] == stems


def test_every_command_takes_a_zip_with_its_levels_in_subfolders(mazerace, tmp_path):
    pack = zipped(tmp_path / "a.zip", {"README.md": "Mine", "easy/1.txt": LEVEL, "hard/2.txt": LEVEL})
    assert len(mazerace("play", "--headless", "--json", pack).rows) == 2
    assert len(mazerace("race", "-n", 1, "--json", pack).rows) == 2
    assert mazerace("simulate", "--json", pack).json["mazes"] == 2
    assert mazerace("tournament", "pledge", "--levels", pack, "--json").json["escaped"] == 2
    assert mazerace("solve", pack / "easy/1.txt", "--json").json["shortest"] == 4
    assert MazeRaceEnv(pack).reset(options={"maze": 1})[0].shape == (3, 4, 5)
    assert "already uses" in mazerace("simulate", pack, "--csv", pack, "--force").err
