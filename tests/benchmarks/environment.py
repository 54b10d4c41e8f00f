"""Gymnasium steps beside Minigrid's, if that is installed: `python -m tests.benchmarks.environment`.

Both are made with `gymnasium.make`, take random actions, and pay for their resets. Minigrid pulls in pygame-ce, so
install it in a virtual environment of its own.
"""

import time
from importlib.util import find_spec

import gymnasium
import numpy as np


def steps_a_second(name, steps):
    env = gymnasium.make(name)
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(env.action_space.n, size=steps).tolist()
    began = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.perf_counter() - began)


def main():
    peer = steps_a_second("minigrid:MiniGrid-Empty-16x16-v0", 100_000) if find_spec("minigrid") else None
    if peer:
        print(f"{'Minigrid Empty-16x16':<40}{peer:10,.0f} steps/s")
    for label, steps in (
        ("the first 20,000 steps", 20_000),
        ("1,000,000, loading Numba", 10**6),
        ("after that", 10**6),
    ):
        ours = steps_a_second("game.env:MazeRace-v0", steps)
        print(f"{'MazeRace-v0, ' + label:<40}{ours:10,.0f} steps/s" + (f"{ours / peer:6.1f}x" if peer else ""))


if __name__ == "__main__":
    main()
