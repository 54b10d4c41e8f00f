"""Many races in one call. For the same seeds and actions it equals Gymnasium's `SyncVectorEnv`, step for step."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from game.env.action_masks import action_masks_of
from game.env.race_env import spaces_of
from game.env.rendering import METADATA, Renderer
from game.episodes.batch import Observation, RaceBatch
from game.episodes.options import Options, Source
from game.errors import InputError
from game.maze.walkers.walking import AnyWalker
from game.race.rules.state import ENDINGS
from game.race.streams.maze_filter import CLASSIC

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
        *,
        view: int | None = None,
        shaping: float = 0.0,
        action_mask: bool = False,
        blocks: int | None = 0,
        speed: float | None = None,
    ) -> None:
        if num_envs < 1:
            raise InputError(f"there cannot be {num_envs} environments; ask for at least one")
        self.num_envs, self.render_mode = num_envs, render_mode
        self._most_steps = max(max_episode_steps or 0, 0)  # To Gymnasium, -1 means no limit.
        self._renderers = [Renderer(render_mode) for _ in range(num_envs if render_mode == "rgb_array" else 1)]
        options = Options(level, difficulty, walker, view, shaping, action_mask, blocks, speed)
        self._batch, self._masked = RaceBatch(num_envs, options, drawn=bool(render_mode)), action_mask
        self.single_action_space, self.single_observation_space = spaces_of(self._batch)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._steps = np.zeros(num_envs, np.int64)
        self._begun = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With one number as `seed`, the environments get that seed, that seed plus 1, and so on."""
        if isinstance(seed, int | np.integer):
            seeds: Sequence[int | None] = range(seed, int(seed) + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        chosen = (options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_))
        maze = (options or {}).get("maze")
        mazes = list(maze) if isinstance(maze, Iterable) and not isinstance(maze, str) else [maze] * self.num_envs
        if len(seeds) != self.num_envs or len(mazes) != self.num_envs or np.shape(chosen) != (self.num_envs,):
            raise InputError(
                f"a list of seeds or mazes, or a reset_mask, needs one entry for each of {self.num_envs} environments"
            )
        for number in np.flatnonzero(chosen).tolist():
            self._batch.reset(number, seeds[number], lambda: self.np_random, mazes[number])
            self._steps[number] = 0
        self._begun |= bool(np.all(chosen))
        if self.render_mode == "human":
            self.render()
        return self._batch.observations.copy(), self._masks(np.array(chosen, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        batch, given = self._batch, np.asarray(actions)
        if not self._begun:
            raise InputError("reset the environments before the first step")
        if given.shape != batch.actions.shape:
            raise InputError(f"give one action for each of {self.num_envs} environments")
        batch.actions[:] = given
        if batch.steps_interpreted:
            batch.count_step()
        restarting = batch.over.copy()
        batch.step_all()
        terminated, truncated = batch.over.copy(), self._truncate(restarting)
        infos = self._masks(np.ones(self.num_envs, np.bool_)) if self._masked else {}
        if terminated.any():
            infos |= {"ending": _ENDING_NAMES[batch.arena.races.column("ending")], "_ending": terminated.copy()}
        if self.render_mode == "human":
            self.render()
        return batch.observations.copy(), batch.rewards.copy(), terminated, truncated, infos

    def action_masks(self) -> Flags:
        """For each race, whether each action would do something."""
        return action_masks_of(self._batch, kept_up=self._masked)

    def render(self) -> Any:
        """A picture of each race. A window shows only the first."""
        if not self.render_mode:
            return None
        return tuple(renderer.render(self._batch.race(number)) for number, renderer in enumerate(self._renderers))

    def close_extras(self, **kwargs: Any) -> None:
        for renderer in self._renderers:
            renderer.close()

    def _masks(self, given: Flags) -> dict[str, Any]:
        return {"action_mask": self._batch.masks * given[:, np.newaxis], "_action_mask": given} if self._masked else {}

    def _truncate(self, restarted: Flags) -> Flags:
        if not self._most_steps:
            return np.zeros(self.num_envs, np.bool_)
        self._steps = np.where(restarted, 0, self._steps + 1)
        truncated = self._steps >= self._most_steps
        self._batch.over |= truncated
        return truncated
