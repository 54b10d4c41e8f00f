"""What every reader shares: the user's overrides, the limits, and the error that points into a file."""

from dataclasses import dataclass
from typing import Final
from unicodedata import east_asian_width

from game.errors import InputError, printable
from game.maze.grid import MAX_SIDE, Position

MAX_BYTES: Final = 128 * 2**20
_EXCERPT_REACH: Final = 36


@dataclass(frozen=True)
class ReadOptions:
    """What the user knows better than the file."""

    wall: str | None = None
    start: Position | None = None
    exits: tuple[Position, ...] = ()
    encoding: str | None = None


class LevelError(InputError):
    """A level that cannot be read. `line` and `column` count from 1, and are None where no one place is at fault."""

    def __init__(
        self, cause: str, remedy: str, line: int | None = None, column: int | None = None, text: str = ""
    ) -> None:
        super().__init__(cause, remedy)
        self.file = ""
        self.cause = printable(cause)
        self.remedy = printable(remedy)
        self.line = line
        self.column = column
        self.excerpt, self.mark = _excerpt(text, (column or 1) - 1)
        """The part of the line around the fault, safe to show, and the index in it of the faulty character."""

    @property
    def place(self) -> str:
        return ":".join(str(part) for part in (printable(self.file), self.line, self.column) if part)

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.cause}"]
        if self.excerpt:
            indent = sum(2 if is_wide(char) else 1 for char in self.excerpt[: self.mark])
            lines += [f"    {self.excerpt}", f"    {' ' * indent}^"]
        return "\n".join([*lines, self.remedy])


def _excerpt(text: str, index: int) -> tuple[str, int]:
    first, end = max(index - _EXCERPT_REACH, 0), index + _EXCERPT_REACH
    before = ("..." if first else "") + printable(text[first:index])
    after = printable(text[index:end]) + ("..." if len(text) > end else "")
    return (before + after).replace("\t", " "), len(before)


def is_wide(char: str) -> bool:
    return east_asian_width(char) in "WF"


def check_size(rows: int, cols: int) -> None:
    """Refuse a maze past the limit. Readers call this before they spend memory on it."""
    if max(rows, cols) > MAX_SIDE:
        side = "rows" if rows > MAX_SIDE else "columns"
        raise LevelError(f"the maze has more than {MAX_SIDE} {side}", "Crop it, or split it into several levels.")
