"""Users' own walkers: what they are told, and what they may answer."""

import reprlib
import traceback
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Final, NamedTuple

from game.errors import InputError
from game.maze.grid import HEADING_NAMES, Maze
from game.maze.kernel import Buffer, Shape, buffer
from game.maze.moves import CAME_BACK, ESCAPED, GAVE_UP, MOVES, TURN_AND_STEP
from game.maze.rules import budget, end_log, first_heading
from game.maze.tiles import EXIT, SOLID
from game.time_limit import LIMIT_VARIABLE, OutOfTime, call_within, seconds_for_a_move

_OUR_FILES: Final = (__file__, call_within.__code__.co_filename)
_STOP: Final = "stop"
_RIGHT_TURNS: Final = {MOVES[TURN_AND_STEP + turns].name: turns for turns in range(4)}
_TURNS: Final = [MOVES[TURN_AND_STEP + turns].turn for turns in range(4)]
_ANSWERS: Final = (*_RIGHT_TURNS, _STOP)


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
class OwnWalker:
    """A function from `Senses` to a move, or a class with such a method `move`, made anew for each maze.

    A move is `forward`, `right`, `back` or `left`, which turns that way and takes a step, or `stop`.
    """

    name: str
    source: Callable[..., Any]

    def running(self) -> AbstractContextManager[object]:
        """Entered whenever its code runs: for a whole walk, or for one move."""
        return nullcontext()

    def begin(self) -> Callable[[Senses], str]:
        """Its mind for one maze, which gives a move within the time limit or raises `WalkerError`."""
        seconds, source = seconds_for_a_move(), self.source
        choose = None if isinstance(source, type) else source

        def ask(senses: Senses) -> str:
            nonlocal choose
            try:
                choose = choose or call_within(seconds, lambda kind: kind().move, source)
                move = call_within(seconds, choose, senses)
            except OutOfTime as error:
                raise WalkerError(describe_delay(error, seconds)) from None
            except (Exception, SystemExit) as error:
                raise WalkerError(f"raised {describe_failure(error)}") from error
            if not isinstance(move, str) or move not in _ANSWERS:
                moves = ", ".join(map(repr, _ANSWERS))
                raise WalkerError(f"answered {reprlib.repr(move)}. A move is one of {moves}.")
            return move

        return ask


class Leg(NamedTuple):
    """A stretch of a walk during which the map did not change."""

    maze: Maze
    route: bytes


class WalkerError(InputError):
    """What a walker did wrong, in words that follow its name."""


def describe_failure(error: BaseException, file: str | None = None) -> str:
    """An exception in a user's code, with its last line in `file`: by default, the first file that was called."""
    return f"{type(error).__name__}: {error}{_last_line(error, file)}"


def describe_delay(error: OutOfTime, seconds: float, file: str | None = None) -> str:
    remedy = f"If it is slow and not stuck in a loop, set {LIMIT_VARIABLE} to allow more."
    return f"was stopped at the time limit of {seconds:g} s. {remedy}{_last_line(error, file)}"


def _last_line(error: BaseException, file: str | None) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename not in _OUR_FILES]
    lines = [frame for frame in frames if frame.filename == (file or frames[0].filename)]
    return f"\n  {lines[-1].filename}, line {lines[-1].lineno}: {lines[-1].line}" if lines else ""


def run_own(walker: OwnWalker, maze: Maze, shape: Shape, key: int, log: Buffer, past: Sequence[Leg] = ()) -> int:
    """Like a built-in rule, fill `log` and return the number of decisions.

    A walker's own state cannot be copied, so it is rebuilt: the walker is led through its `past` again.
    """
    cells, start, visits, random = maze.cells, maze.cell(maze.start), buffer(shape.size), Random(key)
    if not past and all(SOLID[cells[start + offset]] for offset in maze.offsets):
        return end_log(log, 0, CAME_BACK)  # No walker should have to allow for having no move at all.
    cell, turn_sum, ask = start, first_heading(shape, start), walker.begin()
    views = [maze.offsets[heading:] + maze.offsets[:heading] for heading in range(4)]

    def fault(what: str) -> InputError:
        row, col = maze.position(cell)
        facing = HEADING_NAMES[turn_sum & 3]
        return InputError(f"At {row},{col}, facing {facing} after {steps} steps, the walker {walker.name} {what}")

    led = ((leg.maze.cells, heading) for leg in past for heading in leg.route)
    free = cells, None
    for steps in range(budget(shape)):
        cells, taken = next(led, free)
        visits[cell] += visits[cell] < 255
        view = views[turn_sum & 3]
        ways, counts = _look(cells, visits, cell, view)
        senses = _new_senses((ways, counts, turn_sum, steps, cell == start, random))
        try:
            move = ask(senses)
        except WalkerError as error:
            raise fault(str(error)) from error.__cause__
        if move == _STOP and taken is None:
            return end_log(log, steps, CAME_BACK)
        turns = _RIGHT_TURNS[move] if taken is None else (taken - turn_sum) & 3
        if SOLID[cells[cell + view[turns]]]:
            raise fault(f"moved {move}, into a wall. Check senses.open[{move!r}] first.")
        log[steps] = (TURN_AND_STEP + turns) << 2 | (turn_sum & 3)
        cell += view[turns]
        turn_sum += _TURNS[turns]
        if cells[cell] == EXIT:
            return end_log(log, steps + 1, ESCAPED)
    return end_log(log, budget(shape), GAVE_UP)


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
