import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import game

WALKERS = """
import time

def spinner(senses):
    while True: pass

def sleeper(senses):
    time.sleep(1000)

def stubborn(senses):
    while True:
        try:
            while True: pass
        except:
            pass

def deaf(senses):
    while True:
        try:
            time.sleep(0.2)
        except:
            pass

class Unborn:
    def __init__(self):
        while True: pass

    def move(self, senses): ...
"""


@pytest.fixture(autouse=True)
def short_limit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "0.05")
    Path("w.py").write_text(WALKERS)


@pytest.mark.parametrize("command", ["solve", "simulate", "race", "play --headless"])
def test_every_command_names_and_stops_an_endless_loop(mazerace, command):
    ran = mazerace(*command.split(), "--seed", 1, "--walls", 0, "--walker", "w.py:spinner")
    assert (ran.status, "The walker spinner was stopped at the time limit of 0.05 s" in ran.err) == (2, True)
    assert "w.py, line 5: while True: pass" in ran.err


@pytest.mark.parametrize("name", ["stubborn", "deaf", "Unborn", *(["sleeper"] if sys.platform != "win32" else [])])
def test_other_ways_of_never_answering(mazerace, name):
    assert f"{name} was stopped" in mazerace("solve", "--seed", 1, "--walls", 0, "--walker", f"w.py:{name}").err


def test_a_file_that_never_finishes_loading(mazerace):
    Path("w.py").write_text("while True: pass")
    assert "w.py was stopped" in mazerace("solve", "--walker", "w.py:w").err


def test_the_api_stops_it_on_any_thread():
    def spinner(senses):
        while True:
            pass

    with ThreadPoolExecutor() as pool, pytest.raises(game.InputError, match="spinner was stopped"):
        pool.submit(game.solve, game.generate(1, 0, game.Recipe(walls=0)), spinner).result()


def test_the_limit_is_for_each_move_and_not_for_the_walk(monkeypatch):
    def plodder(senses):
        time.sleep(0.01)
        return "stop" if senses.steps == 60 else "back" if senses.steps else "forward"

    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "0.3")
    assert game.solve(game.generate(1, 0, game.Recipe(walls=0)), plodder).steps == 60


@pytest.mark.parametrize("limit", ["soon", "-1", "nan"])
def test_a_limit_that_is_no_time_is_explained(mazerace, monkeypatch, limit):
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", limit)
    assert "Give seconds" in mazerace("solve", "--walker", "w.py:spinner").err


def test_one_long_call_of_compiled_code(mazerace):
    Path("w.py").write_text("def move(senses): return 'forward' if senses.steps < 2 else sum(range(10**15))")
    ran = mazerace("solve", "--seed", 1, "--walls", 0, "--walker", "w.py")
    assert "after 2 steps. The walker w was stopped at the time limit" in ran.err
