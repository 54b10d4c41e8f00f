"""The Gymnasium environment. Importing this registers `MazeRace-v0`."""

import gymnasium

from game.env.race_env import MazeRaceEnv

__all__ = ["MazeRaceEnv"]

gymnasium.register("MazeRace-v0", entry_point="game.env:MazeRaceEnv")
