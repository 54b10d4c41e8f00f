"""Send a walker through a maze."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np

from game.errors import InputError
from game.maze.chance import check_seed, walker_key
from game.maze.grid import Maze
from game.maze.kernel import Engine, buffer, interpreted, shape_of
from game.maze.moves import CAME_BACK, ESCAPED, TURN_AND_STEP
from game.maze.rules import RULES, WalkerState, budget, first_heading, run_rule
from game.maze.search import shortest_path
from game.maze.senses import Leg, OwnWalker, run_own
from game.maze.trace import Decision, Trace, route_of, turn_sum_of

__all__ = [
    "VERDICTS",
    "WALKERS",
    "AnyWalker",
    "Decision",
    "Walk",
    "Walker",
    "as_walker",
    "check_walker",
    "route_after",
    "trace",
    "traced_walk",
    "walk",
    "walker_name",
]

WALKERS: Final = (*RULES, "shortest")

VERDICTS: Final = ("escaped", "dead", "gave-up", "trapped")
"""The first three are numbered like the endings of a log."""

Walker = str | OwnWalker
AnyWalker = Walker | Callable[..., Any]
"""A built-in walker's name, or your own function or class."""


@dataclass(frozen=True)
class Walk:
    verdict: str
    """One of `VERDICTS`."""
    route: bytes
    """One heading a step."""
    turn_sum: int

    @property
    def steps(self) -> int:
        return len(self.route)


def as_walker(walker: AnyWalker) -> Walker:
    return OwnWalker(getattr(walker, "__name__", "custom"), walker) if callable(walker) else walker


def walker_name(walker: Walker) -> str:
    return walker if isinstance(walker, str) else walker.name


def check_walker(walker: Walker) -> None:
    if not isinstance(walker, OwnWalker) and walker not in WALKERS:
        raise InputError(f"There is no walker called {walker!r}. Choose from {', '.join(WALKERS)}.")


def walk(maze: Maze, walker: Walker = "right-hand", seed: int = 0, engine: Engine = interpreted) -> Walk:
    """Walk to a verdict. `seed` matters only to a walker that draws random numbers."""
    return _judge(maze, walker, engine, *_run(maze, walker, seed, engine))


def trace(maze: Maze, walker: Walker = "right-hand", seed: int = 0, engine: Engine = interpreted) -> Sequence[Decision]:
    """The decisions of the same walk."""
    return traced_walk(maze, walker, seed, engine)[1]


def traced_walk(
    maze: Maze, walker: Walker = "right-hand", seed: int = 0, engine: Engine = interpreted
) -> tuple[Walk, Sequence[Decision]]:
    """Both from one run, so that they agree even for a user's walker that never repeats itself."""
    heading, log, ending = _run(maze, walker, seed, engine)
    return _judge(maze, walker, engine, heading, log, ending), Trace(maze.start, heading, log)


def route_after(past: Sequence[Leg], maze: Maze, walker: OwnWalker, seed: int) -> bytes:
    """The whole route of a user's walker that has walked `past`, and now finds the map to be `maze`."""
    shape, first = shape_of(maze.rows, maze.cols), past[0].maze if past else maze
    log = buffer(budget(shape) + 1)
    with walker.running():
        count = run_own(walker, maze, shape, walker_key(seed, first.cells, shape.size), log, past)
    return route_of(bytes(log[:count]))


def _judge(maze: Maze, walker: Walker, engine: Engine, heading: int, log: bytes, ending: int) -> Walk:
    # Those two come back only when there is no path, so they need no search.
    trapped = ending == CAME_BACK and walker not in ("tremaux", "shortest") and shortest_path(maze, engine)
    return Walk("trapped" if trapped else VERDICTS[ending], route_of(log), turn_sum_of(log, heading))


def _run(maze: Maze, walker: Walker, seed: int, engine: Engine) -> tuple[int, bytes, int]:
    """The first heading, the log's entries and its ending."""
    check_walker(walker)
    check_seed(seed)
    shape, start = shape_of(maze.rows, maze.cols), maze.cell(maze.start)
    heading = first_heading(shape, start)
    if walker == "shortest":
        route = shortest_path(maze, engine) or b""
        headings = np.frombuffer(bytes([heading]) + route, np.uint8)
        entries = (TURN_AND_STEP + (np.diff(headings) & 3)) << 2 | headings[:-1]
        return heading, entries.tobytes(), ESCAPED if route else CAME_BACK
    log = buffer(budget(shape) + 1)
    if isinstance(walker, OwnWalker):
        with walker.running():
            count = run_own(walker, maze, shape, walker_key(int(seed), maze.cells, shape.size), log)
    else:
        rule, chalk = RULES.index(walker), buffer(shape.size)
        count = engine(run_rule)(WalkerState(), rule, maze.cells, shape, start, int(seed), chalk, log)
    return log[0] & 3 if count else heading, bytes(log[:count]), log[count]
