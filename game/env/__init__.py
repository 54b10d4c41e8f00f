"""The Gymnasium environments. Importing this registers `MazeRace-v0`."""

import gymnasium

from game.env.race_env import MazeRaceEnv
from game.env.vector_env import MazeRaceVectorEnv

__all__ = ["MazeRaceEnv", "MazeRaceVectorEnv"]

gymnasium.register("MazeRace-v0", entry_point="game.env:MazeRaceEnv", vector_entry_point="game.env:MazeRaceVectorEnv")
