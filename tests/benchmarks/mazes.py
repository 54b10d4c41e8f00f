"""Generating and searching large mazes, beside other libraries: `python -m tests.benchmarks.mazes`.

Times are the least CPU time of five calls, once Numba is loaded. The peers are optional:
`pip install labmaze mazing pyastar2d tcod` (mazing needs Python 3.12).
"""

import time
from functools import partial
from importlib.util import find_spec
from itertools import count

import numpy as np

from game.kernels.compiler import compiled
from game.maze.breadth_first import shortest_path
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.tiles import WALL
from game.maze.walkers.walking import walk


def milliseconds(job, runs=5):
    times = []
    for _ in range(runs):
        before = time.process_time()
        job()
        times.append(time.process_time() - before)
    return 1000 * min(times)


def labmaze_generator(side):
    import labmaze

    # A perfect maze. With its default options it needs minutes at this size.
    perfect = {"max_rooms": 0, "simplify": False, "extra_connection_probability": 0}
    return lambda: labmaze.RandomMaze(height=side, width=side, random_seed=1, **perfect)


def mazing_generator(side):
    import mazing

    return lambda: mazing.Maze(side // 2, side // 2).generate()  # It counts rooms, not tiles.


def pyastar2d_search(maze):
    import pyastar2d

    costs = np.where(maze.tiles == WALL, np.inf, 1).astype(np.float32)
    return lambda: pyastar2d.astar_path(costs, maze.start, maze.exits[0], allow_diagonal=False)[1:]


def tcod_search(maze):
    import tcod.path

    finder = tcod.path.AStar((maze.tiles != WALL).astype(np.int8), diagonal=0)
    return lambda: finder.get_path(*maze.start, *maze.exits[0])


def installed(peers, *arguments):
    return {name: prepare(*arguments) for name, prepare in peers.items() if find_spec(name)}


def compare(title, ours, peers):
    print(f"\n{title}")
    peer_times = {name: milliseconds(job) for name, job in peers.items()}
    for name, taken in peer_times.items():
        print(f"  {name:<14}{taken:8.1f} ms")
    for name, job in ours.items():
        taken = milliseconds(job)
        ratio = f"  {min(peer_times.values()) / taken:.1f}x the fastest peer" if peers else ""
        print(f"  {name:<14}{taken:8.1f} ms{ratio}")


def main():
    generators = {kind: partial(Recipe(1001, 1001, kind=kind).maze, 1, 0, compiled) for kind in MAZE_KINDS}
    compare(
        "Generate 1001x1001", generators, installed({"labmaze": labmaze_generator, "mazing": mazing_generator}, 1001)
    )

    for kind in "backtracker", "kruskal", "classic":
        stream = (Recipe(2001, 2001, kind=kind).maze(1, index, compiled) for index in count())
        solvable = (maze for maze in stream if shortest_path(maze, compiled))
        for maze in next(solvable), next(solvable):
            peers = installed({"pyastar2d": pyastar2d_search, "tcod": tcod_search}, maze)
            steps = len(shortest_path(maze, compiled))
            assert all(len(search()) == steps for search in peers.values())
            title = f"Shortest path, 2001x2001 {kind}, {steps:,} steps"
            compare(title, {"mazerace": partial(shortest_path, maze, compiled)}, peers)

    mazes = [Recipe().maze(1, index) for index in range(1000)]
    small = {
        "generate": lambda: [Recipe().maze(1, index) for index in range(1000)],
        "walk": lambda: list(map(walk, mazes)),
        "search": lambda: list(map(shortest_path, mazes)),
    }
    compare("1,000 classic 12x12 mazes, interpreted as in the game", small, {})


if __name__ == "__main__":
    main()
