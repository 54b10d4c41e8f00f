"""Every command and API call as a whole process, with and without Numba: `python -m tests.benchmarks.commands`.

Each row is timed on a small input, then on a large one and on one with ten times the tiles or repeats.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.formats import encode
from game.maze.generators import KINDS, Recipe
from game.maze.level import Level
from game.maze.walkers import WALKERS

ROOT = Path(__file__).parents[2]
SIDES = 12, 317, 1003
REPEATS = 1, 2000, 20_000
MAIN = "from game.cli import main; main()"
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; "
ROWS = [
    *(f"solve {{maze}}.{suffix} --json" for suffix in ("txt", "csv", "png")),
    "solve {maze}.txt",
    *(f"solve {{maze}}.txt --walker {walker} --json" for walker in WALKERS[1:]),
    "check {maze}.txt",
    "convert {maze}.txt out.png --force",
    *(f"generate --seed 1 --size {{side}} --kind {kind}" for kind in KINDS),
    "simulate -n {repeats}0",
    "simulate -n {repeats} --walker " + ",".join(WALKERS),
    "race -n {repeats}",
    "race {maze}.txt -n 10",
    "play {maze}.txt --headless --seconds 0 --record {maze}.replay",
    "replay {maze}.replay --verify",
    "import game; game.solve(game.load('{maze}.txt'))",
    "import game; game.generate(1, 0, game.Recipe({side}, {side}))",
    "import game; game.simulate({repeats}0)",
    "import game; game.run_races({repeats})",
]


def seconds(arguments, folder, runs):
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        subprocess.run([sys.executable, "-c", *arguments], cwd=folder, env=environment, capture_output=True, check=True)
        times.append(time.perf_counter() - began)
    return min(times)


def time_row(row, size, prelude, folder):
    line = row.format(maze=f"maze{SIDES[size]}", side=SIDES[size], repeats=REPEATS[size])
    arguments = [prelude + line] if line.startswith("import") else [prelude + MAIN, *line.split()]
    return seconds(arguments, folder, 9 if size == 0 else 1 if prelude else 2)


def main():
    compileall.compile_dir(ROOT / "game", quiet=1)  # As an install does.
    with tempfile.TemporaryDirectory() as folder:
        for side in SIDES:
            level = Level(Recipe(side, side, kind="kruskal").maze(77))
            for suffix in (".txt", ".csv", ".png"):
                Path(folder, f"maze{side}{suffix}").write_bytes(encode(level, suffix))
        numpy = seconds(["import numpy"], folder, 15)
        print(f"`import numpy` takes {numpy:.3f} s. Sides {SIDES}, repeats {REPEATS}.\n")
        print(f"{'':<64}{'small':>7}{'/numpy':>7}{'large':>7}{'10x':>7}  no Numba:{'large':>6}{'10x':>7}")
        for row in ROWS:
            small, large, huge = (time_row(row, size, "", folder) for size in range(3))
            plain = [time_row(row, size, WITHOUT_NUMBA, folder) for size in (1, 2)]
            print(
                f"{row[:63]:<64}{small:7.3f}{small / numpy:7.2f}{large:7.2f}{huge:7.2f}{plain[0]:17.2f}{plain[1]:7.2f}"
            )


if __name__ == "__main__":
    main()
