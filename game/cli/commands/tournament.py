"""`mazerace tournament`: a class's walkers, ranked by speed or graded by a rule."""

import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from game.cli.level_options import level_options, read_level, refuse_without_files
from game.cli.maze_options import SEEDS, advise, kind_option, make_recipe, size_option
from game.cli.output import show, show_json, tell
from game.cli.paths import FILE, FOLDER, LEVEL, force_option, levels_in, paths_argument, refuse_overlap
from game.cli.progress_bar import progress_bar
from game.errors import InputError
from game.formats import ReadOptions
from game.kernels.engines import adaptive, engine_for
from game.lab.grading.contestants import GradingTerms
from game.lab.grading.earlier_marks import marks_lost, ranks_only, rows_to_keep
from game.lab.grading.exercises import Exercise, generated, recipe_options
from game.lab.grading.exports import hand_ins
from game.lab.grading.feedback_folder import FeedbackFolder
from game.lab.grading.marks import Marks
from game.lab.grading.pages import Pages
from game.lab.grading.submissions import Submission, submissions_of, told_apart
from game.lab.grading.tournament import Tournament, usual_seconds
from game.lab.grading.trails import USUAL_SYMBOLS, TrailFormat
from game.language import tr
from game.maze.generate.recipes import Recipe
from game.maze.time_estimates import seconds_to_generate
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.user_walker import OwnWalker
from game.storage.files.atomic_write import write_bytes
from game.storage.files.overwrite_rule import check_replaceable
from game.storage.files.zips import is_zip
from game.system.interrupts import stops_as_interrupts
from game.system.worker_pool import cores
from game.user_code.finding import RUN, file_and_name, find_walker
from game.user_code.source_files import COMPILED_SUFFIXES

_DEFAULT_MAZES = 100
MOST_GRADED_MAZES = 100_000
MOST_GRADED_TILES = 100_000_000
_STANDARD_OUTPUT = Path("-")


