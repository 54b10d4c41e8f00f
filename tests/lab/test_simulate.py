import csv
import io
import statistics
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import simulate
from game.kernels import engines
from game.lab.simulate import csv_rows
from game.lab.simulate.outcomes import Outcomes
from game.lab.simulate.tally import interval
from game.maze.generate.recipes import Recipe
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import VERDICTS

EXACT_SHARES = {0.1: 0.802690, 0.2: 0.589927, 0.3: 0.327192, 0.4: 0.101355, 0.5: 0.014927}


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def folder(tmp_path):
    (levels := tmp_path / "levels").mkdir()
    (levels / "=1+1.txt").write_text("#####\nS...#\n#.#.#\n#.#.E\n#####\n")
    (levels / "dead, 'very'.txt").write_text("#####\nS.#.#\n#.#.#\n#.#.E\n#####\n")
    (levels / "迷宫.txt").write_text("#######\nS.....#\n#.....#\n#..E..#\n#.....#\n#######\n")
    return levels


def test_shares_agree_with_the_exact_values():
    summaries = simulate(1_000_000, [Recipe(walls=walls) for walls in EXACT_SHARES])
    for summary, share in zip(summaries, EXACT_SHARES.values(), strict=True):
        assert summary.escaped / 1e6 == pytest.approx(share, abs=4 * (share * (1 - share) / 1e6) ** 0.5)
    assert summaries[2].mean_steps == pytest.approx(37.25, abs=0.1)
    assert summaries[2].mean_shortest == pytest.approx(16.30, abs=0.02)


def test_the_statistics_are_those_of_the_csv(mazerace, tmp_path):
    result = mazerace("simulate", "-n", 3000, "--first", 50, "--csv", tmp_path / "out.csv", "--json").json
    table = read(tmp_path / "out.csv")
    assert [int(row["index"]) for row in table] == list(range(50, 3050))
    escapes = [row for row in table if row["verdict"] == "escaped"]
    index, steps, shortest = (np.array([int(row[key]) for row in escapes]) for key in ("index", "steps", "shortest"))
    assert (result["escaped"], result["dead"], result["trapped"]) == (len(steps), 3000 - len(steps), 0)
    assert (result["worst_index"], result["worst_steps"]) == (index[steps.argmax()], steps.max())
    for name, values in ("steps", steps), ("ratio", steps / shortest):
        expected = np.percentile(values, [50, 90, 99], method="inverted_cdf")
        assert list(result[f"{name}_percentiles"].values()) == pytest.approx(expected, abs=0.0051)
        assert result[f"mean_{name}"] == pytest.approx(statistics.fmean(values))
    assert result["mean_shortest"] == pytest.approx(shortest.mean())


@pytest.mark.parametrize("recipe", ["--walls 0.25", "--kind braid --size 10x15"])
def test_solve_reproduces_any_row(mazerace, tmp_path, recipe):
    options = "--seed", 8, *recipe.split()
    mazerace("simulate", "-n", 5000, "--walker", ",".join(WALKERS), "--csv", tmp_path / "out.csv", *options)
    table = read(tmp_path / "out.csv")
    assert len(table) == 30_000
    for row in table[::599]:
        solved = mazerace("solve", "--index", row["index"], "--walker", row["walker"], "--json", *options).json
        assert [row[key] for key in ("verdict", "steps", "shortest")] == [
            solved["verdict"],
            str(solved["steps"]),
            str(solved["shortest"] or ""),
        ]


def test_the_csv_can_have_standard_output_to_itself(mazerace):
    ran = mazerace("simulate", "-n", 1, "--walls", 1, "--csv", "-")
    assert ran.out == (
        "index,walker,walls,verdict,steps,shortest,rows,cols,kind,seed\n0,right-hand,1.0,dead,0,,12,12,classic,0\n"
    )


