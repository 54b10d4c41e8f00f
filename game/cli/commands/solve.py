"""`mazerace solve`: one walker's way through each maze."""

import click
import numpy as np

from game.cli.exit_status import BAD_INPUT
from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import MazeChoice, advise, maze_options, walker_option
from game.cli.output import show, show_json, tell
from game.cli.paths import LEVEL, paths_argument
from game.errors import InputError, explain
from game.formats import ReadOptions, to_text
from game.kernels.engines import engine_for
from game.lab.single_walk import Solution
from game.language import tr
from game.maze.grid import HEADING_NAMES, Maze
from game.maze.level import Level
from game.maze.tiles import WALL
from game.maze.time_estimates import seconds_to_generate, seconds_to_solve
from game.maze.walkers.trace import Decision
from game.maze.walkers.walking import Walk, Walker, describe_fault, traced_walk, walk, walker_name


@click.command("solve")
@paths_argument("files", metavar="[FILE]...", type=LEVEL)
@maze_options
@walker_option
@click.option("--trace", "tracing", is_flag=True, help="First list every decision.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each maze.")
@level_options
def command(
    files: tuple[str, ...],
    generated: MazeChoice,
    walker: Walker | None,
    tracing: bool,
    as_json: bool,
    reading: ReadOptions,
) -> int:
    """Show a walker's trail through each maze, and its verdict.

    With no FILE the maze is generated; - is standard input. With a FILE, --seed seeds the walker.
    """
    walker = walker or "right-hand"
    if not files:
        refuse_without_files(reading)
        recipe, seed, index = generated.recipe, generated.seed_or_new(), generated.index or 0
        seconds = seconds_to_generate(recipe) + seconds_to_solve(recipe.rows * recipe.cols, [walker])
        level = Level(recipe.maze(seed, index, engine_for(seconds, advise)))
        origin: dict[str, object] = {"file": None, "seed": seed, "index": index, "kind": recipe.kind}
        _solve(origin, level, walker, seed, tracing, as_json, seconds)
        return 0
    generated.refuse_beside_files()
    status, seconds = 0, 0.0
    for file in files:
        try:
            level = read_level(file, reading)
        except (InputError, OSError) as error:
            tell(tr("Error: {error}", error=explain(error) if isinstance(error, OSError) else error))
            status = BAD_INPUT
            continue
        if not as_json:
            if len(files) > 1:
                show(f"{file}:")
            for note in level.notes:
                tell(tr("Note: {note}", note=note))
        seconds += seconds_to_solve(level.maze.tiles.size, [walker])
        try:
            _solve({"file": file}, level, walker, generated.seed or 0, tracing, as_json, seconds)
        except InputError as error:
            tell(tr("Error: {file}: {error}", file=file, error=error))
            status = BAD_INPUT
    return status


def _solve(
    origin: dict[str, object], level: Level, walker: Walker, seed: int, tracing: bool, as_json: bool, seconds: float
) -> None:
    maze, engine = level.maze, engine_for(seconds, advise)
    walked, decisions = traced_walk(maze, walker, seed, engine) if tracing else (walk(maze, walker, seed, engine), ())
    for decision in decisions:
        if as_json:
            show_json(vars(decision))
        else:
            show(_describe(decision))
    if walked.fault:
        if not as_json:
            print(_with_trail(maze, walked), end="", flush=True)
        raise InputError(describe_fault(maze, walked))
    solution = Solution.of(maze, walker, walked, engine)
    if walked.verdict == "gave-up":
        tell(
            tr(
                "Note: {walker_name} was still wandering after {steps} steps, and was stopped.",
                walker_name=walker_name(walker),
                steps=f"{walked.steps:,}",
            )
        )
    if not as_json:
        best = "no way out" if solution.shortest is None else f"shortest {solution.shortest}"
        steps = f"{walked.steps} step{'' if walked.steps == 1 else 's'}"
        print(f"{_with_trail(maze, walked)}{walked.verdict}, {steps}, {best}")
        return
    show_json(
        origin
        | {
            "rows": maze.rows,
            "cols": maze.cols,
            "walls": int(np.count_nonzero(maze.tiles == WALL)),
            "start": maze.start,
            "exits": maze.exits,
            **vars(solution),
            "notes": level.notes,
        }
    )


def _describe(decision: Decision) -> str:
    place = "{},{}".format(*decision.position)
    facing = HEADING_NAMES[decision.heading]
    return f"step {decision.steps:<5} at {place:<9} facing {facing:<5}  sum {decision.turn_sum:<4} {decision.name}"


def _with_trail(maze: Maze, walked: Walk) -> str:
    text = np.frombuffer(bytearray(to_text(Level(maze)), "ascii"), np.uint8)
    lines = text[-maze.rows * (maze.cols + 1) :].reshape(maze.rows, -1)
    trail = np.zeros(len(maze.cells), np.bool_)
    trail[maze.cells_along(walked.route)[1 : -1 if walked.verdict == "escaped" else None]] = True
    trail[maze.cell(maze.start)] = False
    np.putmask(lines, trail.reshape(-1, maze.stride)[1:-1, 1:], ord("X"))
    return lines.tobytes().decode()
