"""Commands in scripts and pipelines, where streams close, disks fill and names go wrong."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from game.storage.bundled import EXAMPLES

MAIN = Path(__file__).parents[2] / "main.py"
LEVEL = EXAMPLES / "first_steps.txt"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs bash, /dev/full and links")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("a.txt").write_bytes(LEVEL.read_bytes())


def shell(line):
    command = ["bash", "-c", f"{shlex.join([sys.executable, str(MAIN)])} {line}"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return ran.returncode, ran.stdout, ran.stderr


@pytest.mark.parametrize("line", ["--help", "check a.txt", "generate --seed 1 --count 999"])
def test_a_closed_pipe_ends_it_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        ran = subprocess.run([sys.executable, MAIN, *line.split()], stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert (ran.returncode, ran.stderr) == (141, b"")


@linux_only
@pytest.mark.parametrize("line", ["--help", "check a.txt", "generate --seed 1 --count 999"])
def test_a_full_disk_ends_it_with_one_message(line):
    assert shell(f"{line} >/dev/full") == (2, "", "Error: No space left on device\n")


@linux_only
@pytest.mark.parametrize(
    ("line", "status"),
    [("solve - <&-", 2), ("simulate -n 1 --csv - >&- 2>&-", 0), ("solve no 2>&-", 2), ("solve no 2>/dev/full", 2)],
)
def test_a_stream_that_is_not_there_changes_no_status(line, status):
    found, out, err = shell(line)
    assert (found, out, "Traceback" in err) == (status, "", False)


@linux_only
def test_a_level_from_a_pipe_can_be_plotted():
    status, out, _ = shell("simulate <(cat a.txt) --plot p.png --json")
    assert (status, json.loads(out)["mean_steps"], Path("p.png").read_bytes()[1:4]) == (0, 59, b"PNG")


@linux_only
@pytest.mark.parametrize(
    "line", ["simulate loop", "simulate -n 1 --csv loop/a", "play loop --headless", "play --headless --record loop/a"]
)
def test_a_loop_of_links_is_bad_input(mazerace, line):
    Path("loop").symlink_to("loop")
    ran = mazerace(*line.split())
    assert (ran.status, "loop" in ran.err) == (2, True)


@pytest.mark.parametrize(
    "line", ["play --headless", "race", "watch", "edit", "solve", "simulate", "replay", "generate --out"]
)
def test_an_empty_name_is_refused(mazerace, line):
    ran = mazerace(*line.split(), "")
    assert (ran.status, ran.out, "the name is empty" in ran.err) == (2, "", True)


@pytest.mark.parametrize("line", ["play --headless", "race", "watch", "edit", "solve", "simulate"])
def test_wall_for_walls_is_not_ignored(mazerace, line):
    ran = mazerace(*line.split(), "--wall", "0.4")
    assert (ran.status, ran.out, "use --walls" in ran.err) == (2, "", True)


def test_the_folder_of_an_unknown_user_is_bad_input(mazerace):
    ran = mazerace("solve", "a.txt", "--walker", "~no-such-user/mine.py:Mine")
    assert (ran.status, "There is no file" in ran.err) == (2, True)


def test_any_number_of_races_may_be_asked_for(mazerace):
    ran = mazerace("race", "-n", 10**30, "--size", "500x500", "--walls", 1)
    assert (ran.status, "no maze has a way out" in ran.err) == (2, True)


def test_a_read_only_file_is_not_replaced(mazerace, monkeypatch):
    Path("kept.csv").write_text("kept")
    Path("kept.csv").chmod(0o444)
    if os.access("kept.csv", os.W_OK):  # The superuser may write anything.
        monkeypatch.setattr("os.access", lambda path, mode: False)
    ran = mazerace("simulate", "-n", 1, "--csv", "kept.csv", "--force")
    assert (ran.status, ran.err) == (2, "Error: kept.csv: the file is read-only\n")
    assert Path("kept.csv").read_text() == "kept"


def test_a_folder_that_cannot_be_listed_does_not_stop_a_check(mazerace, monkeypatch):
    def scandir(path, usual=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", "locked")
        return usual(path)

    Path("locked").mkdir()
    with monkeypatch.context() as patch:
        patch.setattr("os.scandir", scandir)
        ran = mazerace("check", ".", "--json")
    assert (ran.status, [row["file"] for row in ran.rows]) == (2, ["a.txt"])
    assert "locked: Permission denied" in ran.err


def test_nothing_that_a_walker_writes_mixes_with_the_results(mazerace):
    Path("loud.py").write_text(
        "import pprint, sys\nsys.stdout.write('loaded ')\ndef loud(senses):\n    pprint.pprint(1)\n    return 'stop'\n"
    )
    ran = mazerace("solve", "a.txt", "--walker", "loud.py:loud", "--json")
    assert (ran.json["steps"], ran.err) == (0, "loaded \n1\n")


@pytest.mark.parametrize(("limit", "winner"), [([], "walker"), (["--seconds", 900_000], None)])
def test_a_pause_of_days_takes_no_time(mazerace, limit, winner):
    Path("keys").write_text("0.5 down esc\n0.6 up esc\n999999 down esc\n")
    assert mazerace("play", "a.txt", "--headless", "--keys", "keys", "--json", *limit).json["winner"] == winner


def test_help_cuts_no_summary_short(mazerace):
    assert "...\n" not in mazerace("--help").out.partition("Commands:")[2]


def test_a_few_large_dead_mazes_in_a_row_do_not_end_the_search(mazerace):
    assert mazerace("race", "-n", 1, "--size", "1800x1800", "--seed", 15, "--bot", "idle", "--json").json["races"] == 1
