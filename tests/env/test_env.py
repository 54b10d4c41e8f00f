import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game.env import MazeRaceEnv
from game.maze.grid import EAST
from game.maze.tiles import EXIT, GEM, UNSEEN
from tests.race.tracks import level


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("render_mode", [None, "rgb_array"])
def test_it_passes_check_env(render_mode):
    with gymnasium.make("MazeRace-v0", render_mode=render_mode) as env:
        check_env(env.unwrapped)


def test_the_best_route_wins_in_the_time_that_play_takes(mazerace):
    env = MazeRaceEnv(difficulty="expert")
    env.reset(seed=11)
    steps = [env.step(heading) for heading in env.race.course.best.route]
    assert [step[1:3] for step in steps] == [(0, False)] * (len(steps) - 1) + [(1, True)]
    tiles, player, _ = steps[-1][0]
    assert tiles[player == 1].tolist() == [EXIT]
    assert env.race.tick == mazerace("--headless", "--seed", 11, "--json").json["ticks"]


def test_walking_into_a_wall_loses_as_the_rival_gets_out():
    env = MazeRaceEnv()
    env.reset(seed=0)
    while not (step := env.step(2))[2]:
        pass
    tiles, _, rival = step[0]
    assert (step[1], step[4], tiles[rival == 1].tolist()) == (-1, {"ending": "outrun"}, [EXIT])


def test_a_step_is_a_tile_in_mud_too_and_a_gem_is_taken_once():
    env = MazeRaceEnv(level("######", "S~*..E", "######"))
    first, _ = env.reset()
    steps = [env.step(action) for action in (EAST, EAST, 2, EAST)]
    assert [np.argwhere(step[0][1]).tolist() for step in steps] == [[[1, 1]], [[1, 2]], [[1, 1]], [[1, 2]]]
    assert [step[1] for step in steps] == [0, 0.1, 0, 0]
    assert GEM in first[0]
    assert GEM not in steps[-1][0][0]


def test_a_dead_level_is_won_by_calling_it():
    env = MazeRaceEnv(level("#####", "S.#.E", "#####"))
    env.reset()
    assert env.step(4)[1:3] == (1, True)


def test_fog_hides_far_tiles_but_not_the_exit():
    tiles = MazeRaceEnv(level("######", "S....E", "######", header="fog: 2")).reset()[0][0]
    assert tiles[1].tolist() == [0, 0, 0, UNSEEN, UNSEEN, EXIT]


def test_pictures_show_the_race_moving():
    env = MazeRaceEnv(render_mode="rgb_array")
    env.reset(seed=1)
    before = env.render()
    env.step(EAST)
    assert before.shape == (360, 640, 3)
    assert (env.render() != before).any()


def test_a_function_may_be_the_rival():
    def righty(senses):
        return next(way for way in ("right", "forward", "left", "back") if senses.open[way])

    env = gymnasium.make("game.env:MazeRace-v0", walker=righty)
    env.reset(seed=7)
    assert env.unwrapped.race.course.rivals[0].name == "righty"