def test_jobs_change_nothing():
    files = io.BytesIO(), io.BytesIO()
    recipes, walkers = [Recipe(), Recipe(walls=0.2)], ["left-hand", "pledge"]
    assert simulate(50_001, recipes, walkers, jobs=1, csv=files[0]) == simulate(
        50_001, recipes, walkers, jobs=3, csv=files[1]
    )
    assert files[0].getvalue() == files[1].getvalue()


def test_ranges_add_up_across_engines():
    (whole,), (few,), (rest,) = simulate(100_000), simulate(1000), simulate(99_000, first=1000)
    assert whole.escaped == few.escaped + rest.escaped
    assert whole.histogram == {key: few.histogram.get(key, 0) + rest.histogram.get(key, 0) for key in whole.histogram}


def test_the_interval_is_wilsons():
    assert interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@given(
    st.integers(0, 2**63 - 9),
    st.lists(st.tuples(st.integers(0, 3), *[st.integers(-1, 2**31 - 1)] * 2), min_size=1, max_size=8),
)
def test_rows_spell_any_numbers(first, results):
    text = csv_rows.spell_rows(
        first, [csv_rows.Label("pledge", 0.25, 9, 8, "classic", 7)], [Outcomes(*np.array(results, np.int32).T)]
    ).decode()
    assert text == "".join(
        f"{index},pledge,0.25,{VERDICTS[verdict]},{steps},{shortest},9,8,classic,7\n".replace("-1", "")
        for index, (verdict, steps, shortest) in enumerate(results, first)
    )


def test_the_table_copes_when_nothing_escapes(mazerace):
    lines = mazerace("simulate", "-n", 20, "--walls", "0,1").out.splitlines()
    assert lines[0] == "20 classic 12x12 mazes, seed 0"
    assert lines[3].split()[:3] == ["right-hand", "0.0", "100.00"]
    assert lines[-1].split() == ["right-hand", "1.0", *"-----"]


def test_a_folder_of_levels(mazerace, folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "broken.txt").write_text("nothing to see")
    ran = mazerace("simulate", ".", "--csv", "../out.csv", "--json")
    assert (ran.status, "broken.txt" in ran.err) == (2, True)
    expected = {"mazes": 3, "escaped": 1, "dead": 1, "trapped": 1, "walls": None, "worst_file": "=1+1.txt"}
    assert expected.items() <= ran.rows[0].items()
    assert [row["file"] for row in read(folder.parent / "out.csv")] == ["'=1+1.txt", "dead, 'very'.txt", "迷宫.txt"]


def test_results_never_replace_a_level(mazerace, folder):
    before = (folder / "迷宫.txt").read_bytes()
    assert mazerace("simulate", folder, "--csv", folder / "迷宫.txt").status == 2
    assert (folder / "迷宫.txt").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-n 0", "at least one maze"),
        ("--walls 0.1;0.2", "such as 0.1,0.2"),
        ("--walls 0.1,nan", "from 0 to 1"),
        ("--walker pledge,nobody", "Choose from"),
        (f"--first {2**63 - 1}", "last index"),
        ("--plot out.doc", ".png"),
        ("--csv no/such/folder.csv", "folder.csv"),
        (". -n 5", "either them or levels"),
    ],
)
def test_an_impossible_option_is_explained(mazerace, arguments, cause):
    ran = mazerace("simulate", *arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_without_numba_it_works_and_a_long_run_says_how_to_get_the_speed(mazerace, monkeypatch):
    expected = mazerace("simulate", "-n", 15_000, "--json").json
    monkeypatch.setitem(sys.modules, "game.kernels.compiler", None)
    monkeypatch.setattr(engines, "_compiler", engines._compiler.__wrapped__)
    monkeypatch.setattr("game.kernels.engines._WORTH_ADVISING", 0.8)
    ran = mazerace("simulate", "-n", 15_000, "--json")
    assert (ran.json, ran.err.count("pip install numba")) == (expected, 1)
