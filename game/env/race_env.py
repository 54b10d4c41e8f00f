"""The race, a tile a step."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from game.env.race_batch import RaceBatch, Source
from game.env.rendering import METADATA, Renderer
from game.maze.walkers import AnyWalker
from game.race.live import LiveRace
from game.race.selection import CLASSIC
from game.race.state import ENDINGS

Observation = NDArray[np.uint8]


class MazeRaceEnv(gymnasium.Env[Observation, np.int64]):
    """Actions are the headings 0 to 3 and, on a given level, 4 to call "no way out".

    An observation is three planes the size of the maze: the tiles, the player and the rival.
    """

    metadata = METADATA

    def __init__(
        self,
        level: Source = CLASSIC,
        difficulty: str = "easy",
        walker: AnyWalker | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode, self._renderer = render_mode, Renderer(render_mode)
        self._batch = RaceBatch(1, level, difficulty, walker, drawn=bool(render_mode))
        self.action_space, self.observation_space = self._batch.action_space, self._batch.observation_space
        self._actions = range(self._batch.action_space.n)

    @property
    def race(self) -> LiveRace:
        return self._batch.race(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch.reset(0, seed, lambda: self.np_random)
        if self.render_mode == "human":
            self.render()
        return self._batch.planes[0].copy(), {}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        batch = self._batch
        state = batch.arena.races[0]
        if state.ending:
            return batch.planes[0].copy(), 0.0, True, False, {}
        if (action := int(action)) not in self._actions:
            raise batch.bad_action(action)
        if batch.steps_interpreted:
            batch.count_step()
        reward = batch.step_one(0, action)
        if self.render_mode == "human":
            self.render()
        if state.ending:
            return batch.planes[0].copy(), reward, True, False, {"ending": str(ENDINGS[state.ending])}
        return batch.planes[0].copy(), reward, False, False, {}

    def render(self) -> Any:
        return self._renderer.render(self.race) if self.render_mode else None

    def close(self) -> None:
        self._renderer.close()
