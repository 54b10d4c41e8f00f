"""`mazerace simulate`: statistics over many mazes."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from dataclasses import asdict
from functools import cache
from importlib.util import find_spec
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO

import click

from game.cli import INTERRUPTED
from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import SEEDS, WALKER_HELP, advise, kind_option, make_recipe, size_option
from game.cli.output import BAD_INPUT, show, show_json, tell
from game.cli.paths import FILE, LEVEL, check_outputs
from game.errors import InputError
from game.formats import ReadOptions, level_files
from game.lab.own_walkers import find_walker
from game.lab.report import tables
from game.lab.simulation import DEFAULT_MAZES, Simulation
from game.lab.visits import count_visits, first_mazes
from game.lab.workers import termination_as_interrupt
from game.maze.generators import Recipe
from game.maze.grid import Maze
from game.storage.atomic import replacing

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_QUIET_SECONDS = 1.0
_STANDARD_OUTPUT = Path("-")


@click.command("simulate", short_help="Gather statistics on walkers over many mazes.")
@click.argument("paths", metavar="[FOLDER|FILE]...", type=LEVEL, nargs=-1)
@click.option("-n", "count", type=int, metavar="N", help=f"How many mazes.  [default: {DEFAULT_MAZES}]")
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="The stream of mazes.  [default: 0]")
@click.option("--first", type=SEEDS, metavar="I", help="The index of the first maze.  [default: 0]")
@size_option
@click.option("--walls", metavar="P,...", help="Wall probabilities of classic mazes.  [default: 0.3]")
@kind_option
@click.option("--walker", "names", metavar="W,...", multiple=True, default=["right-hand"], help=WALKER_HELP)
@click.option("--jobs", type=click.IntRange(1), metavar="J", help="How many cores to use.  [default: all]")
@click.option("--csv", type=FILE, metavar="FILE", help="Write a row for each maze and walker; - is standard output.")
@click.option("--plot", type=FILE, metavar="FILE", help=f"Draw the results, as {', '.join(PLOT_SUFFIXES)}.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each probability and walker.")
@level_options
def command(
    paths: tuple[str, ...],
    count: int | None,
    seed: int,
    first: int | None,
    size: str | None,
    walls: str | None,
    kind: str | None,
    names: tuple[str, ...],
    jobs: int | None,
    csv: Path | None,
    plot: Path | None,
    as_json: bool,
    reading: ReadOptions,
) -> int:
    """Send walkers through many generated mazes, or through levels, and report how they fare."""
    if paths and any(value is not None for value in (count, first, size, walls, kind)):
        raise InputError("-n, --first, --size, --walls and --kind make mazes. Give either them or levels.")
    if not paths:
        refuse_without_files(reading)
    recipes = list(dict.fromkeys(make_recipe(size, chance, kind) for chance in _chances(walls)))
    walkers = [find_walker(name) for name in dict.fromkeys(_split(",".join(names)))]
    levels = _Levels(paths, reading)
    if as_json and csv == _STANDARD_OUTPUT:
        raise InputError("--json and --csv - both need standard output. Give --csv a file.")
    _check_plot(plot)
    check_outputs([csv, plot], levels.files)
    count, first = len(levels.files) or (DEFAULT_MAZES if count is None else count), first or 0

    status = 0
    with termination_as_interrupt(), ExitStack() as outputs:
        # Opened first, so that a path that cannot be written is found out before the wait.
        picture = outputs.enter_context(replacing(plot)) if plot else None
        with ExitStack() as running:
            rows = running.enter_context(_open_csv(csv)) if csv else None
            simulation = Simulation(walkers, seed, rows, _progress_bar(count, running), advise)
            try:
                if paths:
                    simulation.run_levels(levels.read())
                else:
                    simulation.run_generated(recipes, count, first, jobs, processes=True)
            except KeyboardInterrupt:
                if not simulation.mazes_done:
                    raise
                status = INTERRUPTED
            if not simulation.mazes_done:
                raise InputError("None of the levels could be read.")
        done, summaries = simulation.mazes_done, simulation.summaries()
        if status:
            tell(
                f"Interrupted after {done:,} of {count:,} mazes."
                + ("" if paths else f" Go on with --first {first + done}.")
            )

        title = f"{done:,} level{'s' if done > 1 else ''}" if paths else _title(recipes[0], seed, first, done)
        if as_json:
            for summary in summaries:
                show_json({key: value for key, value in asdict(summary).items() if key != "histogram"})
        else:
            (tell if csv == _STANDARD_OUTPUT else show)(f"{title}\n\n{tables(summaries)}")
        if plot and picture:
            from game.lab.plots import draw

            middle = (len(recipes) - 1) // 2
            sample = levels.again(done) if paths else first_mazes(recipes[middle], seed, range(first, first + done))
            focus = summaries[middle * len(walkers) :][: len(walkers)]
            picture.write(draw(title, summaries, focus, count_visits(sample, walkers, seed), plot.suffix.lower()))
    return status or (BAD_INPUT if levels.failed else 0)


class _Levels:
    """The files that the paths stand for. One that cannot be read is reported and skipped."""

    def __init__(self, paths: Sequence[str], reading: ReadOptions) -> None:
        self._reading = reading
        self.failed: set[str] = set()
        self.files: list[str] = []
        self._piped: dict[str, Maze] = {}
        for path in paths:
            if path == "-":
                raise InputError("simulate does not read standard input. Name a folder of levels, or use solve.")
            found = level_files(path) if Path(path).is_dir() else [path]
            if not found:
                raise InputError(f"{path} holds no level files. To use a file of an unusual kind, name it.")
            self.files += map(str, found)

    def read(self) -> Iterator[tuple[str, Maze]]:
        for file in self.files:
            try:
                level = read_level(file, self._reading)
            except InputError as error:
                tell(f"Error: {error}")
                self.failed.add(file)
                continue
            for note in level.notes:
                tell(f"Note: {file}: {note}")
            if not Path(file).is_file():  # A pipe cannot be read again.
                self._piped[file] = level.maze
            yield file, level.maze

    def again(self, count: int) -> Iterator[Maze]:
        for file in filterfalse(self.failed.__contains__, self.files):
            with suppress(InputError):
                yield self._piped.get(file) or read_level(file, self._reading).maze
                if not (count := count - 1):
                    return


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()] or [text]


def _chances(walls: str | None) -> list[float | None]:
    try:
        return [None] if walls is None else [float(part) for part in _split(walls)]
    except ValueError:
        raise InputError(f"--walls {walls} is not a list of probabilities. Give some such as 0.1,0.2,0.3.") from None


def _check_plot(plot: Path | None) -> None:
    if plot and plot.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(f"Cannot draw {plot}. End the name in one of {', '.join(PLOT_SUFFIXES)}.")
    if plot and not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib, from the `sim` extra: pip install matplotlib")


def _open_csv(path: Path) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdout.buffer) if path == _STANDARD_OUTPUT else replacing(path)


def _title(recipe: Recipe, seed: int, first: int, done: int) -> str:
    mazes = f"{done:,} {recipe.kind} {recipe.rows}x{recipe.cols} maze{'s' if done > 1 else ''}"
    return f"{mazes}, seed {seed}" + (f", from index {first}" if first else "")


def _progress_bar(total: int, running: ExitStack) -> Callable[[int], None] | None:
    """A bar that appears once a run on a terminal has proved long, and goes when `running` ends."""
    if not sys.stderr.isatty():
        return None
    began = time.monotonic()

    @cache
    def bar() -> Callable[[int], None]:
        from rich.console import Console
        from rich.progress import Progress

        progress = running.enter_context(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
        task = progress.add_task(f"{total:,} mazes", total=total)
        return lambda done: progress.update(task, completed=done)

    return lambda done: bar()(done) if time.monotonic() - began > _QUIET_SECONDS else None
