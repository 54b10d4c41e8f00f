import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from game import InputError, Recipe
from game.env import MazeRaceVectorEnv
from game.episodes import batch
from game.kernels.kernel import interpreted
from tests.race.tracks import level

NAME = "game.env:MazeRace-v0"
FOGGY = level("#######", "S.~*..#", "#.#k#.#", "#.....E", "#######", header="fog: 1\nrival: random")
TWINS = level("######", "S....#", "#....#", "#..#.#", "#....E", "######", header="rival: twins")
SMALL = level("#####", "S.*k#", "#...E", "#####", header="fog: 1")
SETTINGS = [
    {},
    {"difficulty": "expert", "max_episode_steps": 20},
    {"level": Recipe(7, 9, 0.2)},
    {"level": Recipe(7, 7, kind="prim"), "walker": "tremaux"},
    {"level": FOGGY},
    {"level": FOGGY, "walker": "shortest"},
    {"view": 2, "shaping": 0.05, "action_mask": True},
    {"level": Recipe(9, 9, kind="caves"), "speed": 9.5, "blocks": 2, "action_mask": True, "shaping": 1},
    {"level": Recipe(7, 7, 0.1), "walker": "shortest", "blocks": 3, "action_mask": True},
    {"level": [FOGGY, TWINS], "view": 1},
    {"level": [TWINS, level("#####", "S.#.E", "#####")], "blocks": 1, "action_mask": True, "max_episode_steps": 9},
]


def episodes(env, steps=250):
    chance = np.random.default_rng(1)
    seen = [env.reset(seed=5)]
    for step in range(steps):
        moves = chance.integers(4, size=env.num_envs)
        calls = (chance.random(env.num_envs) < 0.02) & (env.single_action_space.n == 5)
        if (masks := seen[-1][-1].get("action_mask")) is not None and step % 7:
            moves = (masks * chance.random(masks.shape)).argmax(axis=1)
        seen.append(env.step(np.where(calls, 4, moves)))
        if step == 50:
            seen.append(env.reset(options={"maze": SMALL}))
        if step == 100:
            seen.append(env.reset(options={"reset_mask": np.arange(env.num_envs) % 2 == 0}))
    return seen


@pytest.mark.parametrize("settings", SETTINGS)
def test_the_default_is_native_and_equals_sync(settings):
    native = gymnasium.make_vec(NAME, num_envs=6, **settings)
    assert isinstance(native, MazeRaceVectorEnv)
    ours, theirs = episodes(native), episodes(gymnasium.make_vec(NAME, 6, vectorization_mode="sync", **settings))
    assert sum((step[2] | step[3]).sum() for step in ours if len(step) == 5) > 6
    for our, their in zip(ours, theirs, strict=True):
        assert data_equivalence(our[:-1], their[:-1], exact=True)
        assert {key: info.tolist() for key, info in our[-1].items()} == {
            key: info.tolist() for key, info in their[-1].items()
        }


@pytest.mark.parametrize("settings", [{}, {"level": FOGGY}, *SETTINGS[6:]])
def test_compiled_and_interpreted_agree(monkeypatch, settings):
    monkeypatch.setattr("game.episodes.batch._TILES_BEFORE_COMPILING", 0)
    fast = episodes(gymnasium.make_vec(NAME, num_envs=4, **settings))
    monkeypatch.setattr("game.episodes.batch.fastest", lambda _: interpreted)
    slow = episodes(gymnasium.make_vec(NAME, num_envs=4, **settings))
    assert data_equivalence(tuple(step[:-1] for step in fast), tuple(step[:-1] for step in slow), exact=True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("settings", SETTINGS)
def test_a_copy_of_an_environment_has_the_same_future(duplicate, settings):
    for env in gymnasium.make(NAME, **settings), gymnasium.make_vec(NAME, num_envs=3, **settings):
        env.reset(seed=2)
        env.action_space.seed(0)
        actions = [env.action_space.sample() % 4 for _ in range(8)]
        env.step(actions[0])
        twin = duplicate(env)
        futures = [([each.step(action)[:3] for action in actions], each.reset()[0]) for each in (twin, env)]
        assert data_equivalence(*((tuple(steps), first) for steps, first in futures), exact=True)


@pytest.mark.parametrize("actions", [[0, 4], [-1, 0], [0], 0])
def test_bad_actions_are_refused_and_nothing_moves(actions):
    env = gymnasium.make_vec(NAME, num_envs=2)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    with pytest.raises(InputError):
        env.step(actions)
    assert np.array_equal(env.step([0, 0])[0], twin.step([0, 0])[0])


def test_each_race_is_drawn():
    env = gymnasium.make_vec(NAME, num_envs=2, render_mode="rgb_array")
    env.reset(seed=0)
    first, second = env.render()
    assert first.shape == (360, 640, 3)
    assert (first != second).any()


def test_minus_one_means_no_limit_on_steps_as_in_gymnasium():
    envs = gymnasium.make_vec("MazeRace-v0", 2, max_episode_steps=-1)
    envs.reset(seed=0)
    assert not envs.step([2, 2])[3].any()


def test_it_says_once_why_it_waits_for_the_compiler(monkeypatch, caplog):
    def compiling(before_compiling):
        before_compiling()
        return interpreted

    monkeypatch.setattr("game.episodes.batch._TILES_BEFORE_COMPILING", 0)
    monkeypatch.setattr("game.episodes.batch.fastest", compiling)
    batch._explain_the_wait.cache_clear()
    for env in MazeRaceVectorEnv(2), MazeRaceVectorEnv(2):
        env.reset(seed=0)
        env.step([0, 0])
    assert ["compiling" in record.message for record in caplog.records] == [True]
