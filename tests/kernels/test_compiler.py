"""Compiled or interpreted, the results are the same."""

import gc
import os
import shutil
import subprocess
import sys
from dataclasses import astuple
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.kernels.kernel import interpreted
from game.lab.simulate.batch_walks import NO_PATH, search_stack
from game.lab.simulate.outcomes import of_generated
from game.maze.breadth_first import distances, shortest_path
from game.maze.generate.recipes import Recipe
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import VERDICTS, walk
from tests.maze.drawn import any_mazes, recipes, seeds

pytest.importorskip("numba", reason="Numba has no wheel for this system")
compiled = import_module("game.kernels.compiler").compiled


@settings(max_examples=300)
@given(recipes, seeds, seeds)
def test_generators(recipe, seed, index):
    assert recipe.maze(seed, index, compiled) == recipe.maze(seed, index)


@pytest.mark.parametrize("recipe", [Recipe(150, 241, 0.2), Recipe(1030, 1030, 0.1), Recipe(201, 200, kind="kruskal")])
def test_mazes_too_large_to_take_in_groups(recipe):
    fast, slow = (of_generated(recipe, 1, range(2), ["left-hand"], engine)[0] for engine in (compiled, interpreted))
    assert np.array_equal(astuple(fast), astuple(slow))
    assert fast.steps.any()


@given(any_mazes(), seeds)
def test_walkers_and_search(maze, seed):
    assert [walk(maze, walker, seed, compiled) for walker in WALKERS] == [
        walk(maze, walker, seed) for walker in WALKERS
    ]
    assert shortest_path(maze, compiled) == shortest_path(maze)
    assert np.array_equal(distances(maze, maze.start, compiled), distances(maze, maze.start))


@settings(max_examples=60)
@given(recipes, seeds, st.sampled_from(list(WALKERS)), st.sampled_from([interpreted, compiled]))
def test_a_batch_agrees_with_its_mazes_one_by_one(recipe, seed, walker, engine):
    indexes = range(5, 10 if walker == "random" else 75)
    (batch,) = of_generated(recipe, seed, indexes, [walker], engine)
    for index, verdict, steps, shortest in zip(indexes, batch.verdicts, batch.steps, batch.shortest, strict=True):
        maze = recipe.maze(seed, index)
        walked = walk(maze, walker, seed)
        assert (VERDICTS[verdict], steps, shortest) == (
            walked.verdict,
            walked.steps,
            len(shortest_path(maze) or "") or -1,
        )


def compiled_agrees_in(folder, **variables):
    code = (
        "from game.kernels.compiler import compiled; from game.episodes.starting import drawn_level;"
        "level = drawn_level(1, 2, 10**9); assert compiled(drawn_level)(1, 2, 10**9) == level; print(level)"
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")} | variables
    return subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, check=True
    ).stdout


def copy_of_package(folder):
    return shutil.copytree(Path(game.__file__).parent, folder / "game", ignore=shutil.ignore_patterns("__pycache__"))


def test_a_change_in_a_callees_file_is_compiled_anew(tmp_path):
    chance = copy_of_package(tmp_path) / "kernels" / "random_numbers.py"
    before = compiled_agrees_in(tmp_path)
    assert list(tmp_path.rglob("*.nbi"))
    chance.write_text(chance.read_text().replace("bits >> 31", "bits >> 5"))
    assert compiled_agrees_in(tmp_path) != before


def test_it_compiles_with_nowhere_to_keep_a_cache(tmp_path):
    blocked = copy_of_package(tmp_path) / "lab" / "__pycache__"
    blocked.touch()
    assert compiled_agrees_in(tmp_path, HOME=str(blocked), XDG_CACHE_HOME=str(blocked))


@pytest.mark.parametrize(("pattern", "length"), [("*.nbi", 0), ("*.nbc", 500)])
def test_a_damaged_cache_is_mended(tmp_path, pattern, length):
    copy_of_package(tmp_path)
    before = compiled_agrees_in(tmp_path)
    (damaged,) = tmp_path.rglob(pattern)
    os.truncate(damaged, length)
    assert compiled_agrees_in(tmp_path) == before
    assert damaged.stat().st_size > length


def test_an_llvmlite_that_will_not_load_costs_only_speed(tmp_path, mazerace):
    copy_of_package(tmp_path)
    (tmp_path / "llvmlite.py").write_text("raise OSError('Could not find/load shared object file')")
    line = "simulate", "-n", "12000", "--json"
    command = [sys.executable, "-c", "import game.cli; game.cli.main()", *line]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout == mazerace(*line).out


@pytest.mark.parametrize("recipe", [Recipe(), Recipe(3, 3), Recipe(4, 30, 0.2), Recipe(14, 9, kind="braid")])
def test_a_search_of_many_mazes_at_once_finds_each_length_and_each_dead_maze(recipe):
    stack = recipe.stack(3, 0, 200, compiled)
    paths = [shortest_path(stack.maze(number)) for number in range(len(stack))]
    lengths = search_stack(stack, np.arange(len(stack)), compiled)
    assert lengths.tolist() == [len(path) if path else NO_PATH for path in paths]


def test_a_caller_is_told_before_a_kernel_is_compiled_but_not_when_it_is_loaded(tmp_path):
    code = (
        "from game.kernels.engines import fastest; from game.kernels.random_numbers import below;"
        "print(fastest(lambda: print('compiling'))(below)(2**31, 10))"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    runs = [subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) for _ in range(2)]
    assert [run.split() for run in runs] == [["compiling", "5"], ["5"]]


@pytest.mark.parametrize("collecting", [True, False])
def test_compiling_leaves_the_garbage_collector_as_it_was(collecting):
    def doubled(number):
        return 2 * number

    try:
        gc.enable() if collecting else gc.disable()
        assert compiled(doubled)(21) == 42
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
