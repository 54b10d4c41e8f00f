"""`mazerace check`: whether levels read and can be won."""

import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

import click

from game.cli.exit_status import BAD_INPUT, CHECK_FAILED
from game.cli.level_options import level_options, read_level
from game.cli.output import show, show_json, tell
from game.cli.paths import levels_in, paths_argument
from game.errors import InputError, explain
from game.formats import AmbiguousError, LevelError, ReadOptions
from game.kernels.engines import engine_for
from game.language import tr
from game.maze.time_estimates import seconds_to_make_course
from game.maze.walkers.walking import walk
from game.race.course.level_faults import inspect_maze
from game.race.course.rivals import never_out
from game.race.rules.clock import to_seconds
from game.storage.files.zips import zip_holding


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


@click.command("check")
@paths_argument("paths", metavar="PATH...", required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each level.")
@level_options
def command(paths: tuple[str, ...], as_json: bool, reading: ReadOptions) -> int:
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
            report = _check(file, reading)
            checked, failed = checked + 1, failed + (not report.ok)
            if as_json:
                show_json(asdict(report))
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


def _check(file: str, reading: ReadOptions) -> Report:
    try:
        level = read_level(file, reading)
    except LevelError as error:
        candidates = [each.as_flags() for each in error.candidates] if isinstance(error, AmbiguousError) else []
        return Report(file, error=str(error), line=error.line, column=error.column, candidates=candidates)
    maze, walker = level.maze, level.rivals[0]
    report = Report(file, readable=True, rows=maze.rows, cols=maze.cols, walker=walker, notes=list(level.notes))
    engine = engine_for(seconds_to_make_course(maze, [walker]))
    report.verdict = walk(maze, walker, engine=engine).verdict
    best, fault, _ = inspect_maze(maze, engine)
    report.ok, report.par = not fault, best and round(to_seconds(best.ticks), 3)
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
    return "\n      ".join([summary, *report.notes])
