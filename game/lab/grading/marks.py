"""A class's standings as JSON, as CSV and as text for the terminal."""

import csv
import io
import os
import shlex
import subprocess
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len

from game.errors import printable
from game.lab.grading.mistakes import MISTAKES
from game.lab.grading.tournament import Standing
from game.lab.simulate.csv_rows import as_csv_text
from game.language import tr


def as_command(words: Sequence[str]) -> str:
    """Quoted for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


@dataclass(frozen=True)
class Marks:
    standings: Sequence[Standing]
    seed: int
    by_rule: bool
    of_trails: bool

    def rows(self) -> list[dict[str, Any]]:
        names_students = self.by_rule or any(each.submission.is_exported for each in self.standings)
        return [self._row(standing, names_students) for standing in self.standings]

    def as_csv(self, *, for_a_spreadsheet: bool) -> bytes:
        text, rows = io.StringIO(), self.rows()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows(
            [as_csv_text(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows
        )
        # Excel reads a file in the machine's old code page, unless it begins with a byte order mark.
        return text.getvalue().encode("utf-8-sig" if for_a_spreadsheet and not text.getvalue().isascii() else "utf-8")

    def as_text(self, *, with_causes: bool) -> str:
        failed = [each for each in self.standings if each.first_failure and with_causes]
        return "\n\n".join([self._rule_table() if self.by_rule else self._speed_table(), *map(self._trouble, failed)])

    def _row(self, standing: Standing, names_students: bool) -> dict[str, Any]:
        submission = standing.submission
        figures = "rank", "score", "mazes", "escaped", "crashed", "timed_out", "forfeited"
        row = {"walker": submission.name} | {name: getattr(standing, name) for name in figures}
        row |= {"cause": self._cause(standing), "command": self._command(standing)}
        if names_students:
            row |= {"student": submission.student, "student_id": submission.student_id or None}
        if self.by_rule:
            row |= {name: getattr(standing, name) for name in ("matched", "live", "live_matched", "diagnosis")}
        return row

    def _cause(self, standing: Standing) -> str | None:
        return standing.cause and standing.submission.without_scratch_paths(standing.cause)

    def _command(self, standing: Standing) -> str | None:
        """There is none for a file that was unpacked, which is gone by then, or for a trail, which has no steps."""
        submission, exercise = standing.submission, standing.first_failure
        if not (exercise and submission.walker) or self.of_trails or submission.is_unpacked:
            return None
        return as_command(
            ["mazerace", "watch", *exercise.arguments, "--seed", str(self.seed), "--walker", submission.walker]
        )

    def _speed_table(self) -> str:
        lines = [("rank", "walker", "score", "escaped", "crashed", "timed out")]
        for each in self.standings:
            name = each.submission.student if each.submission.is_exported else each.submission.name
            escaped = f"{each.escaped}/{each.mazes}"
            lines.append((str(each.rank), name, f"{each.score:.4f}", escaped, str(each.crashed), str(each.timed_out)))
        return _table("{:>4}  {}  {:>6}  {:>11}  {:>7}  {:>9}", lines)

    def _rule_table(self) -> str:
        lines = [("rank", "student", "score", "matched", "diagnosis")]
        for each in self.standings:
            matched = f"{each.matched}/{each.mazes}"
            lines.append((str(each.rank), each.submission.student, f"{each.score:.4f}", matched, each.diagnosis or ""))
        return _table("{:>4}  {}  {:>6}  {:>11}  {}", lines)

    def _trouble(self, standing: Standing) -> str:
        lines = [f"{MISTAKES[key].title}. {MISTAKES[key].advice}" for key in standing.mistakes if self.by_rule][:1]
        if cause := self._cause(standing):
            lines.append(cause)
        lines = lines or [tr("It stopped, or wandered until its steps ran out, in a maze that has a way out.")]
        if standing.forfeited:
            lines.append(forfeit_note(standing))
        if shown_by := self._command(standing):
            lines.append(f"See it with: {shown_by}")
        return f"{standing.submission.name}\n" + textwrap.indent("\n".join(lines), "  ")


def forfeit_note(standing: Standing) -> str:
    return tr(
        "It ran out of time so often that it forfeited the last {forfeited} of its mazes.",
        forfeited=f"{standing.forfeited:,}",
    )


def _table(layout: str, lines: Sequence[Sequence[str]]) -> str:
    """The second column holds names, in which a Chinese character is as wide as two letters."""
    names = [printable(line[1]) for line in lines]
    width = max(map(cell_len, names))
    padded = (name + " " * (width - cell_len(name)) for name in names)
    return "\n".join(layout.format(line[0], name, *line[2:]).rstrip() for line, name in zip(lines, padded, strict=True))
