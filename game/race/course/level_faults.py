"""Whether a level can be raced, and why not. The game, `check` and the editor all ask here."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels.kernel import Engine, interpreted
from game.language import tr
from game.maze.breadth_first import distances, shortest_path
from game.maze.grid import Maze
from game.maze.tiles import EXIT, GEM, KEY
from game.race.course.par import MOST_KEYS, BestRun, best_run
from game.race.course.par_by_moves import MOST_STATES, has_machinery, has_swinging_gates, states_in, within_reach


class Fault(NamedTuple):
    headline: str
    cause: str
    """The cause and the remedy, worded to follow "Error:"."""
    fatal: bool = True
    """Whether the fault keeps the level from being raced."""


NO_WAY_TO_WIN: Final = Fault(
    tr("No way to win"), tr("the level cannot be won: its tiles leave a player no way out; open one")
)
TOO_FAST: Final = Fault(
    tr("Cannot be won"), tr("the level cannot be won: the robot is out first whatever the player does; lower its speed")
)


class Inspection(NamedTuple):
    best: BestRun | None
    """None if the maze is dead, or the fault fatal."""
    fault: Fault | None = None
    every_gem: bool = False
    """Whether the maze has gems, and all of them can be reached."""


def inspect_maze(maze: Maze, engine: Engine = interpreted) -> Inspection:
    if EXIT not in maze.cells:
        return Inspection(None, Fault(tr("No exit"), tr("the level has no exit; add one")))
    keys, gems = maze.cells.count(KEY), GEM in maze.cells
    if has_machinery(maze):
        return _inspect_machine(maze, gems)
    if not keys and not gems:
        return Inspection(best_run(maze, engine=engine))
    reached = distances(maze, maze.start, engine) >= 0
    lost_key, lost_gem = (_first((maze.tiles == kind) & ~reached) for kind in (KEY, GEM))
    if not reached[maze.tiles == EXIT].any():  # In a dead maze, a key or a gem that is out of reach is no fault.
        return Inspection(None, every_gem=gems and not lost_gem)
    if keys > MOST_KEYS:
        cause = tr(
            "the level has {keys} keys, and {most_keys} is the most; remove some", keys=keys, most_keys=MOST_KEYS
        )
        return Inspection(None, Fault(tr("Too many keys"), cause))
    if lost_key:
        cause = tr(
            "the level cannot be won: the key at {lost_key} is out of reach; open a way to it", lost_key=lost_key
        )
        return Inspection(None, Fault(tr("Key out of reach"), cause))
    best = best_run(maze, engine=engine)
    return _with_gems(best, lost_gem, gems)


def _inspect_machine(maze: Maze, gems: bool) -> Inspection:
    if states_in(maze) > MOST_STATES:
        cause = tr(
            "with machinery, the tiles, doubled for each key and for plates, may number {most_states}; use fewer",
            most_states=f"{MOST_STATES:,}",
        )
        return Inspection(None, Fault(tr("Too large"), cause))
    reached = np.zeros(len(maze.cells), np.bool_)
    if GEM in maze.cells:
        reached[list(within_reach(maze))] = True
    lost_gem = _first((maze.tiles == GEM) & ~reached.reshape(-1, maze.stride)[1:-1, 1:-1])
    if best := best_run(maze):
        return _with_gems(best, lost_gem, gems)
    if shortest_path(maze) is None and not has_swinging_gates(maze):
        return Inspection(None, every_gem=gems and not lost_gem)
    return Inspection(None, NO_WAY_TO_WIN)


def _with_gems(best: BestRun | None, lost_gem: str, gems: bool) -> Inspection:
    if lost_gem:
        cause = tr(
            "the gem at {lost_gem} is out of reach, so its medal cannot be won; open a way to it", lost_gem=lost_gem
        )
        return Inspection(best, Fault(tr("Gem out of reach"), cause, fatal=False))
    return Inspection(best, every_gem=gems)


def _first(mask: NDArray[np.bool_]) -> str:
    """The first marked position as "row,col", or "" if there is none."""
    row, col = divmod(int(mask.argmax()), mask.shape[1])
    return f"{row},{col}" if mask[row, col] else ""
