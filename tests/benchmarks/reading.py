"""How fast levels are read: `python -m tests.benchmarks.reading [SPELLING...]`.

Times are the least CPU time of several runs. Memory is the peak that Python and NumPy allocate, so it leaves out
Pillow's own copy of a picture.
"""

import io
import sys
import time
import tracemalloc
from functools import partial

import numpy as np

from game.formats import parse
from game.maze.grid import Maze
from game.maze.tiles import EXIT, FLOOR, WALL
from tests.formats.spellings import PICTURES, TEXTS, lettered_sides, micromouse_list

SPELLINGS = {**TEXTS, "micromouse list": micromouse_list, "lettered sides": lettered_sides}
TARGET_SECONDS = 1
RUNS = 2
FAMILIES = (
    *("native", "space floor", "squares", "spaced", "commas", "empty cells", "doubled blocks", "C chars", "JSON"),
    *("+---+", "hex", "cell table", "Moving AI", "tmx csv", "tmx zlib, flipped", "tmj", "one pixel", "two pixels"),
)


def binary_tree(side):
    """A perfect maze: each cell opens to the north or to the west."""
    tiles = np.full((side, side), WALL, np.uint8)
    north = np.random.default_rng(0).random((side // 2, side // 2)) < 0.5
    north[:, 0], north[0] = True, False
    tiles[1::2, 1::2], tiles[:-1:2, 1::2], tiles[1::2, :-1:2], tiles[-2, -1] = FLOOR, ~north, north, EXIT
    return Maze(tiles, (1, 0))


def png(image):
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def written(family, maze):
    return png(PICTURES[family](maze)) if family in PICTURES else SPELLINGS[family](maze).encode()


def seconds(job, runs):
    times = []
    for _ in range(runs):
        before = time.process_time()
        job()
        times.append(time.process_time() - before)
    return min(times)


def peak_bytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def reader(data, maze):
    assert np.array_equal(parse(data, "maze").maze.tiles == WALL, maze.tiles == WALL)
    return partial(parse, data, "maze")


def every_spelling(maze):
    picture = PICTURES["one pixel"](maze)
    pictures = {f"PNG, mode {mode}": png(picture.convert(mode)) for mode in ("1", "P", "L", "RGB", "RGBA")}
    names, times = sys.argv[1:] or [*pictures, *SPELLINGS], []
    print(f"2001x2001                        size      read (target {TARGET_SECONDS} s)")
    for name in names:
        data = pictures.get(name) or written(name, maze)
        times.append(seconds(reader(data, maze), RUNS))
        print(f"{name:28}{len(data) / 1e6:6.1f} MB{times[-1] * 1e3:7.0f} ms")
    print(f"{sum(each <= TARGET_SECONDS for each in times)} of {len(times)} meet the target.")


def growth(small, large):
    print("\nTen times the tiles   2001x2001   time   memory (target 12 each)")
    for family in FAMILIES:
        jobs = [reader(written(family, maze), maze) for maze in (small, large)]
        times, peaks = [seconds(job, 4) for job in jobs], [peak_bytes(job) for job in jobs]
        print(f"{family:22}{times[1] * 1e3:6.0f} ms{times[1] / times[0]:7.1f}{peaks[1] / peaks[0]:9.1f}")


if __name__ == "__main__":
    every_spelling(binary_tree(2001))
    if not sys.argv[1:]:
        growth(binary_tree(633), binary_tree(2001))
