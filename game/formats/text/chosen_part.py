"""The lines and columns of a text that the user has said are the maze."""

from dataclasses import replace

from game.formats.rows_of_text import TextRow, all_rows
from game.formats.source import LevelError, Reading
from game.language import tr


def chosen_rows(text: str, start: int, reading: Reading) -> list[TextRow]:
    """Empty if the reader is to find the grid itself. `start` is the index at which the header ends."""
    options = reading.options
    has_blank_walls = " " in (options.wall or "")
    if not (options.lines or options.columns or options.characters or has_blank_walls):
        return []
    rows = all_rows(text, 0, len(text))
    if options.lines:
        rows = rows[options.lines[0] - 1 : options.lines[1]]
    else:
        rows = [row for row in rows if row.at >= start]
        filled = [index for index, row in enumerate(rows) if row.text] or [0]
        rows = rows[filled[0] : filled[-1] + 1]
    if options.columns:
        first, last = options.columns
        rows = [TextRow(row.after(first - 1).at, row.text[first - 1 : last]) for row in rows]
    elif has_blank_walls and len(widths := {len(row.text) for row in rows}) == 1:
        # Blanks that were typed out to fill a rectangle are its outer wall, and not a margin.
        reading.options = replace(options, columns=(1, widths.pop()))
    elif not (options.lines or options.characters):
        return []
    if not any(row.text.strip() for row in rows):
        raise LevelError(
            tr("there is nothing in those lines and columns"), tr("Count them from 1, as a text editor does.")
        )
    return rows
