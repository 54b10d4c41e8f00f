"""Users' walkers in Python: what they are told, and what they may answer."""

import reprlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Final, NamedTuple

from game.kernels.kernel import Buffer, buffer
from game.kernels.random_numbers import walker_key
from game.language import tr
from game.maze.grid import shape_of
from game.maze.tiles import EXIT, SOLID
from game.maze.walkers.moves import CAME_BACK, ESCAPED, GAVE_UP, MOVES, TURN_AND_STEP
from game.maze.walkers.state import first_heading
from game.maze.walkers.user_walker import Attempt, Log, OwnWalker, WalkerError
from game.maze.walkers.walking import AnyWalker, Walker
from game.user_code.time_limit import OutOfTime, TooSlowError, call_within, seconds_for_a_move

_OUR_FILES: Final = (__file__, call_within.__code__.co_filename)
_STOP: Final = "stop"
_RIGHT_TURNS: Final = {MOVES[TURN_AND_STEP + turns].name: turns for turns in range(4)}
_TURNS: Final = [MOVES[TURN_AND_STEP + turns].turn for turns in range(4)]
_ANSWERS: Final = (*_RIGHT_TURNS, _STOP)


class IntoWallError(WalkerError):
    """It chose a way that is not open."""


class Senses(NamedTuple):
    """All that a walker is told before each move."""

    open: dict[str, bool]
    """For `forward`, `right`, `back` and `left`: whether it can step that way."""
    visits: dict[str, int]
    """For the same four: how often it has stood on that tile, up to 255."""
    turn_sum: int
    steps: int
    at_start: bool
    random: Random
    """Seeded, so that a run can be repeated."""


_new_senses: Final[Callable[[tuple[Any, ...]], Senses]] = partial(tuple.__new__, Senses)
"""Twice as quick as `Senses(...)`."""


@dataclass(frozen=True)
class PythonWalker(OwnWalker):
    """A function from `Senses` to a move, or a class with such a method `move`, made anew for each maze.

    A move is `forward`, `right`, `back` or `left`, which turns that way and takes a step, or `stop`.
    """

    source: Callable[..., Any]

    def run(self, attempt: Attempt, log: Log) -> int:
        maze, shape = attempt.maze, shape_of(attempt.maze.rows, attempt.maze.cols)
        start, visits = maze.cell(maze.start), buffer(shape.size)
        random = Random(walker_key(attempt.seed, attempt.first_maze.cells, shape.size))
        cell, turn_sum, ask = start, first_heading(shape, start), self._begin()
        views = [maze.offsets[heading:] + maze.offsets[:heading] for heading in range(4)]
        led, free = attempt.past_steps(), (maze.cells, None)
        for steps in range(attempt.steps_allowed):
            cells, taken = next(led, free)
            visits[cell] += visits[cell] < 255
            view = views[turn_sum & 3]
            ways, counts = _look(cells, visits, cell, view)
            move = ask(_new_senses((ways, counts, turn_sum, steps, cell == start, random)))
            if move == _STOP and taken is None:
                return CAME_BACK
            turns = _RIGHT_TURNS[move] if taken is None else (taken - turn_sum) & 3
            if SOLID[cells[cell + view[turns]]]:
                raise IntoWallError(
                    tr(
                        "The walker {name} moved {move}, into a wall. Check senses.open[{way}] first.",
                        name=self.name,
                        move=move,
                        way=repr(move),
                    )
                )
            log.append((TURN_AND_STEP + turns) << 2 | (turn_sum & 3))
            cell += view[turns]
            turn_sum += _TURNS[turns]
            if cells[cell] == EXIT:
                return ESCAPED
        return GAVE_UP

    def _begin(self) -> Callable[[Senses], str]:
        """Its mind for one maze, which gives a move within the time limit or raises `WalkerError`."""
        seconds, source = seconds_for_a_move(), self.source
        choose = None if isinstance(source, type) else source

        def ask(senses: Senses) -> str:
            nonlocal choose
            try:
                choose = choose or call_within(seconds, lambda kind: kind().move, source)
                move = call_within(seconds, choose, senses)
            except OutOfTime as error:
                raise TooSlowError(self.name, seconds, last_line(error)) from None
            except (Exception, SystemExit) as error:
                raise WalkerError(
                    tr(
                        "The walker {name} raised {failure}",
                        name=self.name,
                        failure=describe_failure(error),
                    )
                ) from error
            if not isinstance(move, str) or move not in _ANSWERS:
                answer, moves = reprlib.repr(move), ", ".join(map(repr, _ANSWERS))
                raise WalkerError(
                    tr(
                        "The walker {name} answered {answer}. A move is one of {moves}.",
                        name=self.name,
                        answer=answer,
                        moves=moves,
                    )
                )
            return move

        return ask


def describe_failure(error: BaseException, file: str | None = None) -> str:
    return f"{type(error).__name__}: {error}{last_line(error, file)}"


def last_line(error: BaseException, file: str | None = None) -> str:
    """Where a user's code last was in `file`: by default, the first file that was called."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename not in _OUR_FILES]
    lines = [frame for frame in frames if frame.filename == (file or frames[0].filename)]
    return (
        tr(
            "\n  {filename}, line {lineno}: {line}",
            filename=lines[-1].filename,
            lineno=lines[-1].lineno,
            line=lines[-1].line,
        )
        if lines
        else ""
    )


def _look(cells: bytes, visits: Buffer, cell: int, view: tuple[int, ...]) -> tuple[dict[str, bool], dict[str, int]]:
    """Spelled out, as this runs at every step and a comprehension is slower."""
    forward, right, back, left = cell + view[0], cell + view[1], cell + view[2], cell + view[3]
    return (
        {
            "forward": not SOLID[cells[forward]],
            "right": not SOLID[cells[right]],
            "back": not SOLID[cells[back]],
            "left": not SOLID[cells[left]],
        },
        {"forward": visits[forward], "right": visits[right], "back": visits[back], "left": visits[left]},
    )


def as_walker(walker: AnyWalker) -> Walker:
    return PythonWalker(getattr(walker, "__name__", "custom"), walker) if callable(walker) else walker
