import re
import subprocess
import sys

import pytest

from game.formats import load
from game.maze.generate.recipes import Recipe

LEVEL = "#####\nS...#\n#.#.#\n#.#.E\n#####\n"


@pytest.fixture
def level(tmp_path):
    (tmp_path / "level.txt").write_text(LEVEL)
    return tmp_path / "level.txt"


def test_solve_shows_the_trail_and_the_verdict(mazerace, level):
    assert mazerace("solve", level).out == "#####\nSXXX#\n#X#X#\n#X#XE\n#####\nescaped, 10 steps, shortest 6\n"


def test_solve_as_json(mazerace, level):
    assert mazerace("solve", level, "--json").json == {
        "file": str(level),
        "rows": 5,
        "cols": 5,
        "walls": 16,
        "start": [1, 0],
        "exits": [[3, 4]],
        "notes": [],
        "walker": "right-hand",
        "verdict": "escaped",
        "steps": 10,
        "turn_sum": 0,
        "route": "ESSNNEESSE",
        "shortest": 6,
    }


def test_a_dead_maze_is_a_result(mazerace):
    ran = mazerace("solve", "--seed", 1, "--walls", 1)
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "dead, 0 steps, no way out")


def test_trace_lists_the_decisions_first(mazerace, level):
    *decisions, result = mazerace("solve", level, "--trace", "--json").rows
    assert [decision["name"] for decision in decisions[:4]] == ["corner", "forward", "left", "left"]
    assert result["steps"] == 10
    assert re.match(r"step 0 +at 1,0 +facing east +sum 0 +corner\n", mazerace("solve", level, "--trace").out)


def test_one_bad_file_does_not_stop_the_others(mazerace, level):
    ran = mazerace("solve", level.with_name("missing.txt"), level, "--json")
    assert (ran.status, len(ran.rows)) == (2, 1)
    assert "missing.txt" in ran.err


@pytest.mark.parametrize("command", ["solve", "generate"])
def test_a_chosen_seed_is_told(mazerace, command):
    ran = mazerace(command)
    assert mazerace(command, "--seed", re.search(r"--seed (\d+)", ran.err)[1]).out == ran.out


def test_generated_files_sort_by_index_and_read_back(mazerace, tmp_path):
    mazerace("generate", "--seed", 4, "--index", 999_998, "--count", 4, "--size", "7x10", "--out", tmp_path / "new")
    mazes = [load(file).maze for file in sorted((tmp_path / "new").iterdir())]
    assert mazes == [Recipe(7, 10).maze(4, 999_998 + number) for number in range(4)]


def test_generate_does_not_replace_an_edited_file(mazerace, tmp_path):
    command = "generate", "--seed", 4, "--out", tmp_path
    assert (mazerace(*command).status, mazerace(*command).status) == (0, 0)
    (file,) = tmp_path.glob("*.txt")
    file.write_text(LEVEL)
    assert (mazerace(*command).status, file.read_text()) == (2, LEVEL)


def test_solvable_keeps_just_the_mazes_with_a_way_out(mazerace):
    alive = [
        index for index in range(40) if mazerace("solve", "--seed", 3, "--index", index, "--json").json["shortest"]
    ]
    expected = "\n".join(mazerace("generate", "--seed", 3, "--index", index).out for index in alive)
    assert mazerace("generate", "--seed", 3, "--solvable", "--count", len(alive)).out == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("generate --walls 1 --solvable", "no maze has a way out"),
        ("generate --walls 0.99 --solvable", "in a row"),
        (f"generate --index {2**63 - 1} --count 2", "last index"),
        (f"generate --index {2**63 - 2} --walls 0.9 --solvable", "stream ends"),
        ("generate --size 99999x3", "sides from 3 to 5001"),
        ("generate --size big", "such as 12x20"),
        ("solve --walls 30", "from 0 to 1"),
        ("solve --walker nobody", "Choose from"),
        ("solve maze.txt --kind prim", "either them or a file"),
    ],
)
def test_an_impossible_option_is_explained(mazerace, arguments, cause):
    ran = mazerace(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize("arguments", ["solve --seed 1", "generate --solvable --seed 1", "simulate -n 1000"])
def test_a_small_job_imports_nothing_heavy(arguments):
    code = f"import sys, game.cli.root as root; root.run({arguments.split()}); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in imported
    assert not {"numba", "matplotlib", "rich", "pygame"} & set(imported)
