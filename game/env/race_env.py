"""The race, a tile a step."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from game.errors import InputError
from game.formats import load
from game.lab.series import courses
from game.maze.chance import MAX_SEED
from game.maze.generators import Recipe
from game.maze.grid import EXIT, FLOOR, KEY
from game.maze.level import Level
from game.maze.walkers import AnyWalker, as_walker
from game.race.clock import TICKS_PER_SECOND, TILE_TICKS
from game.race.command import CALL, NOTHING, Command
from game.race.course import Course
from game.race.rules import Event, Happening, Race
from game.race.selection import CLASSIC
from game.race.sight import Sight

if TYPE_CHECKING:
    from game.ui.viewer import Viewer

UNSEEN: Final = KEY + 1
GEM_REWARD: Final = 0.1

Observation = NDArray[np.uint8]

_COMMANDS = {heading: (Command(pressed=(heading,)),) for heading in range(4)}
_PICKUPS = (Happening.GEM, Happening.KEY, Happening.UNLOCK)
_TILES, _PLAYER, _RIVAL = range(3)


class MazeRaceEnv(gymnasium.Env[Observation, np.int64]):
    """Actions are the headings 0 to 3 and, on a given level, 4 to call "no way out".

    An observation is three planes the size of the maze: the tiles, the player and the rival.
    """

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": TICKS_PER_SECOND // TILE_TICKS}  # noqa: RUF012

    def __init__(
        self,
        level: Level | Recipe | Path | str = CLASSIC,
        difficulty: str = "easy",
        walker: AnyWalker | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"there is no render mode called {render_mode!r}; choose human or rgb_array")
        self.render_mode = render_mode
        self._source = source = load(level) if isinstance(level, Path | str) else level
        self._difficulty, self._walker = difficulty, None if walker is None else as_walker(walker)
        size = source.maze if isinstance(source, Level) else source
        self._commands = _COMMANDS | {4: (CALL,)} if isinstance(source, Level) else _COMMANDS
        self.action_space = Discrete(len(self._commands))
        self.observation_space = Box(0, UNSEEN, (3, size.rows, size.cols), np.uint8)
        # The planes have the maze's rim, so that a cell is an index into each. Observations are cut from inside it.
        self._planes = np.zeros((3, size.rows + 2, size.cols + 2), np.uint8)
        self._cells = [plane.reshape(-1).data for plane in self._planes]
        self._inside = self._planes[:, 1:-1, 1:-1]
        self._courses: Iterator[Course] | None = None
        self._viewer: Viewer | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed starts the random races that `play --seed` does; each later reset takes the next."""
        super().reset(seed=seed)
        if seed is not None or not self._courses:
            stream = int(self.np_random.integers(MAX_SEED)) if seed is None else seed % (MAX_SEED + 1)
            self._courses = courses(self._source, self._difficulty, self._walker, stream)
        course = next(self._courses)
        self.race = Race(course)
        self._sight = Sight(course.maze, course.level.fog) if course.level.fog else None
        self._cells[_TILES][:] = course.maze.cells
        self._undrawn: list[Event] = []
        return self._observe(), {}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        race, reward = self.race, 0.0
        if race.result:
            return self._observe(), reward, True, False, {}
        if not (commands := self._commands.get(int(action))):
            raise InputError(f"{action} is not an action; choose from 0 to {len(self._commands) - 1}")
        events = race.step(commands, TILE_TICKS)
        if (in_mud := race.runners[0].arrives - race.tick) > 0:
            events += race.step((NOTHING,), in_mud)
        for happening, _, cell in events:
            if happening in _PICKUPS:
                self._cells[_TILES][cell] = FLOOR
                reward += GEM_REWARD * (happening is Happening.GEM)
        if self.render_mode:
            self._undrawn += events
        if result := race.result:
            return self._observe(), reward + (1 if result.winners else -1), True, False, {"ending": str(result.ending)}
        return self._observe(), reward, False, False, {}

    def render(self) -> Any:
        if not self.render_mode:
            return None
        if not self._viewer:
            from game.ui.viewer import Viewer

            self._viewer = Viewer(windowed=self.render_mode == "human")
        self._viewer.draw(self.race, self._undrawn)
        self._undrawn = []
        return self._viewer.pixels() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
            self._viewer = None

    def _observe(self) -> Observation:
        race, (_, players, rivals) = self.race, self._cells
        player, rival = race.runners[0].cell, race.course.rival.cell(race.tick)
        players[player] = rivals[rival] = 1
        observation = self._inside.copy()
        players[player] = rivals[rival] = 0
        if self._sight:
            self._sight.look_from(race.course.maze.position(player))
            tiles = observation[_TILES]
            tiles[~self._sight.seen & (tiles != EXIT) & (tiles != KEY)] = UNSEEN
            observation[_RIVAL] &= self._sight.seen
        if self.render_mode == "human":
            self.render()
        return observation
