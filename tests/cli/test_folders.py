"""Folders and wildcards mean the same to every command."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.cli.root import run

FILES = [str(Path(name)) for name in ("pack/a.txt", "pack/deep/b.txt")]


@pytest.fixture(autouse=True)
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pack/deep").mkdir(parents=True)
    for file in FILES:
        Path(file).write_text("#####\nS...#\n#.#.#\n#.#.E\n#####\n")


def test_check_race_and_simulate_read_the_same_levels(mazerace):
    for _ in range(2):  # The second time, the results of the first lie among the levels.
        ran = mazerace("simulate", "pack", "--json", "--csv", "pack/deep/out.csv", "--plot", "pack/out.png")
        assert (ran.json["mazes"], ran.json["complete"]) == (2, True)
    assert [row["file"] for row in mazerace("check", "pack", "--json").rows] == FILES
    assert mazerace("race", "pack", "--json").rows == [mazerace("race", file, "--json").json for file in FILES]


def test_a_bad_level_does_not_stop_a_folder_of_races(mazerace):
    Path("pack/0.txt").write_text("nothing to see")
    ran = mazerace("race", "pack", "-n", 1)
    assert (ran.status, "0.txt" in ran.err) == (2, True)
    assert [line.partition(": ")[0] for line in ran.out.splitlines()] == FILES


@pytest.fixture
def on_windows(monkeypatch, capsys):
    def run_line(line):
        monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        monkeypatch.setattr("game.cli.paths.SHELL_EXPANDS", False)
        monkeypatch.setattr(sys, "argv", ["mazerace", *line.split()])
        return run(), capsys.readouterr().out

    return run_line


def test_on_windows_a_wildcard_that_is_no_path_is_left_alone(on_windows, mazerace):
    Path("stars.txt").write_text("*****\nS...*\n*.*.*\n*.*.E\n*****\n")
    assert on_windows("solve stars.txt --wall *") == (0, mazerace("solve", FILES[0]).out)


@pytest.mark.parametrize("command", ["check", "solve", "simulate"])
def test_on_windows_paths_are_expanded(on_windows, mazerace, command):
    assert on_windows(f"{command} pack/**/*.txt") == (0, mazerace(command, *FILES).out)


def test_on_windows_one_path_takes_one_match(on_windows):
    assert (on_windows("race -n 1 pack/*.txt")[0], on_windows("race -n 1 pack/**/*.txt")[0]) == (0, 2)
