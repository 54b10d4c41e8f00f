"""Every command and API call as a whole process: `python -m tests.benchmarks.commands [--no-numba] [WORD...]`.

Each row is timed on a small input, then on a large one and on one with ten times the tiles or repeats. Given words,
only the rows that hold one of them are run. Times are CPU time, over all cores, and the least of a few runs.
"""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from game.formats import encode
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.level import Level
from game.maze.tiles import FLOOR, ICE, KEY, MIRROR, OPEN_GATE, PLATE
from game.maze.walkers.kinds import WALKERS

ROOT = Path(__file__).parents[2]
SIDES = 12, 317, 1003
LARGEST_WITH_PLATES = 707
REPEATS = 1, 2000, 20_000
MAIN = "from game.cli import main; main()"
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; "
ROWS = [
    *(f"solve {{maze}}.{suffix} --json" for suffix in ("txt", "csv", "png")),
    "solve {maze}.txt",
    *(f"solve {{maze}}.txt --walker {walker} --json" for walker in list(WALKERS)[1:]),
    "check {maze}.txt",
    "check {maze}-machinery.txt",
    "convert {maze}.txt out.png --force",
    *(f"draw {{maze}}.txt out.{suffix} --walker right-hand --force" for suffix in ("png", "svg")),
    "draw out.pdf --seed 1 --count {few} --force",
    "detour {maze}.txt --blocks 1 --seconds 3",
    *(f"generate --seed 1 --size {{side}} --kind {kind}" for kind in MAZE_KINDS),
    "generate --seed 1 --count {repeats}0 --solvable --out out.npz --force",
    "simulate -n {repeats}0",
    "simulate -n {repeats} --walker " + ",".join(WALKERS),
    "simulate -n {repeats} --kind all --size 12,21",
    "tournament right-hand pledge tremaux -n {repeats}",
    "race -n {repeats}",
    "race -n {repeats} --walker tremaux",
    "race -n {repeats} --kind prim",
    "race -n {few} --blocks 1 --bot trapper",
    "race -n {few} --blocks 3",
    "race {maze}.txt -n 10",
    "play {maze}.txt --headless --seconds 0 --record {maze}.replay",
    "replay {maze}.replay --verify",
    "import game; game.solve(game.load('{maze}.txt'))",
    "import game; game.generate(1, 0, game.Recipe({side}, {side}))",
    "import game; game.simulate({repeats}0)",
    "import game; game.run_races({repeats})",
]
LONG_JOBS = "race -n 100000 --bot human", "play ten-keys.txt --headless --seconds 0"
SMALL_TARGET, LONG_TARGET = 2, 25
"""In units of `python -c "import numpy"`."""


def spent():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(arguments, folder, runs, clock=spent):
    # With OpenBLAS's threads left to spin, the unit would be longer in CPU time than anyone waits for it.
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
    times = []
    for _ in range(runs):
        began = clock()
        subprocess.run([sys.executable, "-c", *arguments], cwd=folder, env=environment, capture_output=True, check=True)
        times.append(clock() - began)
    return min(times)


def in_units(arguments, folder, runs):
    """Seconds, and in units. The unit is timed between the runs, as a machine's speed drifts."""
    pairs = [(seconds(arguments, folder, 1), seconds(["import numpy"], folder, 1)) for _ in range(runs)]
    taken, unit = np.min(pairs, axis=0)
    return taken, taken / unit


def arguments_of(row, size, prelude):
    side, repeats = SIDES[size], REPEATS[size]
    line = row.format(maze=f"maze{side}", side=side, repeats=repeats, few=max(repeats // 100, 1))
    return [prelude + line] if line.startswith("import") else [prelude + MAIN, *line.split()]


def strewn(maze, tiles):
    floor = [place for place in maze.find(FLOOR) if place != maze.start]
    for tile, place in zip(tiles, np.random.default_rng(1).choice(len(floor), len(tiles), replace=False), strict=True):
        maze = maze.with_tile(tile, [floor[place]])
    return maze


def write_levels(folder):
    for side in SIDES:
        maze = Recipe(side, side, kind="kruskal").maze(77)
        for suffix in (".txt", ".csv", ".png"):
            Path(folder, f"maze{side}{suffix}").write_bytes(encode(Level(maze), suffix))
        allowed = min(side, LARGEST_WITH_PLATES)
        machinery = strewn(Recipe(allowed, allowed, kind="kruskal").maze(77), [PLATE, OPEN_GATE, MIRROR, ICE, ICE])
        Path(folder, f"maze{side}-machinery.txt").write_bytes(encode(Level(machinery), ".txt"))
    keys = strewn(Recipe(2001, 2001, kind="kruskal").maze(77), 10 * [KEY])
    Path(folder, "ten-keys.txt").write_bytes(encode(Level(keys), ".txt"))


def main(*options):
    prelude = WITHOUT_NUMBA if "--no-numba" in options else ""
    words = [option for option in options if option != "--no-numba"] or [""]
    compileall.compile_dir(ROOT / "game", quiet=1)  # As an install does.
    with tempfile.TemporaryDirectory() as folder:
        write_levels(folder)
        print(f"Sides {SIDES}, repeats {REPEATS}.\n")
        print(f"{'':<72}{'small':>7}{f'/numpy (target {SMALL_TARGET})':>19}{'large':>7}{'10x':>7}")
        for row in ROWS:
            if any(word in row for word in words):
                small, units = in_units(arguments_of(row, 0, prelude), folder, 5)
                large, huge = (seconds(arguments_of(row, size, prelude), folder, 2) for size in (1, 2))
                print(f"{row[:71]:<72}{small:7.3f}{units:19.2f}{large:7.2f}{huge:7.2f}", flush=True)
        print(f"\n{'':<72}{'':>7}{f'/numpy (target {LONG_TARGET})':>19}")
        for job in LONG_JOBS:
            if any(word in job for word in words):
                taken, units = in_units([prelude + MAIN, *job.split()], folder, 3)
                print(f"{job:<72}{taken:7.2f}{units:19.1f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
