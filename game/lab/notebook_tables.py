"""Results as the tables that a notebook shows."""

from collections.abc import Iterable, Mapping, Sequence

from game.errors import printable


def html_table(rows: Sequence[Mapping[str, object]]) -> str:
    """A column is left out if it is empty in every row."""
    headings = [heading for heading in (rows[0] if rows else ()) if any(row[heading] is not None for row in rows)]
    body = "".join(_row("td", (row[heading] for heading in headings)) for row in rows)
    return f"<table><thead>{_row('th', headings)}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Iterable[object]) -> str:
    from html import escape  # Imported here, since its table of entities would slow every command's start.

    texts = ("" if cell is None else f"{cell:.5g}" if isinstance(cell, float) else str(cell) for cell in cells)
    return "<tr>" + "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts) + "</tr>"
