"""The campaign's clever levels need their ideas, and ordinary hands can carry those out."""

from collections import Counter
from random import Random

import pytest

from game.formats import level_files, load
from game.kernels.engines import fastest
from game.maze.level import THEMES
from game.modes.campaign import at_difficulty, is_puzzle
from game.modes.puzzle_solutions import HINTED_BLOCKS, hinted_play
from game.race.make_course import make_course
from game.race.race import Race
from game.race.solver.detours_by_tile import obvious_placings, ranked_tiles
from game.race.solver.level_grades import solve_course
from game.race.solver.plays import PlayFinder
from game.storage.bundled import CAMPAIGN
from tests.race.regular_player import RegularPlayer

LEVELS = {path.stem: load(path) for path in level_files(CAMPAIGN)}
CLEVER = [name for name in LEVELS if name[2].isalpha()]
PUZZLES = [name for name, level in LEVELS.items() if is_puzzle(level)]
RACES = 10
LEAST_BAIT = 6  # Steps.

every_clever_level = pytest.mark.parametrize("name", CLEVER)


def course_of(name, difficulty):
    return make_course(at_difficulty(LEVELS[name], difficulty), difficulty, engine=fastest())


def regular_wins(course, play):
    return sum(bool(RegularPlayer(course, play, Random(seed)).race_to_the_end().state.winners) for seed in range(RACES))


def test_each_world_has_four():
    assert Counter(LEVELS[name].theme for name in CLEVER) == dict.fromkeys(THEMES, 4)


@every_clever_level
def test_a_level_is_proven_clever_with_at_most_three_tiles_a_block(name):
    level, solution = LEVELS[name], solve_course(course_of(name, "normal"))
    assert (solution.grade, solution.proven) == ("clever", True)
    assert len(solution.cheapest.blocks) == level.blocks
    assert set(HINTED_BLOCKS[level.title]) <= set(solution.winning_tiles)
    assert len(solution.winning_tiles) <= 3 * level.blocks


@every_clever_level
def test_the_biggest_number_is_tempting(name):
    course = course_of(name, "normal")
    ((_, bait),) = ranked_tiles(course, most=1)
    assert bait.rank[1] >= sum(len(rival.route) for rival in course.rivals) + LEAST_BAIT


@every_clever_level
def test_a_regular_player_carries_out_the_solution_at_easy(name):
    course = course_of(name, "easy")
    assert regular_wins(course, hinted_play(course)) >= 0.8 * RACES


@every_clever_level
def test_a_regular_player_who_takes_the_bait_mostly_loses_even_at_easy(name):
    course = course_of(name, "easy")
    finder = PlayFinder(course)
    for blocks in obvious_placings(course, lambda: None):
        if finder.any_win(blocks):
            assert regular_wins(course, finder.roomiest(blocks)) < RACES / 2


def test_the_regular_player_is_late_by_a_reaction_and_sometimes_slips():
    course = course_of("32a-the-snow-globe", "easy")
    play = hinted_play(course)
    lost = [RegularPlayer(course, play, Random(seed)).race_to_the_end().tick - play.finish for seed in range(30)]
    assert 30 <= min(lost) <= 48 < max(lost)


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("difficulty", ["easy", "expert"])
def test_the_solution_to_watch_wins(name, difficulty):
    course = course_of(name, difficulty)
    play, race = hinted_play(course), Race(course)
    race.set_blocks([play.blocks])
    assert race.run(play.script()).winners
