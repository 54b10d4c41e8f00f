"""`mazerace tournament`: a class's walkers, ranked."""

import csv
import io
import os
import shlex
import subprocess
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

from game.cli.level_options import as_arguments, level_options, read_level, refuse_without_files
from game.cli.maze_options import SEEDS, advise, kind_option, make_recipe, size_option
from game.cli.output import show, show_json, tell
from game.cli.paths import FILE, LEVEL, force_option, levels_in, paths_argument, refuse_overlap
from game.cli.progress_bar import progress_bar
from game.errors import InputError
from game.formats import ReadOptions
from game.kernels.engines import adaptive, engine_for
from game.lab.grading.earlier_marks import marks_lost, ranks_only, rows_to_keep
from game.lab.grading.submissions import Submission, submissions_in
from game.lab.grading.tournament import Exercise, Standing, Tournament
from game.lab.simulate.csv_rows import as_csv_text
from game.language import tr
from game.maze.breadth_first import shortest_path
from game.maze.generate.recipes import Recipe
from game.maze.time_estimates import seconds_to_generate
from game.maze.walkers.kinds import WALKERS
from game.race.streams.maze_filter import sifted
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import check_replaceable
from game.system.interrupts import stops_as_interrupts
from game.system.worker_pool import cores
from game.user_code.finding import RUN, file_and_name

_DEFAULT_MAZES = 100
MOST_GRADED_MAZES = 100_000
MOST_GRADED_TILES = 100_000_000
_STANDARD_OUTPUT = Path("-")


@click.command("tournament", short_help="Rank walkers, or a folder of them, on the same mazes.")
@paths_argument("entries", metavar="WALKER_OR_FOLDER...", required=True)
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, MOST_GRADED_MAZES),
    metavar="N",
    help=f"How many mazes.  [default: {_DEFAULT_MAZES}]",
)
@click.option("--seed", type=SEEDS, default=0, metavar="N", help="The stream of mazes.  [default: 0]")
@size_option
@click.option("--walls", type=float, metavar="P", help="The chance that a classic tile is wall.  [default: 0.3]")
@kind_option
@click.option(
    "--levels", type=LEVEL, multiple=True, metavar="PATH", help="A level, a folder or a zip. May be repeated."
)
@click.option(
    "--seconds", type=click.FloatRange(0), metavar="S", help="The limit for each maze; 0 for none.  [default: about 5]"
)
@click.option("--jobs", type=click.IntRange(1), metavar="J", help="How many walkers run at once.  [default: cores]")
@click.option("--csv", "sheet", type=FILE, metavar="FILE", help="Write a row for each walker; - is standard output.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each walker.")
@force_option
@level_options
def command(
    entries: tuple[str, ...],
    count: int | None,
    seed: int,
    size: str | None,
    walls: float | None,
    kind: str | None,
    levels: tuple[str, ...],
    seconds: float | None,
    jobs: int | None,
    sheet: Path | None,
    as_json: bool,
    force: bool,
    reading: ReadOptions,
) -> None:
    """Rank walkers on the same mazes, each of which has a way out. One that fails loses only its own points.

    Submissions run with your rights, and can read or delete your files. Read them first, or use a spare account.
    """
    if levels and any(value is not None for value in (count, size, walls, kind)):
        raise InputError(tr("-n, --size, --walls and --kind make mazes. Give either them or --levels."))
    if not levels:
        refuse_without_files(reading)
    if as_json and sheet == _STANDARD_OUTPUT:
        raise InputError(tr("--json and --csv - both need standard output. Give --csv a file."))
    submissions = list(dict.fromkeys(each for entry in entries for each in _submissions(entry)))
    files = [file for path in levels for file in levels_in(path, _refuse)]
    old_rows: dict[str, dict[str, str]] = {}
    if sheet and sheet != _STANDARD_OUTPUT:
        refuse_overlap([sheet], [*files, *(submission.name for submission in submissions)])
        is_own = partial(ranks_only, submissions)
        check_replaceable(sheet, is_own, tr("a ranking of these walkers alone"), force=force)
        old_rows = {} if force else rows_to_keep(sheet, submissions)
    recipe = make_recipe(size, walls, kind)
    exercises = list(_read(files, reading) if files else _generate(recipe, seed, count or _DEFAULT_MAZES))
    if not exercises:
        raise InputError(tr("None of the levels has a way out, so there is nothing to rank the walkers on."))

    with stops_as_interrupts(), ExitStack() as running:
        progress = progress_bar(len(submissions), tr("{count} walkers", count=f"{len(submissions):,}"), running)
        standings = Tournament(exercises, seed, seconds, progress).rank(submissions, jobs or cores())
    try:
        if sheet == _STANDARD_OUTPUT:
            sys.stdout.buffer.write(_csv(standings))
        elif as_json:
            for standing in standings:
                show_json(_fields(standing))
        else:
            show("\n\n".join([_table(standings), *(_trouble(each) for each in standings if each.escaped < each.mazes)]))
    finally:
        if sheet and sheet != _STANDARD_OUTPUT:
            write_bytes(sheet, _csv(standings), rescue=True, objection=marks_lost(old_rows, _csv(standings)))


