"""One map, which robots, screen and observation all follow; and races that can be copied."""

import copy
import pickle
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game import run_races
from game.env import MazeRaceEnv
from game.maze.generate.recipes import Recipe
from game.maze.grid import WEST
from game.maze.level import Level
from game.maze.tiles import FLOOR, WALL
from game.maze.walkers.kinds import WALKERS
from game.race.bots import human, raced
from game.race.human_model import Dice
from game.race.make_course import make_course
from game.race.race import Race
from game.race.rules.command import NOTHING, Command
from game.race.streams.courses import Courses
from game.race.streams.maze_filter import CLASSIC, race_mazes
from game.ui.layout import TOP_BAR
from game.user_code.python_walker import as_walker
from tests.race.tracks import level

RING = "#########", "S.......#", "#.#####.#", "#.......E", "#########"


def explorer(senses):
    return min((way for way in ("right", "forward", "left", "back") if senses.open[way]), key=senses.visits.get)


def visited(race):
    return {race.course.maze.position(cell) for cell in race.robot_paths[0]}


@pytest.mark.parametrize("walker", [*WALKERS, as_walker(explorer)])
def test_every_walker_goes_round_a_wall_that_appears_in_its_way(walker):
    course = make_course(level(*RING, header="pace: 9"), "normal", walker, seed=1)
    plain, changed = Race(course), Race(course)
    plain.run([])
    wall = (3, 5) if (3, 5) in visited(plain) else (1, 5)
    assert wall in visited(plain)
    changed.step([NOTHING], 30)
    changed.set_tile(wall, WALL)
    due = changed.deadline
    assert changed.run([]).tick == due
    assert wall not in visited(changed)
    assert (3, 8) in visited(changed)


def test_the_screen_and_the_observation_follow_a_wall_that_changes():
    envs = [MazeRaceEnv(level(*RING, header="pace: 2"), render_mode="rgb_array") for _ in range(2)]
    for env in envs:
        env.reset(seed=0)
        env.render()
    envs[1].race.set_tile((3, 5), WALL)
    plain, changed = (env.step(WEST)[0] for env in envs)
    assert np.argwhere(plain != changed).tolist() == [[0, 3, 5]]
    ys, xs = np.nonzero((envs[0].render() != envs[1].render())[TOP_BAR.bottom :].any(axis=2))
    assert len(ys) > 24 * 24 / 2
    assert max(np.ptp(ys), np.ptp(xs)) < 3 * 24, "only that tile and its neighbours' edges"
    robot_rows = set()
    while not (step := envs[1].step(WEST))[2]:
        robot_rows.add(np.argwhere(step[0][2])[0, 0])
    assert robot_rows == {1, 2, 3}


@example(544472, "right-hand", FLOOR, 125)  # The wall under its hand goes, halfway round a corner.
@given(st.integers(0, 10**6), st.sampled_from(list(WALKERS)), st.sampled_from([FLOOR, WALL]), st.integers(0, 200))
def test_after_any_change_the_race_ends_when_it_says_it_will(seed, walker, tile, when):
    _, maze = next(race_mazes(seed))
    race, chance = Race(make_course(Level(maze), "easy", walker)), Random(seed)
    race.step([NOTHING], when)
    busy = {maze.position(cell) for racer in (*race.players, *race.robots) for cell in (racer.cell, racer.target)}
    for _ in range(3):
        if (spot := (chance.randint(1, 10), chance.randint(1, 10))) not in busy:
            race.set_tile(spot, tile)
    due, walked = race.deadline, len(race.robot_paths[0])
    assert race.run([]).tick == due
    assert WALL not in [race.cells[cell] for cell in race.robot_paths[0][walked:]]


def test_any_number_of_robots_race_and_the_first_out_wins():
    race = Race(make_course(level(*RING, header="rival: twins\nspeed: 8")))
    assert race.run([]).tick == 10 * 15
    assert race.robot_paths[0] != race.robot_paths[1]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda race: pickle.loads(pickle.dumps(race))])
@pytest.mark.parametrize("walker", ["right-hand", "tremaux", "random", as_walker(explorer)])
def test_a_copy_of_a_race_goes_its_own_way(duplicate, walker):
    race = Race(make_course(Level(next(race_mazes(3))[1]), "easy", walker))
    race.step([Command(pressed=tuple(race.course.best.route[:-1]))], 40)
    twin, before = duplicate(race), race.tick
    assert twin.run([(Command(pressed=(race.course.best.route[-1],)), 1)]).winners
    assert (race.tick, race.result) == (before, None)
    assert not race.run([]).winners


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        (CLASSIC, {}),
        (Recipe(9, 20, 0.2), {}),
        (level("S.~.#", "#.*.#", "#k..E", "#####"), {}),
        (CLASSIC, {"walker": "random"}),
        (CLASSIC, {"walker": "shortest", "speed": 4.5}),
        (Recipe(kind="prim"), {"walker": "tremaux", "speed": 9}),
        (Recipe(10, 14, kind="rooms"), {"walker": "left-hand"}),
    ],
)
def test_a_series_in_kernels_has_the_results_of_single_races(source, rules):
    courses, dice = Courses(source, "hard", rules.get("walker"), 5, rules.get("speed")), Dice(Random(5))
    races = [raced(course := next(courses), human(course, dice.chance), dice) for _ in range(150)]
    wins = np.cumsum([bool(race.result.winners) for race in races])
    assert 0 < wins[-1] < len(races)
    for count in (1, 7, 40, 150):
        assert run_races(count, source, difficulty="hard", seed=5, **rules).player_wins == wins[count - 1]
    notices = {race.course.notice for race in races} - {""}
    assert set(run_races(150, source, difficulty="hard", seed=5, **rules).notices) == notices


@pytest.mark.parametrize("rival", ["twins", "tremaux", "random", "right-hand"])
def test_a_retry_does_not_walk_the_head_start_again_and_is_the_same_race(rival):
    course = make_course(Level(Recipe(41, 41, kind="prim").maze(3), rival=rival), "expert")
    assert course.pace.head_start
    first, again = Race(course), Race(replace(course, engine=None))
    assert (first.run([]), first.robot_paths) == (again.run([]), again.robot_paths)
    easier = make_course(course.level, "hard")
    assert Race(easier).run([]).tick == easier.deadline != course.deadline
