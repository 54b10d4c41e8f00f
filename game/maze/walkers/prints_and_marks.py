"""What a user's walker prints and marks on its way."""

from bisect import bisect_right
from collections import deque
from typing import Final, Literal, NamedTuple

from game.maze.grid import Position

MOST_LINES: Final = 100_000
MOST_MARKS: Final = 1_000_000
LONGEST_LINE: Final = 1000

MarkKind = Literal["color", "text", "wall"]


class Mark(NamedTuple):
    kind: MarkKind
    position: Position | None
    """The marked tile, or None for every tile."""
    value: str
    """A colour's letter, or the text to show. An empty value erases the mark."""
    side: int = 0
    """For a wall mark, the heading of the side of the tile that it is on."""


class Listener:
    """Receives a walker's lines and marks, each with the steps taken so far. This base class discards them."""

    def printed(self, steps: int, line: str) -> None: ...
    def marked(self, steps: int, mark: Mark) -> None: ...
    def answered(self, steps: int, command: str, reply: str) -> None: ...
    def ignored(self, steps: int, line: str) -> None: ...


class Journal(Listener):
    """Keeps the last lines and the first marks, to be looked up by step once the walk is over."""

    def __init__(self, echo: Listener | None = None) -> None:
        self._echo = echo or Listener()
        self._lines: deque[tuple[int, str]] = deque(maxlen=MOST_LINES)
        self._marks: list[tuple[int, Mark]] = []
        self._showing: dict[MarkKind, dict[tuple[Position, int], str]] = {}
        self._applied = 0

    @property
    def has_lines(self) -> bool:
        return bool(self._lines)

    def printed(self, steps: int, line: str) -> None:
        self._lines.append((steps, line[:LONGEST_LINE]))
        self._echo.printed(steps, line)

    def marked(self, steps: int, mark: Mark) -> None:
        if len(self._marks) < MOST_MARKS:
            self._marks.append((steps, mark))

    def lines_at(self, steps: int, most: int) -> list[tuple[int, str]]:
        """Up to `most` of the latest lines printed by step `steps`, each with its own step."""
        end = bisect_right(self._lines, steps, key=lambda line: line[0])
        return [self._lines[index] for index in range(max(end - most, 0), end)]

    def marks_at(self, steps: int) -> dict[MarkKind, dict[tuple[Position, int], str]]:
        """The marks showing at step `steps`, by kind and then by tile and side.

        Moving forward applies only new marks.
        """
        end = bisect_right(self._marks, steps, key=lambda mark: mark[0])
        if end < self._applied:
            self._showing, self._applied = {}, 0
        for _, (kind, position, value, side) in self._marks[self._applied : end]:
            showing = self._showing.setdefault(kind, {})
            if position is None:
                showing.clear()
            elif value:
                showing[position, side] = value
            else:
                showing.pop((position, side), None)
        self._applied = end
        return self._showing
