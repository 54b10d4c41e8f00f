"""Users' own walkers: what they are told, and what they may answer."""

import reprlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Final, NamedTuple

from game.errors import InputError
from game.maze.grid import EXIT, HEADING_NAMES, WALL, Maze
from game.maze.kernel import Buffer, Shape, buffer
from game.maze.moves import CAME_BACK, ESCAPED, GAVE_UP, MOVES, TURN_AND_STEP
from game.maze.rules import budget, first_heading

STOP: Final = "stop"
_RIGHT_TURNS: Final = {MOVES[TURN_AND_STEP + turns].name: turns for turns in range(4)}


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


@dataclass(frozen=True)
class OwnWalker:
    """A function from `Senses` to a move, or a class with such a method `move`, made anew for each maze.

    A move is `forward`, `right`, `back` or `left`, which turns that way and takes a step, or `stop`.
    """

    name: str
    source: Callable[..., Any]


def describe_failure(error: BaseException, file: str | None = None) -> str:
    """An exception in a user's code, with its last line in `file`: by default, the first file that was called."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    lines = [frame for frame in frames if frame.filename == (file or frames[0].filename)]
    place = f"\n  {lines[-1].filename}, line {lines[-1].lineno}: {lines[-1].line}" if lines else ""
    return f"{type(error).__name__}: {error}{place}"


def run_own(walker: OwnWalker, maze: Maze, shape: Shape, key: int, log: Buffer) -> int:
    """Like a built-in rule, fill `log` and return the number of decisions."""
    cells, start, visits, random = maze.cells, maze.cell(maze.start), buffer(shape.size), Random(key)
    cell, turn_sum = start, first_heading(shape, start)
    views = [maze.offsets[heading:] + maze.offsets[:heading] for heading in range(4)]
    choose, ending = None, GAVE_UP

    def fault(what: str) -> InputError:
        row, col = maze.position(cell)
        facing = HEADING_NAMES[turn_sum & 3]
        return InputError(f"At {row},{col}, facing {facing} after {count} steps, the walker {walker.name} {what}")

    for count in range(budget(shape) + 1):
        if cells[cell] == EXIT:
            ending = ESCAPED
            break
        if count == budget(shape):
            break
        visits[cell] = min(visits[cell] + 1, 255)
        forward, right, back, left = view = views[turn_sum & 3]
        senses = Senses(
            {
                "forward": cells[cell + forward] != WALL,
                "right": cells[cell + right] != WALL,
                "back": cells[cell + back] != WALL,
                "left": cells[cell + left] != WALL,
            },
            {
                "forward": visits[cell + forward],
                "right": visits[cell + right],
                "back": visits[cell + back],
                "left": visits[cell + left],
            },
            turn_sum,
            count,
            cell == start,
            random,
        )
        if not any(senses.open.values()):
            ending = CAME_BACK  # Walled in: no walker should have to allow for having no move.
            break
        try:
            choose = choose or (walker.source().move if isinstance(walker.source, type) else walker.source)
            move = choose(senses)
        except (Exception, SystemExit) as error:
            raise fault(f"raised {describe_failure(error)}") from error
        if not isinstance(move, str) or (move != STOP and move not in _RIGHT_TURNS):
            raise fault(
                f"answered {reprlib.repr(move)}. A move is one of {', '.join(map(repr, [*_RIGHT_TURNS, STOP]))}."
            )
        if move == STOP:
            ending = CAME_BACK
            break
        turns = _RIGHT_TURNS[move]
        if cells[cell + view[turns]] == WALL:
            raise fault(f"moved {move}, into a wall. Check senses.open[{move!r}] first.")
        log[count] = TURN_AND_STEP + turns << 2 | turn_sum & 3
        cell += view[turns]
        turn_sum += MOVES[TURN_AND_STEP + turns].turn
    log[count] = ending
    return count
