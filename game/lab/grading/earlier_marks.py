"""A tournament's CSV from an earlier run: whether writing it again would lose a row, or a mark that was changed."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.lab.grading.submissions import Submission
from game.lab.simulate.csv_rows import as_csv_text
from game.language import tr
from game.storage.files.atomic_write import holds_data
from game.storage.files.overwrite_rule import is_ranking

Rows = dict[str, dict[str, str]]
"""Each walker's cells, by column. The rank is left out, since it moves with other walkers' scores."""


def ranks_only(submissions: Sequence[Submission], path: Path) -> bool:
    """Whether the file is a ranking with one row for each of some of these submissions, and nothing else."""
    with suppress(ValueError, csv.Error):
        return is_ranking(path) and _rows_in(path.read_bytes()).keys() <= {
            as_csv_text(each.name) for each in submissions
        }
    return False


def rows_to_keep(path: Path, submissions: Sequence[Submission]) -> Rows:
    """The rows of the submissions that have not changed since the file was saved, and so should come out the same."""
    if not holds_data(path):
        return {}
    saved = path.stat().st_mtime_ns
    changed = {as_csv_text(each.name) for each in submissions if _last_change(each) > saved}
    return {name: row for name, row in _rows_in(path.read_bytes()).items() if name not in changed}


def marks_lost(kept: Rows, table: bytes) -> str:
    """Why `table` must not replace the file, or nothing."""
    new_rows = _rows_in(table) if kept else {}
    if differing := [name for name, row in kept.items() if row != new_rows.get(name)]:
        words = tr("is left as it was: its row for {name} was edited, or is from other mazes. --force replaces it.")
        return words.format(name=differing[0])
    return ""


def _rows_in(table: bytes) -> Rows:
    """Raises `ValueError` for a row with other cells than the header names, or a second row for one walker."""
    header, *lines = filter(None, csv.reader(io.StringIO(table.decode("utf-8-sig"), newline="")))
    rows = {line[0]: dict(zip(header, line, strict=True)) | {"rank": ""} for line in lines}
    if len(rows) < len(lines):
        raise ValueError("a walker has two rows")
    return rows


def _last_change(submission: Submission) -> int:
    """When it was last edited: its own files, or any file that `FILE.py:Name` or `run:COMMAND` names."""
    with suppress(OSError):
        words = submission.name.replace(":", " ").split()
        paths = submission.hand_in.originals if submission.hand_in else tuple(map(Path, (submission.name, *words)))
        below = (file for path in paths if submission.hand_in for file in path.glob("**/*"))
        files = [file for file in (*paths, *below) if file.is_file()]
        return max((file.stat().st_mtime_ns for file in files if "__pycache__" not in file.parts), default=0)
    return 0
