"""`mazerace simulate` beside a C program: `python -m tests.benchmarks.simulation BASELINE.c [MAZES]`.

The C program takes a number of mazes, and does the same work on one core. Times are those of whole processes, start-up
included, the least of three runs taken in turn. Needs `cc`, and Linux for the pinning to one core.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.maze.generate.recipes import MAZE_KINDS
from game.maze.walkers.kinds import WALKERS

SIMULATE = [sys.executable, Path(__file__).parents[2] / "main.py", "simulate"]


def measure(command, cores):
    """Seconds and peak megabytes."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    began = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def report(name, mazes, seconds, megabytes, remark=""):
    print(f"{name:<28}{seconds:7.2f} s {mazes / seconds / 1e6:7.2f} M mazes/s {megabytes:5.0f} MB  {remark}")


def main(source, mazes="25000000"):
    mazes = int(mazes)
    compileall.compile_dir(Path(__file__).parents[2] / "game", quiet=1)  # As an install does.
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline")
        subprocess.run(["cc", "-O2", source, "-o", baseline], check=True)
        measure([*SIMULATE, "-n", 100_000, "--kind", "prim", "--walker", ",".join(WALKERS)], 1)  # Fills the cache.
        measure([*SIMULATE, "-n", 100_000], 1)
        contenders = {
            "C, one core": ([baseline, mazes], 1),
            "simulate, one core": ([*SIMULATE, "-n", mazes], 1),
            "simulate, two cores": ([*SIMULATE, "-n", mazes], 2),
        }
        rounds = [[measure(*contender) for contender in contenders.values()] for _ in range(3)]
        best = [min(runs) for runs in zip(*rounds, strict=True)]
        for name, (seconds, megabytes) in zip(contenders, best, strict=True):
            report(name, mazes, seconds, megabytes, f"{best[0][0] / seconds:.1f}x")

        print("\nOne run each, on two cores:")
        report("four times as many", 4 * mazes, *measure([*SIMULATE, "-n", 4 * mazes], 2))
        variations = [["--csv", os.devnull], *(["--walker", each] for each in list(WALKERS)[1:])]
        for options in [*variations, *(["--kind", each] for each in MAZE_KINDS[1:])]:
            report(" ".join(options), mazes // 5, *measure([*SIMULATE, "-n", mazes // 5, *options], 2))


if __name__ == "__main__":
    main(*sys.argv[1:])
