"""Draw the pictures of the manual: `python assets/scripts/doc_figures.py`."""

import contextlib
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from game.cli.root import run
from game.formats import parse
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.grid import DELTAS, Maze, Position
from game.maze.tiles import WALL
from game.maze.walkers.walking import trace, walk

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
ROUTE = "draw --kind backtracker --size 13x25 --seed 1 --walker right-hand"
SIMULATION = "simulate -n 1000000 --walls 0.1,0.15,0.2,0.25,0.3,0.35,0.4,0.45,0.5 --walker right-hand,pledge,tremaux"

FLOOR_COLOUR, WALL_COLOUR, ROBOT_COLOUR, SENSE_COLOUR = "#f4efe3", "#3d4459", "#0072b2", "#e69f00"

# The walker stands in the middle of the left half, facing east.
DECISIONS = {
    "left": ("Wall ahead:\nleft", "E... .S#. ###."),
    "forward": ("Wall ahead to the right:\nforward", "E... .S.. ####"),
    "corner": ("Both open:\ncorner", "E... .S.. ##.."),
}
VERDICTS = (
    "########### S.....#...# #.###.#.#.# #...#...#.E ###.#####.# #.........# ###########",
    "########### S.....#...# #.###.#.#.# #...#.#.#.E ###.###.#.# #.....#...# ###########",
    "########### S.........# #.#######.# #.#.E...#.# #.#####.#.# #.........# ###########",
)


def read(rows: str) -> Maze:
    return parse("\n".join(rows.split()).encode(), "figure").maze


def draw_tiles(axes: Axes, maze: Maze, title: str) -> None:
    axes.pcolormesh(
        np.arange(maze.cols),
        np.arange(maze.rows),
        maze.tiles == WALL,
        cmap=ListedColormap([FLOOR_COLOUR, WALL_COLOUR]),
        edgecolors="white",
        linewidth=0.5,
    )
    axes.set(aspect="equal", title=title)
    axes.invert_yaxis()
    axes.set_axis_off()


def draw_path(axes: Axes, points: NDArray[np.float64]) -> None:
    """`points` are rows and columns."""
    axes.plot(points[:-1, 1], points[:-1, 0], color=ROBOT_COLOUR, linewidth=2)
    arrow = {"arrowstyle": "-|>", "color": ROBOT_COLOUR, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", points[-1, ::-1].tolist(), points[-2, ::-1].tolist(), arrowprops=arrow)


def draw_robot(axes: Axes, position: Position) -> None:
    row, col = position
    axes.plot([col, col], [row, row + 0.48], color=ROBOT_COLOUR, linewidth=4)
    axes.add_patch(Circle((col, row + 0.47), 0.08, color=ROBOT_COLOUR, zorder=3))
    axes.add_patch(Circle((col, row), 0.27, color=ROBOT_COLOUR, zorder=3))
    axes.add_patch(
        Polygon([(col + 0.19, row), (col - 0.1, row - 0.14), (col - 0.1, row + 0.14)], color="white", zorder=4)
    )


def draw_decisions() -> None:
    figure = Figure(figsize=(9, 2.7), dpi=100, layout="constrained")
    for axes, (name, (title, rows)) in zip(figure.subplots(1, 3), DECISIONS.items(), strict=True):
        maze = read(rows)
        before, after = trace(maze)[:2]
        assert before.name == name
        draw_tiles(axes, maze, title)
        for row, col in before.sensed:
            axes.add_patch(Rectangle((col - 0.44, row - 0.44), 0.88, 0.88, fill=False, color=SENSE_COLOUR, linewidth=3))
        draw_robot(axes, before.position)
        if after.steps:
            cells = maze.cells_along(walk(maze).route[: after.steps])
            draw_path(axes, np.array([maze.position(cell) for cell in cells], np.float64))
        else:
            arc = {"arrowstyle": "-|>", "color": ROBOT_COLOUR, "linewidth": 2, "connectionstyle": "arc3,rad=0.45"}
            axes.annotate("", (0.88, 0.55), (1.42, 1.02), arrowprops=arc)
    figure.savefig(IMAGES / "walker_decisions.png", bbox_inches="tight")


def draw_verdicts() -> None:
    figure = Figure(figsize=(9, 2.3), dpi=100, layout="constrained")
    for axes, maze in zip(figure.subplots(1, 3), map(read, VERDICTS), strict=True):
        walked = walk(maze)
        draw_tiles(axes, maze, f"{walked.verdict}, {walked.steps} steps")
        # The line runs beside the wall that the hand is on, so that the ways there and back both show.
        centres = np.array([maze.position(cell) for cell in maze.cells_along(walked.route)], np.float64)
        points: list[NDArray[np.float64]] = []
        for centre, came, goes in zip(
            centres, [walked.route[0], *walked.route], [*walked.route, walked.route[-1]], strict=True
        ):
            sides = [np.array(DELTAS[(heading + 1) % 4]) for heading in (came, goes)]
            if came == goes ^ 2:
                points += [centre + 0.22 * (side + DELTAS[came]) for side in sides]
            else:
                points.append(centre + 0.22 * np.sign(sides[0] + sides[1]))
        draw_path(axes, np.array(points))
        for letter, (row, col) in ("S", maze.start), ("E", maze.exits[0]):
            axes.text(
                col - 0.2 * (letter == "S"),
                row - 0.1 * (letter == "E"),
                letter,
                ha="center",
                va="center",
                weight="bold",
            )
    figure.savefig(IMAGES / "walker_verdicts.png", bbox_inches="tight")


def draw_kinds() -> None:
    figure = Figure(figsize=(10, 6.6), dpi=100, layout="constrained")
    for axes, kind in zip(figure.subplots(3, 5).flat, MAZE_KINDS, strict=True):
        walls = Recipe(37, 37, kind=kind).maze(7).tiles == WALL
        axes.imshow(walls, cmap=ListedColormap([FLOOR_COLOUR, WALL_COLOUR]), interpolation="nearest")
        axes.set_title(kind)
        axes.set_axis_off()
    figure.savefig(IMAGES / "kinds.png")


def draw_learning() -> None:
    """By running the manual's own example."""
    learner, training = re.findall(r"```python\n(.*?)```", (IMAGES.parent / "learning.md").read_text("utf-8"), re.S)
    names: dict[str, Any] = {}
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("learner.py").write_text(learner, "utf-8")
        sys.path.append(folder)
        exec(training, names)
    figure = Figure(figsize=(7, 3), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.plot(names["curve"], color=ROBOT_COLOUR)
    axes.set(xlabel=f"lessons, of {names['MANY'] * names['STEPS']:,} steps each", ylabel="races won", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.savefig(IMAGES / "learning.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    draw_decisions()
    draw_verdicts()
    draw_kinds()
    run([*ROUTE.split(), str(IMAGES / "route.svg")])
    draw_learning()
    raise SystemExit(run([*SIMULATION.split(), "--plot", str(IMAGES / "simulation.png")]))
