"""Levels from arrays and strings, batches of mazes, and sweeps."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.lab import datasets
from game.maze.generate.recipes import MAZE_KINDS
from tests.maze.drawn import recipes, seeds


@given(recipes, seeds)
def test_a_level_comes_back_from_its_array_and_its_text(recipe, seed):
    level = game.generate(seed, 0, recipe)
    assert game.from_array(level.maze.tiles, start=level.maze.start) == level
    assert game.from_text(game.to_text(level)) == level


@pytest.mark.parametrize("form", [np.asarray, np.float32, np.asfortranarray, np.ndarray.tolist])
def test_the_doors_of_an_array_of_walls_are_found(form):
    level = game.generate(3, 0, game.Recipe(9, 11, kind="prim"))
    assert game.from_array(form(level.maze.tiles == 1)).maze == level.maze


def test_an_array_needs_no_walls():
    level = game.from_array(np.zeros((3, 4)), start=(1, 1), exits=[(2, 3)])
    assert game.solve(level).shortest == 3


@pytest.mark.parametrize("tiles", [[0, 1], [[0, 1], [1]], [[0, 255]], [[0.5, 1]], [["#"]], [[]], None, [[0, 6]]])
def test_an_array_that_is_no_maze_is_refused(tiles):
    with pytest.raises(game.InputError, match="rows of equal length"):
        game.from_array(tiles)


def test_a_string_may_be_indented_and_drawn_in_any_symbols():
    text = """
        █████
        S   █
        ███E█
    """
    assert game.solve(game.from_text(text)).shortest == 4


@given(recipes, seeds, st.integers(0, 2**63 - 4))
def test_a_batch_holds_the_mazes_of_the_stream(recipe, seed, first):
    mazes = game.generate_many(4, recipe, seed=seed, first=first)
    levels = [game.generate(seed, first + number, recipe) for number in range(4)]
    assert list(mazes) == levels
    assert [[tuple(door)] for door in mazes.exits] == [level.maze.exits for level in levels]


def test_a_solvable_batch_skips_just_the_dead_mazes(monkeypatch):
    monkeypatch.setattr(datasets, "_CELLS_AT_ONCE", 1000)
    mazes = game.generate_many(30, seed=2, first=5, solvable=True)
    levels = {index: game.generate(2, index) for index in range(5, mazes.indexes[-1] + 1)}
    alive = {index: level for index, level in levels.items() if game.solve(level).shortest}
    assert dict(zip(mazes.indexes, mazes, strict=True)) == alive


@pytest.mark.parametrize("count", [0, -1, 10**9])
def test_an_impossible_batch_is_refused(count):
    with pytest.raises(game.InputError, match="A batch cannot hold"):
        game.generate_many(count)


def test_generate_writes_arrays_and_replaces_only_its_own(mazerace, tmp_path):
    file = tmp_path / "pack.npz"
    command = "generate", "--seed", 4, "--kind", "caves", "--size", "9x14", "--count", 5, "--out", file
    np.savez(file, weights=[1])
    assert mazerace(*command).status == 2
    assert list(np.load(file)) == ["weights"]
    assert mazerace(*command, "--force").status == mazerace(*command).status == 0
    saved, made = np.load(file), game.generate_many(5, game.Recipe(9, 14, kind="caves"), seed=4)
    for name in "tiles", "starts", "exits", "indexes":
        assert np.array_equal(saved[name], getattr(made, name))
    assert (saved["kind"], saved["seed"]) == ("caves", 4)


def test_a_sweep_gives_what_its_runs_give_alone(mazerace):
    swept = mazerace(
        "simulate", "-n", 20, "--size", "7,9x11", "--kind", "classic,eller", "--walls", "0.1,0.2", "--json"
    )
    alone = [["--size", size, "--walls", walls] for size in ("7", "9x11") for walls in (0.1, 0.2)]
    alone += [["--size", size, "--kind", "eller"] for size in ("7", "9x11")]
    assert swept.rows == [mazerace("simulate", "-n", 20, *options, "--json").json for options in alone]
    assert not swept.err


def test_a_sweep_names_what_varies(mazerace, tmp_path):
    ran = mazerace("simulate", "-n", 5, "--kind", "all", "--plot", tmp_path / "kinds.svg")
    lines = [line.split() for line in ran.out.splitlines()]
    assert lines[2][:3] == ["walker", "kind", "walls"]
    assert [line[1] for line in lines[3 : 3 + len(MAZE_KINDS)]] == list(MAZE_KINDS)
    assert "sidewinder" in (tmp_path / "kinds.svg").read_text()
