"""`mazerace simulate`: statistics over many mazes."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import asdict
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

from game.cli.exit_status import BAD_INPUT, INTERRUPTED
from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import SEEDS, WALKER_HELP, advise, make_recipe, named_walker
from game.cli.output import show, show_json, tell
from game.cli.paths import FILE, LEVEL, force_option, levels_in, paths_argument, refuse_overlap
from game.cli.progress_bar import progress_bar
from game.errors import InputError, explain
from game.formats import ReadOptions
from game.lab.simulate.appending_to_csv import EarlierRows, copy_rows, earlier_level_rows, earlier_rows, lists_only
from game.lab.simulate.csv_rows import Label
from game.lab.simulate.simulation import DEFAULT_MAZES, Simulation, labels_of
from game.lab.simulate.summary import Summary
from game.lab.simulate.terminal_report import tables
from game.language import tr
from game.maze.generate.recipes import MAZE_KINDS, Recipe
from game.maze.grid import Maze
from game.storage.files.atomic_write import KeptElsewhereError, replacing
from game.storage.files.overwrite_rule import UNFINISHED, check_replaceable, is_results, signature, signed
from game.storage.files.zips import on_disk
from game.system.installation import is_bundle
from game.system.interrupts import stops_as_interrupts, uninterrupted
from game.user_code.finding import RUN, files_of

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_STANDARD_OUTPUT = Path("-")


@click.command("simulate", short_help="Gather statistics on walkers over many mazes.")
@paths_argument("paths", metavar="[FOLDER|FILE]...", type=LEVEL)
@click.option("-n", "count", type=int, metavar="N", help=f"How many mazes.  [default: {DEFAULT_MAZES}]")
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="The stream of mazes.  [default: 0]")
@click.option("--first", type=SEEDS, metavar="I", help="The index of the first maze.  [default: 0]")
@click.option("--size", metavar="RxC,...", help="Rows and columns of tiles.  [default: 12x12]")
@click.option("--walls", metavar="P,...", help="Wall probabilities of classic mazes.  [default: 0.3]")
@click.option("--kind", metavar="K,...", help=f"{', '.join(MAZE_KINDS)}, or all.  [default: classic]")
@click.option("--walker", "names", metavar="W,...", multiple=True, default=["right-hand"], help=WALKER_HELP)
@click.option("--jobs", type=click.IntRange(1), metavar="J", help="How many cores to use.  [default: all]")
@click.option("--csv", type=FILE, metavar="FILE", help="Write a row for each maze and walker; - is standard output.")
@click.option("--plot", type=FILE, metavar="FILE", help=f"Draw the results, as {', '.join(PLOT_SUFFIXES)}.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each line of results.")
@force_option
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
    force: bool,
    reading: ReadOptions,
) -> int:
    """Send walkers through many generated mazes, or through levels, and report how they fare."""
    if paths and any(value is not None for value in (count, first, size, walls, kind)):
        raise InputError(tr("-n, --first, --size, --walls and --kind make mazes. Give either them or levels."))
    if not paths:
        refuse_without_files(reading)
    recipes = _sweep(size, walls, kind)
    walkers = [named_walker(name) for name in dict.fromkeys(_walker_names(names))]
    levels = _Levels(paths, reading)
    if as_json and csv == _STANDARD_OUTPUT:
        raise InputError(tr("--json and --csv - both need standard output. Give --csv a file."))
    count, first = len(levels.files) or (DEFAULT_MAZES if count is None else count), first or 0
    csv_file = None if csv == _STANDARD_OUTPUT else csv
    refuse_overlap([csv_file, plot], [*levels.files, *files_of(walkers)])
    labels, indexes = labels_of(recipes, walkers, seed), range(first, first + count)
    maker = signature("simulate --plot", labels, list(map(os.path.normpath, paths)) or indexes)
    if plot:
        _check_plot(plot, maker, force)
    earlier = _check_csv(csv_file, labels, indexes, levels.files, force) if csv_file else EarlierRows()
    copy_kept = partial(copy_rows, csv_file, earlier.kept_bytes) if csv_file and earlier.kept_bytes else None
    stop: BaseException | None = None

    def csv_objection() -> str:
        """A reason to keep the old CSV, or "". An unreadable level is a reason only if the CSV has a row for it."""
        assert csv_file
        is_partial = stop or (levels.failed and not force and not lists_only(csv_file, "file", levels.readable))
        return UNFINISHED if is_partial and earlier.overwrites else ""

    with stops_as_interrupts(), ExitStack() as saving:
        rows = sys.stdout.buffer if csv else None
        if csv_file:
            rows = saving.enter_context(replacing(csv_file, rescue=True, objection=csv_objection))
        with ExitStack() as running:
            progress = progress_bar(count, tr("{count} mazes", count=f"{count:,}"), running)
            simulation = Simulation(walkers, seed, rows, progress, advise, copy_kept)
            try:
                if paths:
                    simulation.run_levels(levels.read())
                else:
                    simulation.run_generated(recipes, count, first, jobs, processes=True)
            except (KeyboardInterrupt, InputError) as error:
                stop = error
        if not (done := simulation.mazes_done):
            raise stop or InputError(tr("None of the levels could be read."))
        elsewhere = _finish(saving)
        if stop:
            _explain_stop(stop, done, count, elsewhere or csv_file, None if paths else first)
        elif copy_kept and not elsewhere:
            tell(tr("Added to {csv_file}. The figures are of this run's mazes alone.", csv_file=csv_file))

        summaries = simulation.summaries()
        title = f"{done:,} level{'s' if done > 1 else ''}" if paths else _title(recipes, seed, first, done)
        try:
            if as_json:
                _show_json(summaries, complete=not stop and not levels.failed)
            else:
                (tell if csv == _STANDARD_OUTPUT else show)(f"{title}\n\n{tables(summaries)}")
        finally:  # The plot is saved even if there is no longer a terminal or a pipe to print to.
            if plot:
                from game.lab.simulate.heat_map_counts import count_visits, first_mazes
                from game.lab.simulate.plots import draw_plot

                middle = (len(recipes) - 1) // 2
                sample = levels.again(done) if paths else first_mazes(recipes[middle], seed, range(first, first + done))
                focus = summaries[middle * len(walkers) :][: len(walkers)]
                visits = count_visits(sample, walkers, seed)
                picture = draw_plot(title, summaries, focus, visits, plot.suffix.lower(), maker)
                stream = saving.enter_context(
                    replacing(plot, rescue=True, objection=lambda: UNFINISHED if stop else "")
                )
                stream.write(picture)
                elsewhere = _finish(saving) or elsewhere
    if isinstance(stop, KeyboardInterrupt):
        return INTERRUPTED
    return BAD_INPUT if stop or elsewhere or levels.failed else 0


def _finish(saving: ExitStack) -> Path | None:
    """Finish saving the pending file. If it had to be kept under another name, return that name."""
    with uninterrupted():
        try:
            saving.close()
        except KeptElsewhereError as error:
            tell(tr("Error: {error}", error=explain(error)))
            return error.kept
    return None


def _explain_stop(stop: BaseException, done: int, count: int, csv: Path | None, first: int | None) -> None:
    if failed := isinstance(stop, InputError):
        tell(tr("Error: {stop}", stop=stop))
    where = tr(" Their rows are in {csv}.", csv=csv) if csv else ""
    go_on = "" if first is None else tr(" Go on with --first {first}.", first=first + done)
    tell(
        tr(
            "{stopped} after {done} of {count} mazes.{where}{go_on}",
            stopped=tr("Stopped") if failed else tr("Interrupted"),
            done=f"{done:,}",
            count=f"{count:,}",
            where=where,
            go_on=go_on,
        )
    )


def _show_json(summaries: Sequence[Summary], complete: bool) -> None:
    for summary in summaries:
        show_json({key: value for key, value in asdict(summary).items() if key != "histogram"} | {"complete": complete})


class _Levels:
    """The files that the paths stand for. One that cannot be read is reported and skipped."""

    def __init__(self, paths: Sequence[str], reading: ReadOptions) -> None:
        self._reading = reading
        self.failed: set[str] = set()
        self.files: list[str] = []
        self._piped: dict[str, Maze] = {}
        for path in paths:
            if path == "-":
                raise InputError(tr("simulate does not read standard input. Name a folder of levels, or use solve."))
            self.files += levels_in(path, self._unlisted)

    @property
    def readable(self) -> list[str]:
        return [file for file in self.files if file not in self.failed]

    def _unlisted(self, error: OSError) -> None:
        tell(tr("Error: {error}. The levels in that folder are left out.", error=explain(error)))
        self.failed.add(error.filename)

    def read(self) -> Iterator[tuple[str, Maze]]:
        for file in self.files:
            try:
                level = read_level(file, self._reading)
            except InputError as error:
                tell(tr("Error: {error}", error=error))
                self.failed.add(file)
                continue
            for note in level.notes:
                tell(tr("Note: {file}: {note}", file=file, note=note))
            if not on_disk(Path(file)).is_file():  # A pipe cannot be read again.
                self._piped[file] = level.maze
            yield file, level.maze

    def again(self, count: int) -> Iterator[Maze]:
        for file in self.readable:
            with suppress(InputError):
                yield self._piped.get(file) or read_level(file, self._reading).maze
                if not (count := count - 1):
                    return


def _walker_names(typed: Sequence[str]) -> Iterator[str]:
    """Split the --walker values at commas. A `run:` command may hold commas, so it ends only at the next `run:`."""
    for text in typed:
        for part in re.split(rf",\s*(?={RUN})", text):
            yield from [part] if part.startswith(RUN) else _split(part)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()] or [text]


def _sweep(size: str | None, walls: str | None, kind: str | None) -> list[Recipe]:
    """Every kind at every size, and classic mazes at every probability."""
    kinds = MAZE_KINDS if kind == "all" else _split("classic" if kind is None else kind)
    sizes, chances = [None] if size is None else _split(size), _chances(walls)
    recipes = (
        make_recipe(each_size, chance, each_kind)
        for each_kind in kinds
        for each_size in sizes
        for chance in (chances if each_kind == "classic" or "classic" not in kinds else [None])
    )
    return list(dict.fromkeys(recipes))


def _chances(walls: str | None) -> list[float | None]:
    try:
        return [None] if walls is None else [float(part) for part in _split(walls)]
    except ValueError:
        raise InputError(
            tr("--walls {walls} is not a list of probabilities. Give some such as 0.1,0.2,0.3.", walls=walls)
        ) from None


def _check_plot(plot: Path, maker: str, force: bool) -> None:
    if plot.suffix.lower() not in PLOT_SUFFIXES:
        raise InputError(
            tr("Cannot draw {plot}. End the name in one of {names}.", plot=plot, names=", ".join(PLOT_SUFFIXES))
        )
    if is_bundle():
        raise InputError(tr("--plot needs the Python version of Maze Race. Here, use --csv and a spreadsheet."))
    if not find_spec("matplotlib"):
        raise InputError(tr("--plot needs matplotlib, from the `sim` extra: pip install matplotlib"))
    check_replaceable(plot, signed(maker), tr("a plot of these mazes and walkers"), force=force)


def _check_csv(csv: Path, labels: Sequence[Label], indexes: range, files: Sequence[str], force: bool) -> EarlierRows:
    """Check that the CSV may be written, and find its earlier rows.

    A run that continues it does so even with --force.
    """
    check_replaceable(csv, is_results, tr("a table that --csv wrote"), force=force)
    with suppress(InputError) if force else nullcontext():
        return earlier_level_rows(csv, labels, files) if files else earlier_rows(csv, labels, indexes)
    return EarlierRows()


def _title(recipes: Sequence[Recipe], seed: int, first: int, done: int) -> str:
    kinds, sizes = {recipe.kind for recipe in recipes}, {f"{recipe.rows}x{recipe.cols}" for recipe in recipes}
    shared = [*(kinds if len(kinds) == 1 else ()), *(sizes if len(sizes) == 1 else ())]
    mazes = " ".join([f"{done:,}", *shared, "mazes" if done > 1 else "maze"]) + (
        tr(" for each line") * (len(shared) < 2)
    )
    return f"{mazes}, seed {seed}" + (f", from index {first}" if first else "")
