"""Send a walker through a maze."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np

from game.errors import InputError
from game.kernels.kernel import Engine, buffer, interpreted
from game.kernels.random_numbers import check_seed
from game.language import tr
from game.maze.breadth_first import shortest_path
from game.maze.grid import HEADING_NAMES, Maze, shape_of
from game.maze.tiles import SOLID
from game.maze.walkers.kinds import WALKER_NUMBERS, WALKERS, run_walk
from game.maze.walkers.moves import CAME_BACK, ESCAPED, TURN_AND_STEP
from game.maze.walkers.prints_and_marks import Listener
from game.maze.walkers.state import WalkerState, budget, first_heading
from game.maze.walkers.trace import Decision, Trace, route_of, turn_sum_of
from game.maze.walkers.user_walker import Attempt, Leg, OwnWalker, WalkerError, WalkerTimeoutError

VERDICTS: Final = ("escaped", "dead", "gave-up", "trapped")
"""The first three are numbered like the endings of a log."""

Walker = str | OwnWalker
AnyWalker = Walker | Callable[..., Any]
"""A built-in walker's name, or your own function or class."""


@dataclass(frozen=True)
class Walk:
    verdict: str
    """One of `VERDICTS`, or `crashed` or `timed-out` if there is a `fault`."""
    route: bytes
    """One heading a step."""
    turn_sum: int
    fault: WalkerError | None = None
    """The error that ended a user's walker's walk, if any."""

    @property
    def steps(self) -> int:
        return len(self.route)


def walker_name(walker: Walker) -> str:
    return walker if isinstance(walker, str) else walker.name


def check_walker(walker: Walker) -> None:
    if not isinstance(walker, OwnWalker) and walker not in tuple(WALKERS):
        raise InputError(
            tr(
                "There is no walker called {walker}. Choose from {names}.",
                walker=repr(walker),
                names=", ".join(WALKERS),
            )
        )


def walk(maze: Maze, walker: Walker = "right-hand", seed: int = 0, engine: Engine = interpreted) -> Walk:
    """Walk to a verdict, or raise `InputError`. `seed` matters only to a walker that draws random numbers."""
    return _sound(maze, walk_to_fault(maze, walker, seed, engine))


def walk_to_fault(
    maze: Maze,
    walker: Walker,
    seed: int,
    engine: Engine,
    listener: Listener | None = None,
    seconds: float = math.inf,
    most_steps: int | None = None,
) -> Walk:
    """Like `walk`, but a user's walker's error is returned as `Walk.fault` instead of being raised."""
    return _judge(
        maze, walker, engine, _run(walker, Attempt(maze, int(seed), (), listener, seconds, most_steps), engine)
    )


def trace(maze: Maze, walker: Walker = "right-hand", seed: int = 0, engine: Engine = interpreted) -> Sequence[Decision]:
    """The decisions of the walk that `walk` would make."""
    return traced_walk(maze, walker, seed, engine)[1]


def traced_walk(
    maze: Maze,
    walker: Walker = "right-hand",
    seed: int = 0,
    engine: Engine = interpreted,
    listener: Listener | None = None,
) -> tuple[Walk, Sequence[Decision]]:
    """A walk and its decisions, from a single run, so that they agree even for an unrepeatable user's walker."""
    run = _run(walker, Attempt(maze, int(seed), (), listener), engine)
    return _judge(maze, walker, engine, run), Trace(maze.start, run.heading, run.log)


def route_after(past: Sequence[Leg], maze: Maze, walker: OwnWalker, seed: int) -> bytes:
    """The whole route of a user's walker that has walked `past`, and now finds the map to be `maze`."""
    run = _run(walker, Attempt(maze, seed, past), interpreted)
    return _sound(maze, run.walk("")).route


def describe_fault(maze: Maze, walked: Walk) -> str:
    row, col = maze.position(int(maze.cells_along(walked.route)[-1]))
    facing = HEADING_NAMES[walked.turn_sum & 3]
    return tr(
        "The walk ended at {row},{col}, facing {facing} after {steps} steps. {fault}",
        row=row,
        col=col,
        facing=facing,
        steps=walked.steps,
        fault=walked.fault,
    )


class _Run(NamedTuple):
    heading: int
    """The heading at the start."""
    log: bytes
    ending: int = CAME_BACK
    fault: WalkerError | None = None

    def walk(self, verdict: str) -> Walk:
        return Walk(verdict, route_of(self.log), turn_sum_of(self.log, self.heading), self.fault)


def _sound(maze: Maze, walked: Walk) -> Walk:
    if walked.fault:
        raise InputError(describe_fault(maze, walked)) from walked.fault.__cause__
    return walked


def _judge(maze: Maze, walker: Walker, engine: Engine, run: _Run) -> Walk:
    if run.fault:
        return run.walk("timed-out" if isinstance(run.fault, WalkerTimeoutError) else "crashed")
    # If such a walker came back, the maze is dead, and no search is needed.
    always_finds = isinstance(walker, str) and WALKERS[walker].always_finds
    trapped = run.ending == CAME_BACK and not always_finds and shortest_path(maze, engine)
    return run.walk("trapped" if trapped else VERDICTS[run.ending])


def _run(walker: Walker, attempt: Attempt, engine: Engine) -> _Run:
    check_walker(walker)
    check_seed(attempt.seed)
    maze = attempt.maze
    shape, start = shape_of(maze.rows, maze.cols), maze.cell(maze.start)
    heading = first_heading(shape, start)
    if isinstance(walker, OwnWalker):
        return _run_own(walker, attempt, heading)
    if WALKERS[walker].goes_by_route:
        route = shortest_path(maze, engine) or b""
        headings = np.frombuffer(bytes([heading]) + route, np.uint8)
        entries = (TURN_AND_STEP + (np.diff(headings) & 3)) << 2 | headings[:-1]
        return _Run(heading, entries.tobytes(), ESCAPED if route else CAME_BACK)
    kind, memory, log = WALKER_NUMBERS[walker], buffer(shape.size), buffer(budget(shape) + 1)
    count = engine(run_walk)(WalkerState(), kind, maze.cells, shape, start, attempt.seed, memory, log)
    return _Run(log[0] & 3 if count else heading, bytes(log[:count]), log[count])


def _run_own(walker: OwnWalker, attempt: Attempt, heading: int) -> _Run:
    maze, log, ending, fault = attempt.maze, bytearray(), CAME_BACK, None
    start = maze.cell(maze.start)
    # A walker that is walled in at the start is never run, so that users need not handle having no move.
    if attempt.past or not all(SOLID[maze.cells[start + offset]] for offset in maze.offsets):
        try:
            ending = walker.run(attempt, log)
        except WalkerError as error:
            fault = error
    return _Run(log[0] & 3 if log else heading, bytes(log), ending, fault)
