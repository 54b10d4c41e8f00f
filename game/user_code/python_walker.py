"""Users' walkers in Python: what they are told, and what they may answer."""

import reprlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Final, NamedTuple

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
_ANSWERS: Final = dict.fromkeys((*_RIGHT_TURNS, _STOP))
_MOST_VIEWS_KEPT: Final = 20_000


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


_new_tuple: Final = tuple.__new__
"""Makes a `Senses` twice as quickly as calling the class does."""


_Step = tuple[int, int, int, int]
"""Its entry in the log, its right turns, and the cell and the pose that it leads to. A pose is `4 * cell + heading`."""
_View = tuple[dict[str, bool], int, int, int, int, dict[str, _Step]]
"""From one pose: which ways are open, the cells ahead, to the right, behind and to the left, and the steps that have
been taken from there before."""


def _look(cells: bytes, offsets: tuple[int, ...], cell: int, heading: int) -> _View:
    ahead, aside = offsets[heading], offsets[(heading + 1) & 3]
    forward, right, back, left = cell + ahead, cell + aside, cell - ahead, cell - aside
    ways = {
        "forward": not SOLID[cells[forward]],
        "right": not SOLID[cells[right]],
        "back": not SOLID[cells[back]],
        "left": not SOLID[cells[left]],
    }
    return ways, forward, right, back, left, {}


@dataclass(frozen=True)
class PythonWalker(OwnWalker):
    """A function from `Senses` to a move, or a class with such a method `move`, made anew for each maze.

    A move is `forward`, `right`, `back` or `left`, which turns that way and takes a step, or `stop`.
    """

    source: Callable[..., Any]

    def run(self, attempt: Attempt, log: Log) -> int:
        seconds = seconds_for_a_move()
        try:
            return call_within(seconds, partial(self._walk, attempt), log, progress=log)
        except OutOfTime as error:
            raise TooSlowError(self.name, seconds, last_line(error)) from None

    def _walk(self, attempt: Attempt, log: Log) -> int:
        """The loop calls as little as it can, because a walker that never stops goes round it millions of times."""
        maze, shape = attempt.maze, shape_of(attempt.maze.rows, attempt.maze.cols)
        start, visits = maze.cell(maze.start), [0] * shape.size
        random = Random(walker_key(attempt.seed, attempt.first_maze.cells, shape.size))
        cell, turn_sum, choose = start, first_heading(shape, start), self._chooser()
        past, views, pose = attempt.past_steps(), dict[int, _View](), 4 * cell + turn_sum
        cells, taken, is_retracing = maze.cells, None, True
        for steps in range(attempt.steps_allowed):
            if is_retracing:
                cells, taken = next(past, (maze.cells, None))
                views, is_retracing = {}, taken is not None
            if visits[cell] < 255:
                visits[cell] += 1
            if pose not in views:
                if len(views) == _MOST_VIEWS_KEPT:
                    views.clear()
                views[pose] = _look(cells, maze.offsets, cell, pose & 3)
            ways, forward, right, back, left, known = views[pose]
            counts = {"forward": visits[forward], "right": visits[right], "back": visits[back], "left": visits[left]}
            try:
                move = choose(_new_tuple(Senses, (ways.copy(), counts, turn_sum, steps, cell == start, random)))
            except (Exception, SystemExit) as error:
                raise self._raised(error) from error
            if type(move) is str and move in known:
                entry, turn, cell, pose = known[move]
            else:
                if not isinstance(move, str) or move not in _ANSWERS:
                    raise self._no_move(move)
                if taken is None and move == _STOP:
                    return CAME_BACK
                turns = _RIGHT_TURNS[move] if taken is None else (taken - pose) & 3
                entry, turn = 4 * (TURN_AND_STEP + turns) + (pose & 3), _TURNS[turns]
                cell = (forward, right, back, left)[turns]
                if SOLID[cells[cell]]:
                    raise self._into_wall(move)
                if cells[cell] == EXIT:
                    log.append(entry)
                    return ESCAPED
                pose = 4 * cell + ((pose + turns) & 3)
                known[move] = entry, turn, cell, pose
            log.append(entry)
            turn_sum += turn
        return GAVE_UP

    def _chooser(self) -> Callable[[Senses], object]:
        """The function that gives the moves in one maze."""
        try:
            choose: Callable[[Senses], object] = self.source().move if isinstance(self.source, type) else self.source
        except (Exception, SystemExit) as error:
            raise self._raised(error) from error
        return choose

    def _raised(self, error: BaseException) -> WalkerError:
        return WalkerError(tr("The walker {name} raised {failure}", name=self.name, failure=describe_failure(error)))

    def _no_move(self, answer: object) -> WalkerError:
        words = tr("The walker {name} answered {answer}. A move is one of {moves}.")
        return WalkerError(
            words.format(name=self.name, answer=reprlib.repr(answer), moves=", ".join(map(repr, _ANSWERS)))
        )

    def _into_wall(self, move: str) -> WalkerError:
        words = tr("The walker {name} moved {move}, into a wall. Check senses.open[{way}] first.")
        return IntoWallError(words.format(name=self.name, move=move, way=repr(move)))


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


def as_walker(walker: AnyWalker) -> Walker:
    return PythonWalker(getattr(walker, "__name__", "custom"), walker) if callable(walker) else walker
