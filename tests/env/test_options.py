import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game import InputError, Recipe
from game.env import MazeRaceEnv, MazeRaceVectorEnv
from game.maze.generate.recipes import MAZE_KINDS
from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.maze.tiles import BLOCK, UNSEEN, WALL
from game.maze.walkers.kinds import KERNEL_WALKERS
from game.race.race import Race
from game.race.rules.command import LIFT, NOTHING
from game.race.streams.courses import Courses
from tests.race.tracks import level

CALL, LIFT_BLOCK, FIRST_BLOCK = 4, 5, 6
SHORT = level("####", "S..E", "####")
ISLAND = level("#######", "#.....#", "#.###.#", "#.###.#", "S.....E", "#######")


def block_at(env, row, col):
    return FIRST_BLOCK + row * env.race.course.maze.cols + col


def lose(env):
    """Stand against the wall behind the start."""
    assert any(env.step(WEST)[2] for _ in range(20_000))
    return env.race.tick


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("source", [Recipe(kind="rooms"), [SHORT, ISLAND]])
def test_it_passes_check_env_with_every_option(source):
    options = {"view": 3, "shaping": 0.1, "action_mask": True, "blocks": 2, "speed": 8}
    check_env(gymnasium.make("MazeRace-v0", level=source, **options).unwrapped)


@settings(max_examples=60)
@given(st.sampled_from(MAZE_KINDS), st.sampled_from(KERNEL_WALKERS), st.sampled_from([None, 7.3]), st.integers(0, 99))
def test_a_dealt_race_is_the_one_that_the_game_plans(kind, walker, speed, seed):
    recipe = Recipe(kind=kind)
    env = MazeRaceEnv(recipe, "hard", walker, speed=speed)
    courses = Courses(recipe, "hard", walker, seed, speed)
    for first in seed, None:
        observation, _ = env.reset(seed=first)
        race = Race(next(courses))
        assert np.array_equal(observation[0], race.tiles)
        assert (env.race.deadline, lose(env), env.race.robots[0].steps) == (
            race.deadline,
            race.run([]).tick,
            race.robots[0].steps,
        )


def test_a_folder_gives_each_of_its_levels_and_each_races_as_it_would_alone(tmp_path):
    levels = [
        SHORT,
        ISLAND,
        level("#E#", "#.#", "..S", header="rival: twins"),
        level("S~*E", header="format: 1\npace: 4"),
    ]
    alone = {}
    for number, each in enumerate(levels):
        (tmp_path / f"{number}.txt").write_text(f"title: {number}\n{game.to_text(each)}")
        env = MazeRaceEnv(each)
        env.reset()
        alone[str(number)] = env.race.deadline, env.race.robots[0].target - env.race.robots[0].cell == 1
    env, together = MazeRaceEnv(tmp_path), set()
    env.reset(seed=1)
    for _ in range(40):
        observation, _ = env.reset()
        assert observation.shape == (3, 6, 7)
        assert np.array_equal(observation[0], env.race.course.maze.tiles)
        robot = env.race.robots[0]
        together.add((env.race.course.level.title, (env.race.deadline, robot.target - robot.cell == 1)))
    assert together == set(alone.items())


def test_a_chosen_maze_lasts_one_episode_and_leaves_no_trace():
    env, plain = MazeRaceEnv(), MazeRaceEnv()
    foggy = level("#####", "S.k.E", "#####", header="fog: 1\nrival: tremaux")
    assert UNSEEN in env.reset(seed=3, options={"maze": foggy})[0][0]
    assert np.array_equal(env.reset()[0], plain.reset(seed=3)[0])
    assert [env.step(heading)[1] for heading in env.race.course.best.route][-1] == 1


def test_each_environment_may_choose_by_index_or_by_place():
    recipe = Recipe(7, 7, kind="eller")
    observations, _ = MazeRaceVectorEnv(2, recipe).reset(seed=[5, 5], options={"maze": np.array([9, 2])})
    assert np.array_equal(observations[:, 0], game.generate_many(10, recipe, seed=5).tiles[[9, 2]])
    observations, _ = MazeRaceVectorEnv(3, [SHORT, ISLAND]).reset(options={"maze": [1, 0, 1]})
    assert [np.array_equal(each[0], ISLAND.maze.tiles) for each in observations] == [True, False, True]


@pytest.mark.parametrize(
    ("source", "maze", "cause"),
    [
        (SHORT, ISLAND, "at most 3x4"),
        ([SHORT], 1, "from 0 to 0"),
        (Recipe(), -1, "index"),
        (Recipe(), level("S#E"), "no way out"),
        (Recipe(), level("S.E", header="rival: twins"), "rival"),
        (Recipe(), level("S.E", header="rival: shortest"), "rival"),
    ],
)
def test_a_maze_that_does_not_fit_is_refused(source, maze, cause):
    with pytest.raises(InputError, match=cause):
        MazeRaceEnv(source).reset(options={"maze": maze})


