"""The race, a tile a step."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from game.env.action_masks import action_masks_of
from game.env.rendering import METADATA, Renderer
from game.episodes.batch import Observation, RaceBatch
from game.episodes.options import Options, Source
from game.maze.walkers.walking import AnyWalker
from game.race.live_race import LiveRace
from game.race.rules.state import ENDINGS
from game.race.streams.maze_filter import CLASSIC


def spaces_of(batch: RaceBatch) -> "tuple[Discrete[np.int64], Box[Any]]":  # Not generic before Gymnasium 1.4.
    """One race's actions and observations."""
    return Discrete(batch.actions_known), Box(0, batch.highest_tile, batch.observations.shape[1:], np.uint8)


class MazeRaceEnv(gymnasium.Env[Observation, np.int64]):
    """Actions are the headings 0 to 3 and, on a given level, 4 to call "no way out".

    An observation is three planes the size of the maze: the tiles, the player and the rival. docs/api.md has the
    options that change these.
    """

    metadata = METADATA

    def __init__(
        self,
        level: Source = CLASSIC,
        difficulty: str = "easy",
        walker: AnyWalker | None = None,
        render_mode: str | None = None,
        *,
        view: int | None = None,
        shaping: float = 0.0,
        action_mask: bool = False,
        blocks: int | None = 0,
        speed: float | None = None,
    ) -> None:
        options = Options(level, difficulty, walker, view, shaping, action_mask, blocks, speed)
        self.render_mode, self._renderer = render_mode, Renderer(render_mode)
        self._batch = RaceBatch(1, options, drawn=bool(render_mode))
        self.action_space, self.observation_space = spaces_of(self._batch)
        self._actions, self._masked = range(self._batch.actions_known), action_mask

    @property
    def race(self) -> LiveRace:
        return self._batch.race(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch.reset(0, seed, lambda: self.np_random, (options or {}).get("maze"))
        if self.render_mode == "human":
            self.render()
        return self._batch.observations[0].copy(), self._info()

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        batch = self._batch
        state = batch.arena.races[0]
        if state.ending:
            return batch.observations[0].copy(), 0.0, True, False, self._info()
        if (action := int(action)) not in self._actions:
            raise batch.bad_action(action)
        if batch.steps_interpreted:
            batch.count_step()
        reward = batch.step_one(0, action)
        if self.render_mode == "human":
            self.render()
        if state.ending:
            info = {"ending": str(ENDINGS[state.ending]), **self._info()}
            return batch.observations[0].copy(), reward, True, False, info
        return batch.observations[0].copy(), reward, False, False, self._info() if self._masked else {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action would do something. sb3-contrib's `MaskablePPO` calls this."""
        mask: NDArray[np.bool_] = action_masks_of(self._batch, kept_up=self._masked)[0]
        return mask

    def render(self) -> Any:
        return self._renderer.render(self.race) if self.render_mode else None

    def close(self) -> None:
        self._renderer.close()

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._batch.masks[0].copy()} if self._masked else {}
