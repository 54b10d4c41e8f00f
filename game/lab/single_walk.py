"""One walker's way through one maze."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Self

from game.kernels.kernel import Engine
from game.lab.notebook_tables import html_table
from game.maze.breadth_first import shortest_path
from game.maze.grid import Maze, spell, unspell
from game.maze.walkers.walking import Walk, Walker, walker_name


class _InMaze:
    """Holds the maze for pictures in a slot, so that `vars`, `asdict` and pickles do not treat it as a result."""

    __slots__ = ("_maze",)
    _maze: Maze

    def __getstate__(self) -> dict[str, object]:
        return vars(self)


@dataclass(frozen=True)
class Solution(_InMaze):
    walker: str
    verdict: str
    steps: int
    turn_sum: int
    route: str
    """A letter of `NESW` for each step."""
    shortest: int | None

    @classmethod
    def of(cls, maze: Maze, walker: Walker, walked: Walk, engine: Engine) -> Self:
        path = shortest_path(maze, engine)
        shortest = None if path is None else len(path)
        solution = cls(
            walker_name(walker), walked.verdict, walked.steps, walked.turn_sum, spell(walked.route), shortest
        )
        object.__setattr__(solution, "_maze", maze)
        return solution

    def _repr_png_(self) -> bytes | None:
        from game.printing.raster import notebook_png

        return notebook_png(self._maze, unspell(self.route)) if hasattr(self, "_maze") else None

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        table = html_table([{name: value for name, value in vars(self).items() if name != "route"}])
        png = self._repr_png_()
        return f'<img alt="The route" src="data:image/png;base64,{b64encode(png).decode()}">{table}' if png else table