@pytest.mark.parametrize(
    "option",
    [{"view": 0}, {"view": 1.5}, {"blocks": 4}, {"speed": 0}, {"shaping": "yes"}, {"level": []}, {"level": [3]}],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(InputError, match=f"`{next(iter(option))}` cannot be"):
        MazeRaceEnv(**option)


@given(st.integers(1, 14), st.integers(0, 99), st.lists(st.integers(0, 3), max_size=30))
def test_a_view_is_the_whole_observation_cut_round_the_player(radius, seed, actions):
    whole, viewing = MazeRaceEnv(), MazeRaceEnv(view=radius)
    pairs = [[env.reset(seed=seed)[0], *(env.step(action)[0] for action in actions)] for env in (whole, viewing)]
    for planes, window in zip(*pairs, strict=True):
        ((row, col),) = np.argwhere(planes[1])
        rimmed = np.array([np.pad(planes[n], radius, constant_values=rim) for n, rim in enumerate((WALL, 0, 0))])
        assert np.array_equal(window, rimmed[:, row : row + 2 * radius + 1, col : col + 2 * radius + 1])


def test_shaping_leads_to_the_key_and_then_the_exit_and_takes_back_what_it_gave():
    env = MazeRaceEnv(level("#####", "S...E", "#k###", "#####"), shaping=0.25, speed=1)
    env.reset()
    rewards = [env.step(action)[1] for action in (EAST, EAST, WEST, NORTH, SOUTH, NORTH, EAST, EAST, EAST)]
    assert rewards == [0.25, -0.25, 0.25, 0, 0.25, 0.25, 0.25, 0.25, 1.25]


def test_the_mask_bars_walls_and_a_locked_exit():
    env = MazeRaceEnv(level("###", "S.E", "#k#", "###"), action_mask=True, speed=1)
    masks = [env.reset()[1], *(env.step(action)[4] for action in (EAST, SOUTH, NORTH))]
    assert ["".join(map(str, info["action_mask"])) for info in masks] == ["10001", "01101", "00011", "11101"]


def test_a_block_takes_no_time_and_sends_the_robot_round():
    env = MazeRaceEnv(ISLAND, blocks=1, speed=8, action_mask=True)
    mask = env.reset()[1]["action_mask"]
    assert np.flatnonzero(mask).tolist() == [EAST, CALL, *(block_at(env, 4, col) for col in (2, 3, 4))]
    observation, reward, _, _, info = env.step(block_at(env, 4, 3))
    assert (observation[0, 4, 3], reward, env.race.tick) == (BLOCK, 0, 0)
    assert observation in env.observation_space
    assert np.flatnonzero(info["action_mask"]).tolist() == [EAST, CALL, LIFT_BLOCK]
    assert lose(env) == 16 * 15
    assert BLOCK not in env.reset()[0][0]
    assert lose(env) == 6 * 15


@pytest.mark.parametrize("tiles", [[(4, 1)], [(0, 0)], [(4, 6)], [(4, 1), (4, 3)]])
def test_a_block_that_is_illegal_or_late_costs_a_tiles_time(tiles):
    env = MazeRaceEnv(ISLAND, blocks=1)
    env.reset()
    observations = [env.step(block_at(env, *tile))[0] for tile in tiles]
    assert (BLOCK in observations[-1][0], env.race.tick) == (False, 15 * len(tiles))


@pytest.mark.parametrize("walker", [None, "shortest", "pledge"])
def test_a_lift_at_any_moment_ends_as_in_the_game(walker):
    marooned = set()
    for wait in range(12):
        env = MazeRaceEnv(ISLAND, walker=walker, blocks=1, speed=8)
        env.reset()
        race = Race(env.race.course)
        race.set_blocks([[(4, 3)]])
        for action in block_at(env, 4, 3), *[WEST] * wait, LIFT_BLOCK:
            env.step(action)
        assert lose(env) == race.run([(NOTHING, 15 * wait), (LIFT, 1)]).tick
        marooned.add(env.race.robots[0].marooned)
    assert walker or marooned == {0, 1}


def test_the_spaces_grow_only_for_blocks():
    with_blocks = level("####", "S..E", "####", header="blocks: 1")
    envs = MazeRaceEnv(with_blocks), MazeRaceEnv(with_blocks, blocks=None), MazeRaceEnv(SHORT, blocks=None)
    spaces = [(env.action_space.n, env.observation_space.high.max()) for env in envs]
    assert spaces == [(5, UNSEEN), (18, BLOCK), (5, UNSEEN)]
