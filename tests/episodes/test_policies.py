"""A user's policy as the player: in the API, in `race` and in `play`."""

import runpy

import numpy as np
import pytest

import game
from game.env import MazeRaceEnv
from game.episodes.policies import Policy, rehearse
from game.race.make_course import make_course
from game.race.race import Race
from tests.race.tracks import level

POLICIES = """
import random

import numpy as np


class LeftHand:
    view = 1
    heading = 0

    def move(self, observation, info):
        assert observation.shape == (3, 3, 3)
        print("thinking")
        ways = [(self.heading + turn) % 4 for turn in (3, 0, 1, 2)]
        self.heading = next(way for way in ways if info["action_mask"][way])
        return np.int64(self.heading)


class Setter(LeftHand):
    def move(self, observation, info):
        tiles = np.flatnonzero(info["action_mask"][6:])
        return 6 + tiles[-1] if len(tiles) else super().move(observation, info)


def crashes(observation, info):
    return 1 // 0


def stuck(observation, info):
    while True:
        pass


def chats(observation, info):
    return "east"


def overreaches(observation, info):
    return 5
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "policies.py"
    path.write_text(POLICIES)
    return path


def test_the_environment_the_api_and_race_count_the_same_wins(mazerace, file):
    kind, env, wins = runpy.run_path(str(file))["LeftHand"], MazeRaceEnv(view=1, action_mask=True), 0
    for number in range(40):
        (observation, info), policy, over = env.reset(seed=None if number else 3), kind(), False
        while not over:
            observation, reward, over, _, info = env.step(policy.move(observation, info))
        wins += reward > 0
    assert 0 < wins < 40
    assert game.run_races(40, bot=kind, difficulty="easy", seed=3).player_wins == wins
    mazerace("--version")  # Takes what has been printed so far.
    row = mazerace("race", "-n", 40, "--bot", f"{file}:LeftHand", "--difficulty", "easy", "--seed", 3, "--json").json
    assert (row["player_wins"], row["bot"]) == (wins, "LeftHand")


@pytest.mark.parametrize("name", ["LeftHand", "Setter"])
def test_play_shows_the_race_that_the_environment_gives_and_records_it(mazerace, file, tmp_path, name):
    env, policy = MazeRaceEnv(view=1, action_mask=True, blocks=1), runpy.run_path(str(file))[name]()
    (observation, info), over = env.reset(seed=2), False
    while not over:
        observation, _, over, _, info = env.step(policy.move(observation, info))
    mazerace("--version")
    options = "--seed", 2, "--blocks", 1, "--difficulty", "easy", "--record", tmp_path / "race.replay"
    row = mazerace("play", "--headless", "--json", "--bot", f"{file}:{name}", *options).json
    assert (row["ticks"], row["ending"], len(row["blocks"])) == (env.race.tick, info["ending"], name == "Setter")
    assert mazerace("replay", "--verify", tmp_path / "race.replay").status == 0


@pytest.mark.parametrize("rival", ["right-hand", "twins", "shortest", "random"])
@pytest.mark.parametrize("given", [None, [(4, 3)]])
def test_any_actions_at_all_are_repeated_tick_for_tick(rival, given):
    rows = "#######", "#.~*..#", "#.###.#", "#.###k#", "S.....E", "#######"
    course = make_course(level(*rows, header=f"rival: {rival}").with_rules(3, 2), seed=5)
    for seed in range(15):
        chance, places = np.random.default_rng(seed), []

        def wander(observation, info, chance=chance, places=places):
            places.append(tuple(np.argwhere(observation[1])[0]))
            odds = info["action_mask"] + 0.02
            odds[4] = 0.01
            return chance.choice(len(odds), p=odds / odds.sum())

        blocks, script = rehearse(Policy("wander", wander), course, given)
        race, repeated = Race(course), []
        race.set_blocks([blocks])
        for command, ticks in script:
            assert not race.result
            repeated.append(course.maze.position(race.players[0].cell))
            race.step([command], ticks)
        assert race.result
        assert repeated == places[len(blocks) - len(given or ()) :]


@pytest.mark.parametrize("command", [["race"], ["play", "--headless", "--seed", 1]])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("crashes", "1 // 0"),
        ("stuck", "time limit"),
        ("chats", "'east'"),
        ("overreaches", "0 to 4"),
        ("nobody", "no class"),
    ],
)
def test_a_faulty_policy_is_bad_input(mazerace, file, monkeypatch, command, name, cause):
    monkeypatch.setenv("MAZERACE_MOVE_SECONDS", "0.2")
    ran = mazerace(*command, "--bot", f"{file}:{name}")
    assert ran.status == 2
    assert cause in ran.err
