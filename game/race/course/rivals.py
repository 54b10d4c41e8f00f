"""Who races the player, and the routes of those that are not kernels."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from game.kernels.kernel import Engine
from game.language import term, tr
from game.maze.breadth_first import distances, shortest_path
from game.maze.grid import Maze
from game.maze.level import Level
from game.maze.tiles import EXIT
from game.maze.walkers.kinds import WALKER_NUMBERS, WALKERS, WalkerKind
from game.maze.walkers.user_walker import Leg, OwnWalker
from game.maze.walkers.walking import Walker, route_after, walk, walker_name

STAND_IN: Final = "tremaux"
STAND_IN_NUMBER: Final = WALKER_NUMBERS[STAND_IN]
_LIKE_A_USERS: Final = "shortest"
"""A user's walker has no row in `WALKER_KINDS`, so it runs as this kind, which also follows a given route."""


class Recording(NamedTuple):
    """A user's walker as a replay holds it: its first route, and its route after each change of the map."""

    routes: Sequence[bytes]


class Rival(NamedTuple):
    name: str
    walker: Walker | Recording
    route: bytes
    """The route when no block is set."""
    escapes: bool

    @classmethod
    def of(cls, maze: Maze, walker: Walker, seed: int, engine: Engine) -> "Rival":
        walked = walk(maze, walker, seed, engine)
        route = _furthest_way(maze, engine) if walker == "shortest" and not walked.route else walked.route
        return cls(walker_name(walker), walker, route, walked.verdict == "escaped")

    @property
    def kind(self) -> WalkerKind:
        return WALKERS[self.walker if isinstance(self.walker, str) else _LIKE_A_USERS]

    def route_on(self, maze: Maze, past: Sequence[Leg], asked_before: int, seed: int, engine: Engine) -> bytes:
        """The rival's whole route from the start, given that it has walked `past` and the map is now `maze`."""
        walked = b"".join(leg.route for leg in past)
        if isinstance(self.walker, Recording):
            return self.walker.routes[min(asked_before, len(self.walker.routes) - 1)]
        if isinstance(self.walker, OwnWalker):
            return route_after(past, maze, self.walker, seed)
        here = maze.position(int(maze.cells_along(walked)[-1]))
        return walked + (shortest_path(Maze(maze.tiles, here), engine) or b"")


def _furthest_way(maze: Maze, engine: Engine) -> bytes:
    """The route to the furthest tile, for `shortest` in a dead maze, where standing still would give the maze away."""
    row, col = divmod(int(distances(maze, maze.start, engine).argmax()), maze.cols)
    return shortest_path(maze.with_tile(EXIT, [(row, col)]), engine) or b""


def field_rivals(
    level: Level, walker: Walker | None, *, dead: bool, seed: int, engine: Engine
) -> tuple[list[Rival], str]:
    """The rivals, and what the player must be told of them. `walker` overrides the level's."""
    rivals = [Rival.of(level.maze, each, seed, engine) for each in ((walker,) if walker else level.rivals)]
    if dead or any(rival.escapes for rival in rivals):
        return rivals, ""
    # Behind a shut gate, any walker must wait for the player to open it.
    stays = (bool(level.rival) and walker in (None, level.rival)) or shortest_path(level.maze, engine) is None
    return rivals if stays else [Rival.of(level.maze, STAND_IN, seed, engine)], never_out(rivals[0].name, stays=stays)


def never_out(name: str, *, stays: bool) -> str:
    """The notice for a rival that cannot get out. It either `stays` in the race or is replaced by the stand-in."""
    never = tr("The {name} walker never gets out of this one", name=term(name))
    return (
        tr("{never}. Race the clock!", never=never)
        if stays
        else tr("{never}, so {stand_in} races you instead.", never=never, stand_in=term(STAND_IN))
    )
