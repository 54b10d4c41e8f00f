"""Everything about a race that is settled before the signal: level, par, rival and pace."""

from contextlib import suppress
from math import ceil

from game.errors import InputError
from game.maze.grid import FLOOR, Maze, Position
from game.maze.kernel import Engine, interpreted
from game.maze.level import Level
from game.maze.search import shortest_path
from game.maze.walkers import Walk, Walker, walk, walker_name
from game.race.clock import TILE_TICKS
from game.race.difficulty import par_multiple
from game.race.par import BestRun, best_run, cheapest_breach
from game.race.rival import Rival

USUAL_RIVAL = "right-hand"
STAND_IN = "tremaux"


class Course:
    def __init__(
        self, level: Level, best: BestRun | None, multiple: float, rival: str, rival_walk: Walk, notice: str = ""
    ) -> None:
        self.level, self.maze = level, level.maze
        self.best = best
        """None if the maze is dead."""
        self.multiple = multiple
        self.notice = notice
        """What the player must be told before the start."""
        self.breach = [] if best else cheapest_breach(self.maze)
        """The walls that a right call breaks open."""
        # A dead maze is paced as if its breach were open, so that the rival's speed gives nothing away.
        self.deadline = ceil(multiple * (best.ticks if best else _par_through(self.maze, self.breach)))
        circling = best is not None and rival_walk.verdict != "escaped"
        self.rival = Rival(rival, rival_walk, self.maze, self.deadline, circling=circling)

    @property
    def dead(self) -> bool:
        return self.best is None


def plan(
    level: Level, difficulty: str = "easy", walker: Walker | None = None, seed: int = 0, engine: Engine = interpreted
) -> Course:
    """Set up a race on `level`. `walker` overrides the level's rival; `seed` is for walkers that use chance."""
    best = best_run(level.maze, engine=engine)
    chosen = walker or level.rival or USUAL_RIVAL
    name, rival_walk, notice = walker_name(chosen), walk(level.maze, chosen, seed, engine), ""
    if best and rival_walk.verdict != "escaped":
        if chosen == level.rival:
            notice = f"The {name} walker never gets out of this one. Race the clock!"
        else:
            notice = f"The {name} walker never gets out of this one, so {STAND_IN} races you instead."
            name, rival_walk = STAND_IN, walk(level.maze, STAND_IN, engine=engine)
    return Course(level, best, par_multiple(difficulty, level.pace), name, rival_walk, notice)


def opened(maze: Maze, walls: list[Position]) -> Maze:
    tiles = maze.tiles.copy()
    for position in walls:
        tiles[position] = FLOOR
    return Maze(tiles, maze.start)


def _par_through(maze: Maze, breach: list[Position]) -> int:
    mended = opened(maze, breach)
    with suppress(InputError):  # A key that is walled in does not matter where there is no way out.
        if best := best_run(mended):
            return best.ticks
    return TILE_TICKS * len(shortest_path(mended) or b"")
