"""Real processes, stopped in each way that a user or a system stops them."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")

STOPS = ["SIGINT", "SIGTERM", "SIGHUP"]


@contextmanager
def started(line, prelude="", **streams):
    command = [sys.executable, "-c", f"{prelude}\nimport game.cli; game.cli.main()", *line.split()]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(command, text=True, start_new_session=True, **streams) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.chdir(tmp_path)


def wait_for(process, condition):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)


def has_rows():
    return any(draft.stat().st_size > 10**5 for draft in Path().glob(".*.tmp"))


@pytest.mark.parametrize("stop", STOPS)
def test_a_stopped_simulation_keeps_its_rows_and_says_that_it_is_incomplete(stop):
    with started(f"simulate -n {10**12} --json --csv out.csv") as process:
        wait_for(process, has_rows)
        process.send_signal(getattr(signal, stop))
        out, err = process.communicate(timeout=60)
    done, complete = (json.loads(out)[key] for key in ("mazes", "complete"))
    assert (process.returncode, complete, Path("out.csv").read_bytes().count(b"\n")) == (130, False, done + 1)
    assert f"in out.csv. Go on with --first {done}." in err
    assert not list(Path().glob(".*"))


def test_a_terminal_that_closes_under_the_progress_bar_loses_nothing():
    terminal, line = os.openpty()
    with started(f"simulate -n {10**12} --walker random --csv out.csv --plot a.png", stdout=line, stderr=line) as run:
        os.close(line)
        while b"mazes" not in os.read(terminal, 4096):
            pass
        os.close(terminal)
        run.send_signal(signal.SIGHUP)
        run.wait(60)
    assert {path.name for path in Path().iterdir()} == {"out.csv", "a.png"}


def test_nohup_is_obeyed():
    ignoring = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    Path("w.py").write_text("import os, signal\ndef w(senses):\n    os.kill(os.getpid(), signal.SIGHUP); return 'stop'")
    with started("simulate -n 5 --walker w.py:w --json", ignoring) as process:
        assert json.loads(process.communicate(timeout=60)[0])["complete"]


@pytest.mark.parametrize("stop", STOPS[1:])
def test_a_stopped_game_keeps_its_recording(mazerace, stop):
    waiting_at_the_result = """
import pathlib, time
from game.ui.app import App
def run(app, until=None):
    while type(app.top).__name__ != "ResultScreen":
        app.frame(4)
    pathlib.Path("finished").touch()
    time.sleep(60)
App.run = run
App.is_soon_done = lambda app, future: bool(future.result())  # Or a busy machine would run the loop for that.
"""
    with started("play --seed 1 --bot perfect --record r", waiting_at_the_result) as process:
        wait_for(process, Path("finished").exists)
        process.send_signal(getattr(signal, stop))
        assert "saved in r" in process.communicate(timeout=50)[1]
    assert mazerace("replay", "r", "--verify", "--json").json["winner"] == "player"


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_kill_leaves_no_worker_in_an_endless_loop(monkeypatch, stop):
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "0")
    Path("w.py").write_text(
        "import multiprocessing, pathlib\n"
        "def w(senses):\n"
        "    while multiprocessing.parent_process():\n"
        "        pathlib.Path('stuck').touch()\n"
        "    return 'stop'\n"
    )
    with started("simulate -n 1000000 --jobs 2 --walker w.py:w") as process:
        wait_for(process, Path("stuck").exists)
        process.send_signal(getattr(signal, stop))
        process.communicate(timeout=30)  # The pipes close only when the last worker has gone.
    assert process.returncode == (130 if stop == "SIGTERM" else -signal.SIGKILL)