@click.command("tournament", short_help="Rank or grade walkers, or a whole class, on the same mazes.")
@paths_argument("entries", metavar="WALKER_OR_FOLDER...", required=True)
@click.option("--rule", metavar="WALKER", help="Grade by likeness to this walker, not by speed.")
@click.option(
    "--exercise", type=click.Choice(["trail"]), help="Grade whole programs that read a maze and print their trail."
)
@click.option(
    "--symbols", metavar="CHARS", help=f"A trail's wall, floor, start, exit and mark.  [default: {USUAL_SYMBOLS}]"
)
@click.option("--size-line", is_flag=True, help="Give a trail program the numbers of rows and columns first.")
@click.option("--feedback", type=FOLDER, metavar="FOLDER", help="Write a page for each student, and one for the class.")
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
    "--seconds",
    type=click.FloatRange(0),
    metavar="S",
    help="Processor time for each maze; 0 for no limit.  [default: 5, or 2 for a trail]",
)
@click.option("--jobs", type=click.IntRange(1), metavar="J", help="How many walkers run at once.  [default: cores]")
@click.option("--csv", "sheet", type=FILE, metavar="FILE", help="Write a row for each walker; - is standard output.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each walker.")
@force_option
@level_options
def command(
    entries: tuple[str, ...],
    rule: str | None,
    exercise: str | None,
    symbols: str | None,
    size_line: bool,
    feedback: Path | None,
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
    """Rank walkers by speed on the same mazes, or grade them by a --rule. One that fails loses only its own points.

    A class is a folder, or a zip as Moodle or Canvas exports it.

    Submissions run with your rights, and can read or delete your files. Read them first, or use a spare account.
    """
    if levels and any(value is not None for value in (count, size, walls, kind)):
        raise InputError(tr("-n, --size, --walls and --kind make mazes. Give either them or --levels."))
    if not levels:
        refuse_without_files(reading)
    if as_json and sheet == _STANDARD_OUTPUT:
        raise InputError(tr("--json and --csv - both need standard output. Give --csv a file."))
    if not exercise and (symbols is not None or size_line):
        raise InputError(tr("--symbols and --size-line describe the trail exercise. Add --exercise trail."))
    trails = TrailFormat(USUAL_SYMBOLS if symbols is None else symbols, size_line) if exercise else None
    rule = "right-hand" if trails and rule is None else rule
    outputs = [path.resolve() for path in (sheet, feedback) if path]
    submissions = told_apart(
        each for entry in entries for each in _submissions(entry, outputs, bool(trails), bool(rule or feedback))
    )
    files = [file for path in levels for file in levels_in(path, _refuse)]
    old_rows: dict[str, dict[str, str]] = {}
    if sheet and sheet != _STANDARD_OUTPUT:
        refuse_overlap([sheet], [*files, *entries, *(submission.name for submission in submissions)])
        is_own = partial(ranks_only, submissions)
        check_replaceable(sheet, is_own, tr("a ranking of these walkers alone"), force=force)
        old_rows = {} if force else rows_to_keep(sheet, submissions)
    recipe, count = make_recipe(size, walls, kind), count or _DEFAULT_MAZES
    exercises = list(_read(files, reading, bool(rule)) if files else _generate(recipe, seed, count, bool(rule)))
    if not exercises:
        raise InputError(tr("None of the levels has a way out, so there is nothing to rank the walkers on."))
    if rule is not None:
        exercises = _solved(exercises, rule, seed)
    folder = feedback and FeedbackFolder(feedback, submissions, force=force)

    limit = usual_seconds(exercises, trails=bool(trails)) if seconds is None else seconds or math.inf
    with stops_as_interrupts(), ExitStack() as running:
        progress = progress_bar(len(submissions), tr("{count} walkers", count=f"{len(submissions):,}"), running)
        tournament = Tournament(exercises, GradingTerms(seed, limit, trails, bool(feedback)), rule, progress)
        marks = Marks(tournament.rank(submissions, jobs or cores()), seed, bool(rule), bool(trails))
    with ExitStack() as saving:  # Each output is written even if another fails.
        if folder:
            mazes = _level_options(levels, reading) if levels else [*recipe_options(recipe), "-n", str(count)]
            options = [*_grading_options(rule, trails, seconds), *mazes, "--seed", str(seed)]
            saving.callback(_write_feedback, folder, Pages(rule, trails, options), marks)
        if sheet and sheet != _STANDARD_OUTPUT:
            table = marks.as_csv(for_a_spreadsheet=True)
            saving.callback(write_bytes, sheet, table, rescue=True, objection=marks_lost(old_rows, table))
        if sheet == _STANDARD_OUTPUT:
            sys.stdout.buffer.write(marks.as_csv(for_a_spreadsheet=False))
        elif as_json:
            for row in marks.rows():
                show_json(row)
        else:
            show(marks.as_text(with_causes=not feedback))


def _submissions(entry: str, outputs: list[Path], trails: bool, one_each: bool) -> list[Submission]:
    if entry in WALKERS or entry.startswith(RUN):
        return [Submission.named(entry)]
    if Path(entry).is_dir() or is_zip(Path(entry)):
        handed_in = list(hand_ins(Path(entry), outputs))
        found = list(submissions_of(handed_in, tell, trails=trails, one_each=one_each or is_zip(Path(entry))))
        if not found:
            raise InputError(
                tr("{entry} holds no walkers. Put a Python file, a program or a folder in it for each.", entry=entry)
            )
        return found
    if submission := Submission.of_file(Path(entry), trails=trails):
        return [submission]
    is_a_file_name = entry.lower().endswith((".zip", *COMPILED_SUFFIXES))
    if not (path := Path(entry) if is_a_file_name else file_and_name(entry)[0]).is_file():
        raise InputError(tr("There is no file {path}. Name a walker, or a folder of them.", path=path))
    if is_a_file_name:
        raise InputError(tr("{path} has no main. Name the file that has.", path=path))
    return [Submission.named(entry)]


def _refuse(error: OSError) -> None:
    raise error


def _generate(recipe: Recipe, seed: int, count: int, some_dead: bool) -> Iterator[Exercise]:
    if count * recipe.rows * recipe.cols > MOST_GRADED_TILES:
        raise InputError(
            tr(
                "A tournament's mazes may have {most_tiles} tiles in all. Lower -n or --size.",
                most_tiles=f"{MOST_GRADED_TILES:,}",
            )
        )
    engine = engine_for(count * seconds_to_generate(recipe), advise, otherwise=adaptive)
    return generated(recipe, seed, count, engine, some_dead=some_dead)


def _read(files: Sequence[str], reading: ReadOptions, keep_dead: bool) -> Iterator[Exercise]:
    options = reading.as_arguments()
    for file in files:
        level = read_level(file, reading)
        for note in level.notes:
            tell(tr("Note: {file}: {note}", file=file, note=note))
        exercise = Exercise(level.maze, [file, *options])
        if keep_dead or exercise.shortest:
            yield exercise
        else:
            tell(tr("Note: {file} has no way out, and is left out.", file=file))


def _solved(exercises: Sequence[Exercise], rule: str, seed: int) -> list[Exercise]:
    walker = find_walker(rule, apart=True)
    try:
        return [exercise.solved_by(walker, seed) for exercise in exercises]
    finally:
        if isinstance(walker, OwnWalker):
            walker.close()


def _grading_options(rule: str | None, trails: TrailFormat | None, seconds: float | None) -> list[str]:
    """For a student's own check. A teacher's file goes by its name alone, without its folder."""
    options = ["--exercise", "trail"] if trails else []
    if rule and not (trails and rule == "right-hand"):
        options += ["--rule", "YOUR_TEACHERS_WALKER" if rule.startswith(RUN) else Path(rule).name]
    if trails:
        options += [f"--symbols={trails.symbols}"] * (trails.symbols != USUAL_SYMBOLS) + [
            "--size-line"
        ] * trails.size_line
    return options + ([] if seconds is None else ["--seconds", f"{seconds:g}"])


def _level_options(levels: Sequence[str], reading: ReadOptions) -> list[str]:
    return [*(word for path in levels for word in ("--levels", Path(path).resolve().name)), *reading.as_arguments()]


def _write_feedback(folder: FeedbackFolder, pages: Pages, marks: Marks) -> None:
    tell(tr("Wrote the feedback. Start at {page}.", page=folder.write(pages, marks.standings)))
