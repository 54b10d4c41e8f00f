"""The text protocol of the micromouse simulator mms: a mouse that obeys one command a line."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, repeat
from typing import Final

from game.language import tr
from game.maze.attempts import Attempt, Log, WalkerError
from game.maze.grid import COMPASS, DELTAS, NORTH, opposite
from game.maze.journal import Listener, Mark, MarkKind
from game.maze.kernel import shape_of
from game.maze.moves import CAME_BACK, ESCAPED, GAVE_UP, TURN_AND_STEP
from game.maze.rules import budget, first_heading
from game.maze.tiles import EXIT, SOLID

MOST_IN_PLACE: Final = 10_000
"""Turns and crashes in a row. Past it, a program is taken to be in an endless loop."""

_SIDES: Final = {"wallFront": 0, "wallRight": 1, "wallBack": 2, "wallLeft": 3}
_TURNS: Final = {"turnRight": 1, "turnRight90": 1, "turnLeft": -1, "turnLeft90": -1}
_CORNERS: Final = ("wallFrontRight", "wallFrontLeft", "wallBackRight", "wallBackLeft")
_DIAGONALS: Final = ("moveForwardHalf", "turnRight45", "turnLeft45")
_KINDS: Final[dict[str, MarkKind]] = {"Color": "color", "Text": "text", "Wall": "wall"}
_LONGEST_TEXT: Final = 10
_RESET_PENALTY: Final = 15
_SCORE_BEFORE_THE_GOAL: Final = 2000

Words = list[str]


class Mouse:
    def __init__(self, name: str, attempt: Attempt, log: Log, listener: Listener) -> None:
        self.ending: int | None = None
        """Set when the walk is over."""
        self._name, self._log, self._listener = name, log, listener
        maze = self._maze = attempt.maze
        shape, self._cell = shape_of(maze.rows, maze.cols), maze.cell(maze.start)
        self._pitch = maze.pitch
        self._width, self._height = maze.cols // self._pitch, maze.rows // self._pitch
        self._first_heading = NORTH if maze.pitch == 2 else first_heading(shape, self._cell)
        self._heading = self._last_step = self._first_heading
        self._budget, self._in_place = budget(shape), 0
        self._future: Iterator[tuple[bytes, int | None]] = chain(attempt.past_steps(), repeat((maze.cells, None)))
        """For each step, the map, and the heading if it is led."""
        self._cells, self._led = next(self._future)
        self._way_here: dict[int, int] = {self._cell: 0}
        """The heading by which it first came to each cell."""
        self._total, self._this_run = _new_stats(), _new_stats()
        self._commands = self._table()

    def obey(self, line: str) -> str | None:
        """The reply, if the command has one. A line that is no command is ignored."""
        name, *words = line.split(maxsplit=3) or [""]
        if name in _DIAGONALS:
            raise WalkerError(
                tr(
                    "The walker {name} used {command}, but diagonal running is not supported.",
                    name=self._name,
                    command=name,
                )
            )
        return self._commands[name](words) if name in self._commands else None

    def _table(self) -> dict[str, Callable[[Words], str | None]]:
        return {
            "mazeWidth": lambda _: str(self._width),
            "mazeHeight": lambda _: str(self._height),
            **{name: partial(self._sense, turns) for name, turns in _SIDES.items()},
            **{name: lambda _: "true" for name in _CORNERS},  # From the middle of a cell, it faces a post.
            **{name: partial(self._turn, turns) for name, turns in _TURNS.items()},
            "moveForward": self._forward,
            "wasReset": lambda _: "false",
            "ackReset": self._reset,
            "getStat": self._stat,
            **{f"set{name}": partial(self._mark, kind, True) for name, kind in _KINDS.items()},
            **{f"clear{name}": partial(self._mark, kind, False) for name, kind in _KINDS.items()},
            "clearAllColor": partial(self._clear, "color"),
            "clearAllText": partial(self._clear, "text"),
        }

    def _sense(self, turns: int, words: Words) -> str:
        cells = max((_count(words) + 1) // 2, 1)  # Walls stand at every other half step.
        return "false" if self._is_clear((self._heading + turns) & 3, cells) else "true"

    def _is_clear(self, heading: int, cells: int) -> bool:
        offset = self._maze.offsets[heading]
        return not any(SOLID[self._cells[self._cell + offset * tiles]] for tiles in range(1, cells * self._pitch + 1))

    def _turn(self, turns: int, _words: Words) -> str:
        self._stay()
        self._heading = (self._heading + turns) & 3
        self._add("turns", 1)
        return "ack"

    def _forward(self, words: Words) -> str:
        cells = _count(words)
        if cells < 1 or not self._is_clear(self._heading, cells):
            self._stay()
            return "crash"
        if self._cell == self._maze.cell(self._maze.start):
            self._this_run = _new_stats()
        self._add("distance", cells)
        self._add("effective-distance", cells if cells <= 2 else cells / 2 + 1)
        for tiles in range(cells * self._pitch):
            if not self._step(self._heading):  # The run is over, or in a race a block has just been set.
                if tiles % self._pitch and self.ending is None and not self._step(opposite(self._heading)):
                    self.ending = CAME_BACK
                return "crash"
        return "ack"

    def _reset(self, _words: Words) -> str:
        """A route has no jumps, so it goes back by the way it came."""
        self._stay()
        while self._cell != self._maze.cell(self._maze.start) and self.ending is None:
            if not self._step(opposite(self._way_here[self._cell])):
                self.ending = CAME_BACK if self.ending is None else self.ending
        self._heading = self._first_heading
        self._total["effective-distance"] += _RESET_PENALTY
        return "ack"

    def _step(self, heading: int) -> bool:
        heading = heading if self._led is None else self._led
        cell = self._cell + self._maze.offsets[heading]
        if self.ending is not None or SOLID[self._cells[cell]]:
            return False
        self._log.append((TURN_AND_STEP + ((heading - self._last_step) & 3)) << 2 | self._last_step)
        self._cell, self._last_step, self._in_place = cell, heading, 0
        self._way_here.setdefault(cell, heading)
        if self._cells[cell] == EXIT:
            self.ending = ESCAPED
        elif len(self._log) >= self._budget:
            self.ending = GAVE_UP
        self._cells, self._led = next(self._future)
        return True

    def _stay(self) -> None:
        self._in_place += 1
        if self._in_place > MOST_IN_PLACE:
            raise WalkerError(
                tr(
                    "The walker {name} turned or crashed {most_in_place} times without a step.",
                    name=self._name,
                    most_in_place=f"{MOST_IN_PLACE:,}",
                )
            )

    def _add(self, stat: str, amount: float) -> None:
        self._total[stat] += amount
        self._this_run[stat] += amount

    def _stat(self, words: Words) -> str:
        """The run ends on an exit, so there is never a best run to tell of."""
        stats = {
            "score": _SCORE_BEFORE_THE_GOAL,
            **{f"total-{name}": value for name, value in self._total.items()},
            **{f"current-run-{name}": value for name, value in self._this_run.items()},
        }
        return f"{stats.get(words[0] if words else '', -1):.12g}"

    def _mark(self, kind: MarkKind, setting: bool, words: Words) -> None:
        x, y, value = _count(words, -1), _count(words[1:], -1), "".join(words[2:])
        if not (0 <= x < self._width and 0 <= y < self._height):
            return
        row, col, side = self._maze.rows - self._pitch * (y + 1), self._pitch * (x + 1) - 1, 0
        if kind == "wall":
            if value.upper() not in tuple(COMPASS):
                return
            side, value = COMPASS.index(value.upper()), "|"
            if side >= 2:  # Two cells share each wall, and either may clear it.
                row, col = row + self._pitch * DELTAS[side][0], col + self._pitch * DELTAS[side][1]
                side = opposite(side)
        self._listener.marked(len(self._log), Mark(kind, (row, col), value[:_LONGEST_TEXT] if setting else "", side))

    def _clear(self, kind: MarkKind, _words: Words) -> None:
        self._listener.marked(len(self._log), Mark(kind, None, ""))


def _new_stats() -> dict[str, float]:
    return {"distance": 0, "turns": 0, "effective-distance": 0}


def _count(words: Words, otherwise: int = 1) -> int:
    """As in mms, a word that is no number is 0."""
    try:
        return int(words[0]) if words else otherwise
    except ValueError:
        return min(otherwise, 0)
