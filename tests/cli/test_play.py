import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.storage.bundled import EXAMPLES
from game.ui.app import App
from game.ui.screens.result import ResultScreen

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def hall(tmp_path):
    """An open room, with a rival slow enough not to matter."""
    path = tmp_path / "大 厅.txt"
    path.write_text("pace: 20\n\nS" + "." * 29 + "\n" + ("." * 30 + "\n") * 28 + "." * 29 + "E\n")
    return path


@pytest.fixture
def steps_with(mazerace, hall, tmp_path):
    def play(lines, seconds):
        keys = tmp_path / "keys"
        keys.write_text("\n".join(lines))
        return mazerace("play", hall, "--headless", "--keys", keys, "--seconds", seconds, "--json").json["player_steps"]

    return play


@pytest.mark.parametrize(("length", "gap"), [(0.005, 0.005), (0.005, 0.2), (0.13, 0.01), (0.13, 0.027), (0.15, 0.1)])
def test_twenty_taps_move_twenty_tiles(steps_with, length, gap):
    starts = [0.1 + tap * (length + gap) for tap in range(20)]
    lines = [line for at in starts for line in (f"{at} down right", f"{at + length} up right")]
    assert steps_with(lines, 6) == 20


@pytest.mark.parametrize("second", ["down", "d"])
def test_two_keys_are_no_faster_than_one(steps_with, second):
    assert steps_with(["-1 down right"], 2) == steps_with(["-1 down right", f"-0.5 down {second}"], 2) == 16


def test_a_pause_that_never_ends_does_not_hang(mazerace, hall, tmp_path):
    (tmp_path / "keys").write_bytes("# Saved by Notepad\r\n0.5 down Escape\r\n".encode("utf-16"))
    result = mazerace("play", hall, "--headless", "--keys", tmp_path / "keys", "--json").json
    assert (result["winner"], result["seconds"]) == (None, 0.5)


@pytest.mark.parametrize(("bot", "winner"), [("perfect", "player"), ("idle", "walker")])
def test_a_headless_race_touches_no_saved_data(mazerace, home, bot, winner):
    assert mazerace("--headless", "--bot", bot, "--json").json["winner"] == winner
    assert not home.exists()


def test_a_seed_gives_the_same_maze_at_every_difficulty(mazerace):
    easy, expert = (mazerace("--headless", "--seed", 5, "--difficulty", d, "--json").json for d in ("easy", "expert"))
    assert easy.pop("rival_steps") < expert.pop("rival_steps")
    assert easy == expert


def test_zero_seconds_draws_one_frame(mazerace, tmp_path):
    result = mazerace("play", "--headless", "--seconds", 0, "--screenshot", tmp_path / "a.png", "--json").json
    assert (result["winner"], result["seconds"]) == (None, 0)
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1280, 720)
        assert len(picture.getcolors(10**6)) > 30


def test_every_example_can_be_won(mazerace):
    ran = mazerace("play", EXAMPLES, "--headless", "--difficulty", "expert", "--json")
    assert ran.status == 0
    assert len(ran.rows) > 10
    assert {row["winner"] for row in ran.rows} == {"player"}


def test_one_bad_file_in_a_folder_does_not_stop_the_rest(mazerace, tmp_path):
    for name, middle in (("1.txt", "S.E"), ("2.txt", "S?E\n#."), ("10.txt", "S..E")):
        (tmp_path / name).write_text(f"{'#' * 3 if name != '10.txt' else '####'}\n{middle}\n")
    ran = mazerace("play", tmp_path, "--headless", "--json")
    assert (ran.status, [row["player_steps"] for row in ran.rows]) == (2, [2, 3])
    assert "2.txt" in ran.err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("play missing.txt", "missing.txt"),
        ("play --headless --difficulty brutal", "brutal"),
        ("play --headless --walls 1", "no maze has a way out"),
        ("race --walls 1", "no maze has a way out"),
        ("play --headless --seconds nan", "--seconds"),
        ("play --headless --keys missing.txt", "missing.txt"),
        ("play --headless --keys level.txt", "line 2"),
        ("play --headless --record nowhere/r", "no such folder"),
        ("play level.txt --headless --record level.txt", "already uses"),
        ("play level.txt --size 20x20", "either them or a file"),
        ("play --seconds 1", "--headless"),
        ("replay level.txt", "not a whole replay"),
        ("slove", "slove"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(mazerace, tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    Path("level.txt").write_text("###\nS.E\n###\n")
    ran = mazerace(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("Error")) == (2, "", 1)
    assert complaint in ran.err


def test_ctrl_c_keeps_the_recording_of_a_finished_race(mazerace, tmp_path, monkeypatch):
    def race_then_interrupt(app, until=None):
        while not isinstance(app.top, ResultScreen):
            app.frame(4)
        raise KeyboardInterrupt

    monkeypatch.setattr(App, "run", race_then_interrupt)
    monkeypatch.setattr(App, "is_soon_done", lambda app, future: bool(future.result()))
    assert mazerace("play", "--seed", 1, "--bot", "perfect", "--record", tmp_path / "r").status == 130
    assert mazerace("replay", tmp_path / "r", "--verify", "--json").json["winner"] == "player"


def test_a_title_cannot_send_escape_codes_to_the_terminal(mazerace, tmp_path):
    (tmp_path / "a.txt").write_text("title: \x1b[2J[bold]Boo\n\n###\nS.E\n###\n")
    out = mazerace("play", tmp_path / "a.txt", "--headless").out
    assert "[bold]Boo" in out
    assert "\x1b" not in out


def start(*arguments, **environment):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL_" not in name}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, MAIN, *arguments], env=kept | environment, **pipes)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so():
    out, err = (process := start(XDG_RUNTIME_DIR="/nonexistent")).communicate(timeout=30)
    assert (process.returncode, out) == (2, "")
    assert "no display" in err
    assert "--headless" in err


def test_standard_output_holds_the_result_alone_in_any_locale(tmp_path):
    (tmp_path / "迷 宫.txt").write_text("title: 迷宫\n\n###\nS.E\n###\n", encoding="utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    out, err = start(tmp_path / "迷 宫.txt", "--headless", **ascii_only).communicate(timeout=30)
    assert (out, err) == ("\\u8ff7\\u5bab: the player wins (escaped) at 0.25 s; 2 steps, par 0.25 s\n", "")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_is_status_130_with_no_traceback(tmp_path):
    (tmp_path / "a.txt").write_text(
        "pace: 100\nrival: left-hand\n\n#######\nS.....#\n#.###.#\n#.#E#.#\n#.....#\n#######\n"
    )
    process = start(tmp_path / "a.txt", "--headless", "--bot", "idle")
    assert "Race the clock" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 130
