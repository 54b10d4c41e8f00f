"""Ice, plates and mirrors, an action at a time."""

import numpy as np
import pytest

import game
from game.env import MazeRaceEnv
from game.maze.grid import EAST
from game.maze.tiles import OPEN_GATE, SHUT_GATE, TILE_KINDS
from game.race.race import Race
from game.race.rules.command import Command
from tests.race.tracks import level

WORKS = "#########", "#.....-.#", "#.##_##.#", "#p##_##m#", "S.___.=.E", "#.*.~.k.#", "#########"


def test_one_action_lasts_a_whole_slide():
    env = MazeRaceEnv(level("########", "S.___..E", "########", header="format: 2"), speed=1, shaping=1)
    env.reset()
    env.step(EAST)
    observation, reward, *_ = env.step(EAST)
    assert (np.argwhere(observation[1]).tolist(), reward) == ([[1, 5]], 4)


def test_an_array_may_hold_them():
    works = level(*WORKS, header="format: 2")
    assert game.from_array(works.maze.tiles, start=works.maze.start) == works


@pytest.mark.parametrize("walker", ["right-hand", "tremaux", "shortest"])
def test_the_environment_keeps_step_with_the_game(walker):
    env = MazeRaceEnv(level(*WORKS, header="format: 2"), walker=walker, speed=2)
    assert env.observation_space.high.max() == len(TILE_KINDS) - 1
    chance, gates = np.random.default_rng(0), set()
    for _ in range(10):
        env.reset()
        race = Race(env.race.course)
        while not race.result:
            action = int(chance.integers(4))
            observation, _, over, _, _ = env.step(action)
            race.step([Command(pressed=(action,))], env.race.tick - race.tick)
            assert np.array_equal(observation[0], race.tiles)
            assert (env.race.result, env.race.deadline) == (race.result, race.deadline)
            assert over or env.race.players[0].cell == race.players[0].cell == race.players[0].target
            gates.add(observation[0, 4, 6])
    assert gates == {SHUT_GATE, OPEN_GATE}
