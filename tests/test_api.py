import csv
import io
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import game
from game.race.streams.courses import Courses
from game.race.streams.maze_filter import CLASSIC, race_mazes


def test_the_api_agrees_with_the_commands(mazerace, tmp_path):
    level = game.generate(3, 5, game.Recipe(9, 15, kind="prim"))
    (tmp_path / "a.txt").write_text(game.to_text(level))
    assert game.load(tmp_path / "a.txt") == level
    solved = mazerace("solve", "--seed", 3, "--index", 5, "--size", "9x15", "--kind", "prim", "--json").json
    assert vars(game.solve(level)).items() <= solved.items()
    (summary,) = game.simulate(500, seed=2)
    assert summary.escaped == mazerace("simulate", "-n", 500, "--seed", 2, "--json").json["escaped"]
    series = game.run_races(50, difficulty="hard", seed=4)
    assert (
        series.player_wins
        == mazerace("race", "-n", 50, "--difficulty", "hard", "--seed", 4, "--json").json["player_wins"]
    )


def test_a_plain_function_is_a_walker():
    def rightmost(senses):
        return next(way for way in ("right", "forward", "left", "back") if senses.open[way])

    own, built_in = game.simulate(50, game.Recipe(kind="kruskal"), [rightmost, "right-hand"])
    assert (own.walker, own.escaped, own.mean_steps) == ("rightmost", 50, built_in.mean_steps)
    assert game.run_races(5, bot="idle", walker=rightmost).walker_wins == 5


@pytest.mark.parametrize(
    "call",
    [
        lambda: game.load("missing.txt"),
        lambda: game.generate(-1),
        lambda: game.solve(game.generate(1), "nobody"),
        lambda: game.run_races(bot="nobody"),
        lambda: game.run_races(difficulty="brutal"),
        lambda: game.run_races(-1),
        lambda: game.run_races(1, "level.txt"),
        lambda: game.run_races("1"),
        lambda: game.run_races(bot=["human"]),
        lambda: game.run_races(1, difficulty=None),
        lambda: game.simulate(10, csv="x.csv"),
        lambda: game.simulate(10, csv=io.StringIO()),
        lambda: game.simulate([game.generate(1)]),
        lambda: game.simulate(10, [game.generate(1)]),
        lambda: game.simulate(10, walkers=[["pledge"]]),
        lambda: game.simulate(10, seed=None),
        lambda: game.simulate(10, first=0.5),
        lambda: game.simulate(10, jobs="2"),
        lambda: game.solve("level.txt"),
        lambda: game.generate("1"),
        lambda: game.generate(1, recipe="prim"),
        lambda: game.to_text("###"),
        lambda: game.load(None),
        lambda: game.load("a.txt", start=1),
        lambda: game.load("a.txt", exits=(1, 2)),
        lambda: game.load("a.txt", wall=1),
    ],
)
def test_bad_input_raises_input_error(call):
    with pytest.raises(game.InputError):
        call()


def test_a_long_series_races_the_same_mazes_as_the_game():
    in_bulk = islice(iter(Courses(CLASSIC, "easy", None, 9).__next__, None), 0, 4000, 400)
    one_by_one = islice(race_mazes(9), 0, 4000, 400)
    assert [course.maze for course in in_bulk] == [maze for _, maze in one_by_one]


def test_neither_the_api_nor_the_environment_imports_pygame():
    program = "import sys, game.env; game.run_races(1); game.env.MazeRaceEnv().reset(); print('pygame' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert ran.stdout == "False\n", ran.stderr


def test_lists_and_numpy_numbers_serve_as_positions_and_seeds(tmp_path):
    (tmp_path / "a.txt").write_text("#####\n#...#\n#####\n")
    maze = game.load(tmp_path / "a.txt", start=[1, 1], exits=np.array([[1, 3]])).maze
    assert (maze.start, maze.exits) == ((1, 1), [(1, 3)])
    assert game.run_races(20, seed=np.int64(3)) == game.run_races(20, seed=3)


def test_dir_and_star_give_the_api():
    names = {}
    exec("from game import *", names)
    assert {"simulate", "Recipe", "InputError"} <= set(dir(game)) & set(names)


def test_summaries_and_rows_say_what_they_are_of():
    table = io.BytesIO()
    recipes = [game.Recipe(9, 11), game.Recipe(7, 7, kind="prim")]
    summaries = game.simulate(1, recipes, [lambda senses: "stop", lambda senses: "stop"], seed=4, csv=table)
    expected = [(f"<lambda> #{number}", each.rows, each.cols, each.kind, 4) for each in recipes for number in (1, 2)]
    assert [(each.walker, each.rows, each.cols, each.kind, each.seed) for each in summaries] == expected
    rows = csv.DictReader(table.getvalue().decode().splitlines())
    assert [[row[key] for key in ("walker", "rows", "cols", "kind", "seed")] for row in rows] == [
        list(map(str, each)) for each in expected
    ]
