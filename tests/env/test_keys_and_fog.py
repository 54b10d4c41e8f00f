"""Rules as an agent meets them, through Gymnasium alone."""

import gymnasium
import numpy as np
import pytest

ACTIONS = {"E": 0, "S": 1, "W": 2, "N": 3}
PLAYER, RIVAL = 1, 2


@pytest.fixture
def make(tmp_path):
    def make_env(*lines):
        path = tmp_path / "level.txt"
        path.write_text("\n".join(lines))
        return gymnasium.make("game.env:MazeRace-v0", level=path)

    return make_env


def walk(env, route):
    return [env.step(ACTIONS[letter]) for letter in route][-1]


def places(observation, plane):
    return np.argwhere(observation[plane]).tolist()


def test_the_exit_stays_shut_until_the_last_key_is_taken(make):
    env = make("pace: 9", "#####", "##k##", "#kSk#", "##E##")
    env.reset()
    for fetch_a_key in ("WE", "NS", "EW"):
        observation, _, ended, *_ = walk(env, "S")
        assert (places(observation, PLAYER), ended) == ([[2, 2]], False)
        walk(env, fetch_a_key)
    assert walk(env, "S")[1:3] == (1, True)


def test_fog_hides_the_rival_once_it_is_out_of_sight(make):
    def rival_at_each_step(*header):
        env = make(*header, "############", "S..........E", "############")
        env.reset()
        return [places(walk(env, "N")[0], RIVAL) for _ in range(20)]

    in_the_clear = rival_at_each_step()
    columns = [column for ((_, column),) in in_the_clear]
    assert min(columns) <= 2 < max(columns)
    assert rival_at_each_step("fog: 2") == [[[1, column]] if column <= 2 else [] for column in columns]