def _submissions(entry: str) -> list[Submission]:
    if entry in WALKERS or entry.startswith(RUN):
        return [Submission(entry, entry)]
    if Path(entry).is_dir():
        found = list(
            submissions_in(Path(entry), lambda path: tell(tr("Note: {path} is no walker, and is left out.", path=path)))
        )
        if not found:
            raise InputError(
                tr("{entry} holds no walkers. Put a Python file, a program or a folder in it for each.", entry=entry)
            )
        return found
    if submission := Submission.of_file(Path(entry)):
        return [submission]
    if not (path := file_and_name(entry)[0]).is_file():
        raise InputError(tr("There is no file {path}. Name a walker, or a folder of them.", path=path))
    return [Submission(entry, entry)]


def _refuse(error: OSError) -> None:
    raise error


def _generate(recipe: Recipe, seed: int, count: int) -> Iterator[Exercise]:
    if count * recipe.rows * recipe.cols > MOST_GRADED_TILES:
        raise InputError(
            tr(
                "A tournament's mazes may have {most_tiles} tiles in all. Lower -n or --size.",
                most_tiles=f"{MOST_GRADED_TILES:,}",
            )
        )
    usual = Recipe()
    options = [
        *(["--size", f"{recipe.rows}x{recipe.cols}"] if (recipe.rows, recipe.cols) != (usual.rows, usual.cols) else []),
        *(["--walls", str(recipe.walls)] if recipe.walls != usual.walls else []),
        *(["--kind", recipe.kind] if recipe.kind != usual.kind else []),
    ]
    engine = engine_for(count * seconds_to_generate(recipe), advise, otherwise=adaptive)
    for index in islice(sifted(recipe, seed, 0, engine), count):
        maze = recipe.maze(seed, index, engine)
        yield Exercise(maze, len(shortest_path(maze, engine) or b""), [*options, "--index", str(index)])


def _read(files: Sequence[str], reading: ReadOptions) -> Iterator[Exercise]:
    options = as_arguments(reading)
    for file in files:
        level = read_level(file, reading)
        for note in level.notes:
            tell(tr("Note: {file}: {note}", file=file, note=note))
        if path := shortest_path(level.maze, adaptive):
            yield Exercise(level.maze, len(path), [file, *options])
        else:
            tell(tr("Note: {file} has no way out, and is left out.", file=file))


def _fields(standing: Standing) -> dict[str, Any]:
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return asdict(standing) | {"command": standing.command and quote(standing.command)}


def _csv(standings: Sequence[Standing]) -> bytes:
    text, rows = io.StringIO(), [_fields(standing) for standing in standings]
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows([as_csv_text(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows)
    return text.getvalue().encode()


def _table(standings: Sequence[Standing]) -> str:
    width = max(len("walker"), *(len(standing.walker) for standing in standings))
    lines = [("rank", "walker", "score", "escaped", "crashed", "timed out")] + [
        (str(s.rank), s.walker, f"{s.score:.4f}", f"{s.escaped}/{s.mazes}", str(s.crashed), str(s.timed_out))
        for s in standings
    ]
    return "\n".join("{:>4}  {:<{width}}  {:>6}  {:>11}  {:>7}  {:>9}".format(*line, width=width) for line in lines)


def _trouble(standing: Standing) -> str:
    lines = [standing.cause or tr("It stopped, or wandered until its steps ran out, in a maze that has a way out.")]
    if standing.forfeited:
        lines.append(
            tr(
                "It ran out of time so often that it forfeited the last {forfeited} of its mazes.",
                forfeited=f"{standing.forfeited:,}",
            )
        )
    if shown_by := _fields(standing)["command"]:
        lines.append(f"See it with: {shown_by}")
    return f"{standing.walker}\n" + textwrap.indent("\n".join(lines), "  ")
