"""Many races in one call. For the same seeds and actions it equals Gymnasium's `SyncVectorEnv`, step for step."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from game.env.race_batch import RaceBatch, Source
from game.env.race_env import Observation
from game.env.rendering import METADATA, Renderer
from game.env.stepping import BAD_ACTION, NO_MAZE
from game.errors import InputError
from game.maze.walkers import AnyWalker
from game.race.selection import CLASSIC
from game.race.state import ENDINGS

Flags = NDArray[np.bool_]

_ENDING_NAMES: Final = np.array([ending and str(ending) for ending in ENDINGS], object)


class MazeRaceVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        level: Source = CLASSIC,
        difficulty: str = "easy",
        walker: AnyWalker | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if num_envs < 1:
            raise InputError(f"there cannot be {num_envs} environments; ask for at least one")
        self.num_envs, self.render_mode, self._most_steps = num_envs, render_mode, max_episode_steps
        self._renderers = [Renderer(render_mode) for _ in range(num_envs if render_mode == "rgb_array" else 1)]
        self._batch = batch = RaceBatch(num_envs, level, difficulty, walker, drawn=bool(render_mode))
        self.single_action_space, self.single_observation_space = batch.action_space, batch.observation_space
        self.action_space = batch_space(batch.action_space, num_envs)
        self.observation_space = batch_space(batch.observation_space, num_envs)
        self._steps = np.zeros(num_envs, np.int64)
        self._begun = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A whole number seeds the environments with itself and the numbers after it."""
        if isinstance(seed, int | np.integer):
            seeds: Sequence[int | None] = range(seed, int(seed) + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        chosen = (options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_))
        if len(seeds) != self.num_envs or np.shape(chosen) != (self.num_envs,):
            raise InputError(
                f"a list of seeds or a reset_mask needs one entry for each of {self.num_envs} environments"
            )
        for number in np.flatnonzero(chosen).tolist():
            self._batch.reset(number, seeds[number], lambda: self.np_random)
            self._steps[number] = 0
        self._begun |= bool(np.all(chosen))
        if self.render_mode == "human":
            self.render()
        return self._batch.planes.copy(), {}

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        batch, given = self._batch, np.asarray(actions)
        if not self._begun:
            raise InputError("reset the environments before the first step")
        if given.shape != batch.actions.shape:
            raise InputError(f"give one action for each of {self.num_envs} environments")
        batch.actions[:] = given
        if batch.steps_interpreted:
            batch.count_step()
        if batch.needs_loading:
            for number in np.flatnonzero(batch.over).tolist():
                batch.load_next(number)
        restarting = batch.over.copy()
        if (status := batch.step_all()) == BAD_ACTION:
            raise batch.bad_action(given[(given < 0) | (given >= batch.action_space.n)][0])
        if status == NO_MAZE:
            raise batch.no_maze()
        terminated, truncated = batch.over.copy(), self._truncate(restarting)
        infos = {}
        if terminated.any():
            infos = {"ending": _ENDING_NAMES[batch.arena.races.column("ending")], "_ending": terminated.copy()}
        if self.render_mode == "human":
            self.render()
        return batch.planes.copy(), batch.rewards.copy(), terminated, truncated, infos

    def render(self) -> Any:
        """A picture of each race; or, in a window, the first."""
        if not self.render_mode:
            return None
        return tuple(renderer.render(self._batch.race(number)) for number, renderer in enumerate(self._renderers))

    def close_extras(self, **kwargs: Any) -> None:
        for renderer in self._renderers:
            renderer.close()

    def _truncate(self, restarted: Flags) -> Flags:
        if not self._most_steps:
            return np.zeros(self.num_envs, np.bool_)
        self._steps = np.where(restarted, 0, self._steps + 1)
        truncated = self._steps >= self._most_steps
        self._batch.over |= truncated
        return truncated
