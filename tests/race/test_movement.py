from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maze.grid import EAST, NORTH, SOUTH, WEST
from game.maze.tiles import WALL
from game.race.make_course import make_course
from game.race.race import Race
from game.race.replay import ReplayOutcome
from game.race.rules.command import NOTHING, Command, tick_by_tick
from game.race.rules.state import Happening
from tests.race.tracks import furnished, race_on, where

SLOW = "pace: 50"
CORRIDOR = "#" * 32, "S" + "." * 30 + "E", "#" * 32
SIDE_TURNING = "########", "S......#", "####.###", "####.###", "####E###"


def press(*headings):
    return [Command(headings, headings[:1])]


@pytest.mark.parametrize("ticks", range(1, 20))
def test_a_short_press_moves_exactly_one_tile(ticks):
    race = race_on(*CORRIDOR)
    race.step(press(EAST), ticks)
    race.step([NOTHING], 60)
    assert where(race) == (1, 1)


def test_holding_never_stands_still():
    race = race_on(*CORRIDOR)
    race.step(press(EAST), 20 + 15 * 9)
    assert where(race) == (1, 10)


def test_a_key_held_at_the_signal_runs_at_full_speed():
    race = race_on(*CORRIDOR)
    race.step([Command((EAST,))], 15 * 8)
    assert where(race) == (1, 8)


@pytest.mark.parametrize("early", [1, 5, 14, 20, 45])
def test_a_turn_pressed_early_is_taken_at_the_next_opening_without_delay(early):
    race = race_on(*SIDE_TURNING)
    race.step([Command((EAST,))], 4 * 15 - early)
    race.step(press(SOUTH, EAST), 1000)
    assert race.result.winners
    assert race.tick == race.course.best.ticks


def test_reversing_is_instant_in_the_middle_of_a_tile():
    race = race_on(*CORRIDOR)
    race.step([Command((EAST,))], 2 * 15 + 4)
    race.step(press(WEST, EAST), 4 + 15)
    assert where(race) == (1, 1)


def test_quick_taps_into_an_alcove_and_back_take_its_gem():
    race = race_on("#####", "S...E", "#*###", "#####", header=SLOW)
    race.step([Command(pressed=(EAST, SOUTH, NORTH))], 100)
    assert (where(race), race.players[0].gems) == ((1, 1), 1)


def test_leaning_on_a_wall_bumps_once():
    race = race_on(*CORRIDOR)
    assert [event[0] for event in race.step(press(NORTH), 200) if event[0] != Happening.ROBOT_STEP] == [Happening.BUMP]


headings = st.lists(st.integers(0, 3), unique=True, max_size=3).map(tuple)
scripts = st.lists(st.tuples(st.builds(Command, headings, headings, st.just(False)), st.integers(1, 40)), max_size=40)


@given(scripts, st.integers(0, 30))
def test_a_long_step_is_the_same_as_many_short_ones(script, seed):
    course = make_course(furnished(seed, keys=1))
    leaping, ticking, commands = Race(course), Race(course), tick_by_tick(script)
    leaps = [event for command, ticks in script for event in leaping.step([command], ticks)]
    ticks = [event for _ in range(sum(ticks for _, ticks in script)) for event in ticking.step([next(commands)])]
    assert leaps == ticks
    assert ReplayOutcome.of(leaping) == ReplayOutcome.of(ticking)


@given(scripts, st.integers(0, 30))
def test_no_input_goes_through_a_wall_or_beats_eight_tiles_a_second(script, seed):
    race = Race(make_course(furnished(seed)))
    race.run(script)
    maze, path = race.course.maze, race.paths[0]
    assert WALL not in [maze.cells[cell] for cell in path]
    assert {after - before for before, after in pairwise(path)} <= set(maze.offsets)
    assert race.players[0].steps * 15 <= race.tick
