"""Send a walker through a maze."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from game.errors import InputError
from game.maze import rules
from game.maze.grid import EAST, Maze
from game.maze.kernel import buffer
from game.maze.moves import CAME_BACK, ESCAPED, GAVE_UP, LEFT_HAND, MOVES, RIGHT_HAND, SEEK, budget, inward
from game.maze.search import shortest_path
from game.maze.senses import OwnWalker
from game.maze.trace import Decision, Trace, route_of

__all__ = ["WALKERS", "Decision", "Walk", "Walker", "trace", "walk", "walker_name"]

WALKERS: Final = ("right-hand", "left-hand", "pledge", "tremaux", "random", "shortest")

Walker = str | OwnWalker


@dataclass(frozen=True)
class Walk:
    verdict: str
    """`escaped`, `dead`, `trapped` or `gave-up`."""
    route: bytes
    """One heading a step."""
    turn_sum: int

    @property
    def steps(self) -> int:
        return len(self.route)


def walker_name(walker: Walker) -> str:
    return walker if isinstance(walker, str) else walker.name


def walk(maze: Maze, walker: Walker = "right-hand", seed: int = 0) -> Walk:
    log, ending = _run(maze, walker, seed)
    verdict = {ESCAPED: "escaped", GAVE_UP: "gave-up"}.get(ending) or ("trapped" if shortest_path(maze) else "dead")
    return Walk(verdict, route_of(log), _first_sum(log) + sum(MOVES[entry >> 2].turn for entry in log))


def trace(maze: Maze, walker: Walker = "right-hand", seed: int = 0) -> Sequence[Decision]:
    log, _ = _run(maze, walker, seed)
    return Trace(maze.start, log, _first_sum(log))


def _first_sum(log: bytes) -> int:
    return (log.lstrip(bytes([SEEK << 2 | EAST])) or b"\0")[0] & 3


def _run(maze: Maze, walker: Walker, seed: int) -> tuple[bytes, int]:
    start = maze.cell(maze.start)
    place = maze.cells, maze.rows, maze.stride, start
    log = buffer(budget(maze.rows, maze.stride) + 1)
    match walker:
        case "right-hand" | "left-hand":
            count = rules.follow_wall(*place, RIGHT_HAND if walker == "right-hand" else LEFT_HAND, log)
        case "pledge":
            count = rules.pledge(*place, log)
        case "tremaux":
            count = rules.tremaux(*place, buffer(len(maze.cells)), log)
        case "random":
            count = rules.wander(*place, seed, log)
        case "shortest":
            route = shortest_path(maze) or b""
            before = [max(inward(start, maze.rows, maze.stride), EAST), *route]
            entries = bytes((new - old & 3) << 2 | old for old, new in zip(before, route, strict=False))
            return entries, ESCAPED if route else CAME_BACK
        case _:
            raise InputError(f"There is no walker called {walker!r}. Choose from {', '.join(WALKERS)}.")
    return bytes(log[:count]), log[count]
