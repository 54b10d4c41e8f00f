"""Gymnasium steps beside Minigrid's and EnvPool's, if they are installed: `python -m tests.benchmarks.environment`.

All take random actions and pay for their resets, in CPU time. Minigrid pulls in pygame-ce, so install the peers in a
virtual environment of their own.
"""

import time
from importlib.util import find_spec
from pathlib import Path

import gymnasium
import numpy as np

import game

OURS, THEIRS = "game.env:MazeRace-v0", "MiniGrid-Empty-16x16-v0"
MANY = 1024
CAMPAIGN = Path(__file__).parents[2] / "levels" / "campaign"
OPTIONS = {
    "a view, shaping and a mask": {"view": 2, "shaping": 0.1, "action_mask": True},
    "100 levels": {"level": list(game.generate_many(100, solvable=True))},
    "prim mazes": {"level": game.Recipe(kind="prim")},
    "tremaux at a fixed speed": {"walker": "tremaux", "speed": 8},
}


def single(name, steps):
    env = gymnasium.make(name)
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(env.action_space.n, size=steps).tolist()
    began = time.process_time()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.process_time() - began)


def vector(env, choices, rounds):
    env.reset()
    actions = np.random.default_rng(0).integers(choices, size=(100 + rounds, MANY))
    for action in actions[:100]:
        env.step(action)
    began = time.process_time()
    for action in actions[100:]:
        env.step(action)
    return rounds * MANY / (time.process_time() - began)


def masked(rounds, **options):
    """Each action is a random one of those that the mask offers. Only the environment's own time counts."""
    env, chance, seconds = gymnasium.make_vec(OURS, MANY, action_mask=True, **options), np.random.default_rng(0), []
    _, info = env.reset(seed=0)
    for _ in range(20 + rounds):
        actions = (info["action_mask"] * (1 + chance.random(info["action_mask"].shape, np.float32))).argmax(axis=1)
        began = time.process_time()
        *_, info = env.step(actions)
        seconds.append(time.process_time() - began)
    return rounds * MANY / sum(seconds[20:])


def report(label, speed, peer=None):
    print(f"{label:<48}{speed:12,.0f} steps/s" + (f"{speed / peer:7.2f}x" if peer else ""))
    return speed


def main():
    peer = find_spec("minigrid") and report("Minigrid", single(f"minigrid:{THEIRS}", 100_000))
    report("One, the first 20,000 steps, loading Numba", single(OURS, 20_000), peer)
    report("One, the next million", single(OURS, 10**6), peer)
    if peer := find_spec("envpool"):
        import envpool

        pool = envpool.make_gymnasium(THEIRS, num_envs=MANY, num_threads=1)
        peer = report(f"EnvPool, {MANY} on one thread", vector(pool, pool.action_space.n, 1000))
    report(f"{MANY} at once", vector(gymnasium.make_vec(OURS, num_envs=MANY), 4, 10_000), peer)
    for label, options in OPTIONS.items():
        report(f"  with {label}", vector(gymnasium.make_vec(OURS, num_envs=MANY, **options), 4, 1000), peer)
    plain = report(f"{MANY} with masked actions and no blocks", masked(1000))
    report("  with one block (target 0.2x)", masked(1000, blocks=1), plain)
    report("  on the campaign, with its blocks (target 0.1x)", masked(1000, level=CAMPAIGN, blocks=None), plain)


if __name__ == "__main__":
    main()
