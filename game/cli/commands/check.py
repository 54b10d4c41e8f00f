"""`mazerace check`: whether levels read and can be won."""

import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Final

import click

from game.cli.exit_status import BAD_INPUT, CHECK_FAILED
from game.cli.level_options import level_options, read_level
from game.cli.output import show, show_json, tell
from game.cli.paths import levels_in, paths_argument
from game.errors import InputError, explain
from game.formats import AmbiguousError, LevelError, ReadOptions
from game.kernels.engines import engine_for
from game.lab.level_solutions import SECONDS_TO_SOLVE, needs_solving, solve_in_time
from game.language import tr
from game.maze.time_estimates import seconds_to_make_course
from game.maze.walkers.walking import walk
from game.race.course.level_faults import NO_WAY_TO_WIN, TOO_FAST
from game.race.course.rivals import never_out
from game.race.make_course import inspect_level
from game.race.rules.clock import to_seconds
from game.race.solver.level_grades import LevelSolution
from game.race.solver.plays import MOST_SWINGS
from game.storage.files.zips import zip_holding

_CUT_SHORT: Final = {
    None: "",
    "time": " The search ran out of time; allow more with --seconds.",
    "size": " The level is too large to search.",
    "swings": f" Plays with more than {MOST_SWINGS} swings of the gates were not searched.",
}


@dataclass
class Report:
    file: str
    ok: bool = False
    readable: bool = False
    rows: int | None = None
    cols: int | None = None
    walker: str | None = None
    verdict: str | None = None
    par: float | None = None
    notes: list[str] = field(default_factory=list)
    fault: str | None = None
    error: str | None = None
    line: int | None = None
    column: int | None = None
    candidates: list[str] = field(default_factory=list)
    """For an ambiguous file, the options that would choose each possible reading."""
    solution: LevelSolution | None = None
    """Only a level that has blocks or a speed is solved."""


@click.command("check")
@paths_argument("paths", metavar="PATH...", required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each level.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=SECONDS_TO_SOLVE,
    metavar="S",
    help=f"The solver's time for each level that has blocks or a speed.  [default: {SECONDS_TO_SOLVE:g}]",
)
@level_options
def command(paths: tuple[str, ...], as_json: bool, seconds: float, reading: ReadOptions) -> int:
    """Say whether each level reads and can be won.

    A folder or a zip stands for the levels in it and in its subfolders, and - for standard input. A dead maze passes,
    and so does one that traps the walker. The status is 1 if a level fails, and 2 if a path holds no level.
    """
    status = checked = failed = 0
    unlisted: list[OSError] = []
    for path in paths:
        try:
            files = _files(path, unlisted.append)
        except InputError as error:
            tell(tr("Error: {error}", error=error))
            status = BAD_INPUT
            continue
        for file in files:
            report = _check(file, reading, seconds)
            checked, failed = checked + 1, failed + (not report.ok)
            if as_json:
                fields = asdict(replace(report, solution=None))
                del fields["solution"]
                show_json(fields | (_as_json(report.solution) if report.solution else {}))
            else:
                show(_describe(report))
            if report.error:
                tell(tr("Error: {error}", error=report.error))
    for failure in unlisted:
        tell(tr("Error: {error}. The levels in that folder were not checked.", error=explain(failure)))
        status = BAD_INPUT
    if checked > 1:
        tell(tr("{passed} of {count} levels pass.", passed=checked - failed, count=checked))
    return status or (CHECK_FAILED if failed else 0)


def _files(path: str, report: Callable[[OSError], object]) -> list[str]:
    if path == "-":
        return [path]
    try:
        os.stat(zip_holding(Path(path)) or path)  # noqa: PTH116 (a Path would take "" for the current folder)
        return levels_in(path, report)
    except OSError as error:
        raise InputError(tr("{error}. Name a level file or a folder of them.", error=explain(error))) from None


def _check(file: str, reading: ReadOptions, seconds: float) -> Report:
    try:
        level = read_level(file, reading)
    except LevelError as error:
        candidates = [each.as_flags() for each in error.candidates] if isinstance(error, AmbiguousError) else []
        return Report(file, error=str(error), line=error.line, column=error.column, candidates=candidates)
    maze, walker = level.maze, level.rivals[0]
    report = Report(file, readable=True, rows=maze.rows, cols=maze.cols, walker=walker, notes=list(level.notes))
    engine = engine_for(seconds_to_make_course(maze, [walker]))
    report.verdict = walk(maze, walker, engine=engine).verdict
    best, fault, _ = inspect_level(level, engine)
    report.ok, report.par = not fault, best and round(to_seconds(best.ticks), 3)
    if needs_solving(level) and not (fault and fault.fatal):
        report.solution = solve_in_time(level, seconds)
        if report.solution.grade == "none":
            report.ok, fault = False, TOO_FAST
    elif needs_solving(level):
        hopeless = fault == NO_WAY_TO_WIN
        report.solution = LevelSolution("none", False) if hopeless else LevelSolution(cut_short_by="size")
    if fault:
        report.error, report.fault = tr("{file}: {cause}", file=file, cause=fault.cause), fault.headline.lower()
    elif best is None:
        report.notes.append(tr('The maze is dead: a player wins by calling "No way out!".'))
    elif report.verdict != "escaped" and len(level.rivals) == 1:
        report.notes.append(never_out(walker, stays=bool(level.rival)))
    return report


def _describe(report: Report) -> str:
    if not report.ok:
        return f"FAIL  {report.file}: {report.fault or 'cannot be read'}"
    par = "" if report.par is None else f", par {report.par:.2f} s"
    summary = f"ok    {report.file}: {report.rows}x{report.cols}, {report.verdict}{par}"
    return "\n      ".join([summary, *([_in_words(report.solution)] if report.solution else []), *report.notes])


def _in_words(solution: LevelSolution) -> str:
    cut_short = _CUT_SHORT[solution.cut_short_by]
    if not (play := solution.quickest):
        return f"No win was found.{cut_short}"
    lift = ", needs the lift" if solution.needs_lift else ""
    blocks = " with a block at " + " and ".join(f"{row},{col}" for row, col in play.blocks) if play.blocks else ""
    return f"Grade {solution.grade}{lift}. Won in {to_seconds(play.finish):.2f} s{blocks}.{cut_short}"


def _as_json(solution: LevelSolution) -> dict[str, object]:
    play = solution.quickest
    quickest = play and {
        "blocks": play.blocks,
        "lifts": [round(to_seconds(lift.tick), 3) for lift in play.lifts],
        "seconds": round(to_seconds(play.finish), 3),
    }
    return {
        "grade": solution.grade,
        "needs_lift": solution.needs_lift,
        "solution": quickest,
        "winning_tiles": solution.winning_tiles,
        "proven": solution.proven,
    }
