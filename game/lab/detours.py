"""The longest detour of any level, in the time allowed."""

from dataclasses import replace
from time import monotonic
from typing import Final

from game.kernels.engines import adaptive, engine_for
from game.kernels.kernel import interpreted
from game.maze.level import Level
from game.maze.time_estimates import seconds_to_make_course
from game.maze.walkers.kinds import HANDS
from game.race.make_course import make_course
from game.race.solver.longest_detour import Detour, longest_detour

DEFAULT_SECONDS: Final = 10.0
_MOST_TILES_INTERPRETED: Final = 200  # A search of a maze this small ends before Numba would have loaded.


def find_detour(level: Level, blocks: int, walker: str | None, seconds: float) -> Detour:
    """Search for the longest detour. `walker` defaults to the level's rival if it follows a wall, else right-hand."""
    walker = walker or (level.rival if level.rival in HANDS else None) or "right-hand"
    small = level.maze.tiles.size <= _MOST_TILES_INTERPRETED
    engine = engine_for(seconds_to_make_course(level.maze, [walker]), otherwise=interpreted if small else adaptive)
    course, began = make_course(replace(level, rival=walker), engine=engine), monotonic()
    return longest_detour(course, blocks, lambda: (monotonic() - began) / seconds)
