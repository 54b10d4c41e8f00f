"""The solver's speed, in CPU time: `python -m tests.benchmarks.solver [campaign | editor | large]`."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from time import process_time

import numpy as np

import game
from game.lab.level_solutions import solve_briefly
from game.maze.grid import Maze
from game.maze.tiles import EXIT, FLOOR, ICE, KEY, OPEN_GATE, PLATE, WALL
from game.race.make_course import make_course

ROOT = Path(__file__).parents[2]
FURNITURE = {"plain": [], "a key": [KEY], "ice": [ICE] * 12, "a plate": [PLATE, OPEN_GATE, OPEN_GATE]}


def run(*arguments):
    """A whole command's output, its CPU seconds and its peak megabytes."""
    child = subprocess.Popen([sys.executable, ROOT / "main.py", *map(str, arguments)], stdout=subprocess.PIPE)
    with child.stdout as output:
        lines = [json.loads(line) for line in output]
    usage = os.wait4(child.pid, 0)[2]
    return lines, f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB"


def puzzle(furniture, seed):
    """A generated maze whose robot is out in four fifths of par, so that running never wins."""
    maze = next(iter(game.generate_many(1, game.Recipe(15, 15), seed=seed, solvable=True))).maze
    tiles = maze.tiles.copy()
    floors = [spot for spot in map(tuple, np.argwhere(tiles == FLOOR)) if spot != maze.start] if furniture else []
    for tile, number in zip(furniture, np.random.default_rng(seed).permutation(len(floors)), strict=False):
        tiles[floors[number]] = tile
    level = game.Level(Maze(tiles, maze.start), blocks=1, speed=8)
    course = make_course(level)
    return replace(level, speed=min(60, round(8 * course.deadline / course.best.ticks / 0.8, 1)))


def hall(side, blocks):
    """An empty room, whose robot is far too fast, so that the search has to try everything."""
    tiles = np.pad(np.full((side - 2, side - 2), FLOOR, np.uint8), 1, constant_values=WALL)
    tiles[-2, 0], tiles[-2, -1] = FLOOR, EXIT
    return game.Level(Maze(tiles, (side - 2, 0)), blocks=blocks, speed=60)


def campaign():
    for attempt in "first", "again":
        reports, cost = run("check", ROOT / "levels" / "campaign", "--json")
        proven = [report["proven"] for report in reports if "proven" in report]
        print(f"check of the campaign, {attempt}: {sum(proven)} of {len(proven)} proven, {cost}")


def editor():
    """A search is stopped after 1.5 s, as the editor's first one is."""
    for name, furniture in FURNITURE.items():
        times = []
        for seed in range(10):
            try:
                level = puzzle(furniture, seed)
            except game.InputError:
                continue
            began = process_time()
            solve_briefly(level)
            times.append(process_time() - began)
        late = sum(seconds > 1 for seconds in times)
        print(
            f"15x15, {name}: median {np.median(times):.2f} s, worst {max(times):.2f} s, {late} of {len(times)} over 1 s"
        )
    assert "numba" not in sys.modules


def large():
    with tempfile.TemporaryDirectory() as folder:
        for side, blocks in (201, 3), (1001, 3), (2001, 3):
            (path := Path(folder, "level.txt")).write_text(game.to_text(hall(side, blocks)))
            (report,), cost = run("check", path, "--json", "--seconds", 2)
            print(f"{side}x{side}, blocks {blocks}: check --seconds 2: proven {report['proven']}, {cost}", flush=True)
            print("    perfect:", run("race", path, "-n", 1, "--bot", "perfect", "--json")[1], flush=True)


if __name__ == "__main__":
    for benchmark in campaign, editor, large:
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
