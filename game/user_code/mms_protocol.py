"""The text protocol of the micromouse simulator mms: a mouse that obeys one command a line."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Final, NoReturn

from game.language import tr
from game.maze.grid import COMPASS, DELTAS, NORTH, opposite, shape_of
from game.maze.tiles import EXIT, SOLID
from game.maze.walkers.moves import CAME_BACK, ESCAPED, GAVE_UP, TURN_AND_STEP
from game.maze.walkers.prints_and_marks import Listener, Mark, MarkKind
from game.maze.walkers.state import first_heading
from game.maze.walkers.user_walker import Attempt, Log, WalkerError, WalkerTimeoutError

MOST_IN_PLACE: Final = 10_000
"""Turns and crashes in a row. Past it, a program is taken to be in an endless loop."""

_SIDES: Final = {"wallFront": 0, "wallRight": 1, "wallBack": 2, "wallLeft": 3}
_TURNS: Final = {"turnRight": 1, "turnRight90": 1, "turnLeft": -1, "turnLeft90": -1}
_CORNERS: Final = {"wallFrontRight": (0, 1), "wallFrontLeft": (0, 3), "wallBackRight": (2, 1), "wallBackLeft": (2, 3)}
_DIAGONALS: Final = ("turnRight45", "turnLeft45")
_KINDS: Final[dict[str, MarkKind]] = {"Color": "color", "Text": "text", "Wall": "wall"}
_LONGEST_TEXT: Final = 10
_RESET_PENALTY: Final = 15
_SCORE_BEFORE_THE_GOAL: Final = 2000
_LONGEST_QUOTE: Final = 200
_HOLDS_A_COMMAND: Final = re.compile(
    r"(wall|turn|move)(front|right|back|left|forward)|maze(width|height)|(was|ack)reset", re.I
)

Words = Sequence[str]
_NO_WORDS: Final[Words] = ()


class SpoiledCommandError(WalkerTimeoutError):
    """A program waits for the reply to a command that was misspelled, or that a stray `print` ran into."""


class Mouse:
    def __init__(self, name: str, attempt: Attempt, log: Log, listener: Listener) -> None:
        self.ending: int | None = None
        """Set when the walk is over."""
        self._name, self._log, self._listener = name, log, listener
        maze = self._maze = attempt.maze
        shape, self._cell = shape_of(maze.rows, maze.cols), maze.cell(maze.start)
        self._start, self._pitch = self._cell, maze.pitch
        self._width, self._height = maze.cols // self._pitch, maze.rows // self._pitch
        self._first_heading = NORTH if maze.pitch == 2 else first_heading(shape, self._cell)
        self._heading = self._last_step = self._first_heading
        self._edge: int | None = None
        """After an odd number of half steps, the side of its cell on which it stands."""
        self._budget, self._in_place = attempt.steps_allowed, 0
        self._future: Iterator[tuple[bytes, int | None]] = chain(attempt.past_steps(), repeat((maze.cells, None)))
        """For each step, the map; and while the mouse is retracing an earlier walk, the heading that it must take."""
        self._cells, self._led = next(self._future)
        self._way_here: dict[int, int] = {self._cell: 0}
        """The heading by which it first came to each cell."""
        self._total, self._this_run = _new_stats(), _new_stats()
        self._commands, self._unanswered = self._table(), ""

    def obey(self, line: str) -> str | None:
        """The reply, if the command has one. A line that is no command is ignored."""
        steps, command, words = len(self._log), self._commands.get(line), _NO_WORDS
        if not command:  # Most commands are one word, and need no splitting.
            name, *words = line.split(maxsplit=3) or [""]
            command = self._commands.get(name)
        if not command:
            self._ignore(steps, line)
        elif reply := command(words):
            self._unanswered = ""
            self._listener.answered(steps, line, reply)
            return reply
        return None

    def spoiled_command(self) -> SpoiledCommandError | None:
        """Why a program has stalled, if since its last reply it has sent a line that looks meant as a command."""
        if not self._unanswered:
            return None
        return SpoiledCommandError(
            tr(
                "The walker {name} ran out of time after the line {line} was ignored, because it is no command. "
                "Put each command on a line of its own, and print anything else to standard error.",
                name=self._name,
                line=repr(self._unanswered[-_LONGEST_QUOTE:]),
            )
        )

    def _ignore(self, steps: int, line: str) -> None:
        if _HOLDS_A_COMMAND.search(line[-_LONGEST_QUOTE:]):
            self._unanswered = line
        if line:
            self._listener.ignored(steps, line)

    def _table(self) -> dict[str, Callable[[Words], str | None]]:
        return {
            "mazeWidth": lambda _: str(self._width),
            "mazeHeight": lambda _: str(self._height),
            **{name: partial(self._sense, turns) for name, turns in _SIDES.items()},
            **{name: partial(self._sense_corner, *turns) for name, turns in _CORNERS.items()},
            **{name: partial(self._turn, turns) for name, turns in _TURNS.items()},
            **{name: partial(self._refuse_diagonal, name) for name in _DIAGONALS},
            "moveForward": lambda words: self._forward(2 * _count(words)),
            "moveForwardHalf": lambda words: self._forward(_count(words)),
            "wasReset": lambda _: "false",
            "ackReset": self._reset,
            "getStat": self._stat,
            **{f"set{name}": partial(self._mark, kind, True) for name, kind in _KINDS.items()},
            **{f"clear{name}": partial(self._mark, kind, False) for name, kind in _KINDS.items()},
            "clearAllColor": partial(self._clear, "color"),
            "clearAllText": partial(self._clear, "text"),
        }

    def _sense(self, turns: int, words: Words) -> str:
        if not words and self._edge is None:  # The usual question, from the middle of a cell.
            return "false" if self._is_open(self._cell, (self._heading + turns) & 3) else "true"
        halves = max(_count(words), 1)
        return "false" if self._room((self._heading + turns) & 3, halves) == halves else "true"

    def _sense_corner(self, first: int, second: int, _words: Words) -> str:
        """Look diagonally. From a cell's middle that meets a post; from an edge, a side wall of the next cell."""
        if self._edge is None:
            return "true"
        along, aside = (self._heading + first) & 3, (self._heading + second) & 3
        if (along ^ self._edge) & 1:
            along, aside = aside, along
        cell = self._cell + self._maze.offsets[along] * self._pitch * (along == self._edge)
        return "false" if self._is_open(cell, aside) else "true"

    def _is_open(self, cell: int, heading: int) -> bool:
        offset = self._maze.offsets[heading]
        return not (SOLID[self._cells[cell + offset]] or SOLID[self._cells[cell + offset * self._pitch]])

    def _lead(self, heading: int) -> int:
        """The half steps that it stands ahead of the middle of its cell, going that way: 1, 0 or -1."""
        return 0 if self._edge is None else 1 if heading == self._edge else -1

    def _room(self, heading: int, wanted: int) -> int:
        """How many of the `wanted` half steps it can take that way."""
        if self._edge is not None and (heading ^ self._edge) & 1:
            return 0  # It faces a post.
        cell, halves = self._cell, -self._lead(heading)
        while halves < wanted and self._is_open(cell, heading):
            cell, halves = cell + self._maze.offsets[heading] * self._pitch, halves + 2
        return min(halves, wanted)

    def _turn(self, turns: int, _words: Words) -> str:
        self._stay()
        self._heading = (self._heading + turns) & 3
        self._add("turns", 1)
        return "ack"

    def _refuse_diagonal(self, command: str, _words: Words) -> NoReturn:
        raise WalkerError(
            tr(
                "The walker {name} used {command}, but diagonal running is not supported.",
                name=self._name,
                command=command,
            )
        )

    def _forward(self, wanted: int) -> str:
        """Drive that many half steps, or as in mms up to the wall, which is then a crash."""
        self._stay()
        if (halves := self._room(self._heading, wanted)) < 1:
            return "crash"
        if self._cell == self._start and self._edge is None:
            self._this_run = _new_stats()
        self._add("distance", halves / 2)
        self._add("effective-distance", halves / 2 if halves <= 4 else halves / 4 + 1)
        cells, on_edge = divmod(halves + self._lead(self._heading), 2)
        self._edge = None
        for tiles in range(cells * self._pitch):
            if not self._step(self._heading):  # The run is over, or in a race a block has just been set.
                if tiles % self._pitch and self.ending is None and not self._step(opposite(self._heading)):
                    self.ending = CAME_BACK
                return "crash"
        self._edge = self._heading if on_edge else None
        return "ack" if halves == wanted else "crash"

    def _reset(self, _words: Words) -> str:
        """mms would lift the mouse back to the start. A route cannot jump, so here it walks back."""
        self._stay()
        while self._cell != self._start and self.ending is None:
            if not self._step(opposite(self._way_here[self._cell])):
                self.ending = CAME_BACK if self.ending is None else self.ending
        self._heading, self._edge = self._first_heading, None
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
        """The walk ends on reaching an exit, so mms's figures for the best run never exist."""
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
