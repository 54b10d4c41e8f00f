from collections import Counter

import numpy as np
import pytest

from game.formats import parse
from game.maze.grid import DELTAS
from game.maze.tiles import WALL
from game.maze.walkers.walking import walk
from game.system.worker_pool import in_order
from game.user_code.python_walker import as_walker

WALKERS = """
class Righty:
    def move(self, senses):
        if senses.at_start and senses.steps:
            return "stop"
        return next(way for way in ("right", "forward", "left", "back") if senses.open[way])

def drunk(senses):
    return senses.random.choice([way for way in senses.open if senses.open[way]])

def pacer(senses):
    return "back" if senses.steps else "forward"

def chatty(senses):
    print(senses.visits["back"], senses.turn_sum)
    return pacer(senses) if senses.steps < 3 else "stop"

def crasher(senses):
    return 1 / 0

def leaver(senses):
    raise SystemExit(0)

def rammer(senses):
    return "left"

def mumbler(senses):
    return ["north"]

class Mute:
    pass
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(WALKERS)
    (tmp_path / "typo.py").write_text("def walker(:\n")
    (tmp_path / "level.txt").write_text("#####\nS...#\n#.#.#\n#.#.E\n#####\n")


def test_a_users_wall_follower_matches_the_built_in_one(mazerace):
    built_in, own = mazerace("simulate", "-n", 500, "--walker", "right-hand,mine.py:Righty", "--json").rows
    assert own == built_in | {"walker": "Righty"}


def test_it_gives_the_same_results_on_several_processes(mazerace, monkeypatch):
    monkeypatch.setattr("game.lab.simulate.simulation._WORTH_PROCESSES", 0)
    command = "simulate", "-n", 40, "--walls", 0.1, "--walker", "mine.py:drunk", "--json"
    assert mazerace(*command, "--jobs", 2).json == mazerace(*command, "--jobs", 1).json


def test_a_machine_may_have_more_cores_than_windows_allows_workers():
    assert list(in_order(abs, [-1, -2], jobs=64, processes=True)) == [1, 2]


def test_solve_reproduces_a_random_walkers_worst_maze(mazerace):
    options = "--seed", 5, "--walker", "mine.py:drunk", "--json"
    summary = mazerace("simulate", "-n", 20, *options).json
    assert mazerace("solve", "--index", summary["worst_index"], *options).json["steps"] == summary["worst_steps"]


def test_endless_wandering_is_stopped(mazerace):
    ran = mazerace("solve", "level.txt", "--walker", "mine.py:pacer", "--json")
    assert (ran.json["verdict"], ran.json["steps"]) == ("gave-up", 500)
    assert "still wandering" in ran.err


def test_what_it_prints_stays_out_of_the_results(mazerace):
    ran = mazerace("solve", "level.txt", "--walker", "mine.py:chatty", "--json", "--trace")
    assert (ran.rows[-1]["verdict"], ran.rows[-1]["route"], ran.err) == ("trapped", "EWE", "0 0\n1 0\n1 -2\n2 -4\n")


@pytest.mark.parametrize(
    ("walker", "report"),
    [
        ("mine.py:crasher", "ZeroDivisionError: division by zero\n  mine.py, line 19: return 1 / 0"),
        ("mine.py:leaver", "raised SystemExit"),
        ("mine.py:rammer", "at 1,0, facing east after 0 steps. The walker rammer moved left, into a wall"),
        ("mine.py:mumbler", "answered ['north']. A move is one of 'forward'"),
        ("mine.py:Mute", "needs a method move"),
        ("mine.py:righty", "It defines: Righty, drunk"),
        ("typo.py:walker", "(typo.py, line 1)"),
        ("absent.py:Name", "no file absent.py"),
    ],
)
def test_a_fault_gets_a_clear_report(mazerace, walker, report):
    ran = mazerace("solve", "level.txt", "--walker", walker)
    assert ran.status == 2
    assert report in ran.err


def test_simulate_names_the_maze_of_a_fault(mazerace):
    assert (
        "--seed 3 --index 7:"
        in mazerace("simulate", "--seed", 3, "--first", 7, "--walls", 0, "--walker", "mine.py:crasher").err
    )


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("module", ["util", "tools.util"])
def test_namesakes_have_their_own_labels_and_their_own_neighbours(mazerace, tmp_path, monkeypatch, jobs, module):
    monkeypatch.setattr("game.lab.simulate.simulation._WORTH_PROCESSES", 0)
    for folder, ways in ("a", "right forward left back"), ("b", "left forward right back"):
        (tmp_path / folder / "tools").mkdir(parents=True)
        (tmp_path / folder / f"{module.replace('.', '/')}.py").write_text(f"WAYS = {ways.split()}")
        (tmp_path / folder / "late.py").write_text(f"WAYS = {ways.split()}")
        (tmp_path / folder / "w.py").write_text(
            f"from {module} import WAYS\n"
            "def Walker(senses):\n"
            "    import late\n"
            "    assert late.WAYS == WAYS\n"
            "    return next(way for way in WAYS if senses.open[way])\n"
        )
    walkers = "a/w.py:Walker,b/w.py:Walker,right-hand,left-hand"
    a, b, right, left = mazerace(
        "simulate", "-n", 30, "--kind=prim", "--walker", walkers, "--jobs", jobs, "--json"
    ).rows
    assert (a, b) == (right | {"walker": "a/w.py:Walker"}, left | {"walker": "b/w.py:Walker"})
    assert a["mean_steps"] != b["mean_steps"]


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("def move(senses): return 'stop'", '"walker": "ada"'),
        ("class Helper: pass\nclass Ant:\n def move(self, senses): return 'stop'", '"walker": "Ant"'),
        ("class A:\n def move(self, senses): ...\nclass B(A): pass", "several walkers: A, B"),
        ("def walk(senses): ...", "no function move"),
    ],
)
def test_a_file_needs_no_name_if_it_has_one_walker(mazerace, tmp_path, code, found):
    (tmp_path / "ada.py").write_text(code)
    ran = mazerace("solve", "level.txt", "--walker", "ada.py", "--json")
    assert found in ran.out + ran.err


def test_it_may_treat_its_output_as_any_script_does(mazerace, tmp_path):
    (tmp_path / "ada.py").write_text(
        "import logging, sys\n"
        "sys.stdout.reconfigure(encoding='utf-8')\n"
        "logging.basicConfig(format='%(message)s')\n"
        "def move(senses):\n"
        "    logging.error('logged')\n"
        "    sys.stdout.buffer.write(b'bytes')\n"
        "    return 'stop'\n"
    )
    assert mazerace("solve", "level.txt", "--walker", "ada.py").err == "logged\nbytes\n"


@pytest.mark.parametrize("seed", range(3))
def test_its_senses_stay_true_however_often_it_comes_back_and_whatever_it_does_to_them(monkeypatch, seed):
    monkeypatch.setattr("game.user_code.python_walker._MOST_VIEWS_KEPT", 5 + 50 * seed)
    maze = parse(b"#######\n#S..###\n#.#.#E#\n#...###\n#######\n", "dead").maze
    stood, place, turn_sum = Counter(), maze.start, 0
    turns = {"forward": 0, "right": 1, "back": -2, "left": -1}

    def vandal(senses):
        nonlocal place, turn_sum
        stood[place] += 1
        around = {way: tuple(np.add(place, DELTAS[(turn_sum + turn) % 4]).tolist()) for way, turn in turns.items()}
        assert senses.open == {way: maze.tiles[at] != WALL for way, at in around.items()}
        assert senses.visits == {way: min(stood[at], 255) for way, at in around.items()}
        assert (senses.turn_sum, senses.steps, senses.at_start) == (turn_sum, stood.total() - 1, place == maze.start)
        way = senses.random.choice([way for way in turns if senses.open[way]])
        senses.open.clear()
        place, turn_sum = around[way], turn_sum + turns[way]
        return way

    walked = walk(maze, as_walker(vandal), seed)
    assert (walked.verdict, walked.steps, walked.turn_sum) == ("gave-up", stood.total(), turn_sum)
