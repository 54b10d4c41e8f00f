from datetime import timedelta
from hashlib import sha256
from itertools import chain, combinations, pairwise

import numpy as np
import pytest

from game.kernels.engines import fastest
from game.maze.tiles import MIRROR
from game.modes.detour_chapters import CHAPTERS, FIRST_GRADED_DAY, WEEK
from game.modes.detour_puzzles import deal_puzzle, greedy_steps
from game.race.make_course import make_course
from game.race.plan.where_blocks_may_stand import check_blocks, free_tiles, prospect, tiles_on_routes
from game.race.solver.longest_detour import longest_detour
from game.storage.detour_book import read_book
from game.storage.saves.records import fingerprint
from tests.race.tracks import level

BOOK = read_book()


def greed_in(entry, grade):
    """Check the puzzle against its grade. Returns greed's share of the best gain, and its medals."""
    puzzle = entry.puzzle
    course, best = puzzle.course, puzzle.solution
    check_blocks(course, best.blocks)
    assert (course.blocks, MIRROR in course.maze.cells, len(course.rivals) == 2) == grade.setting
    assert [puzzle.medals_for(steps) for steps in (best.steps, *puzzle.targets)] == [0, 1, 2, 3]
    greedy = greedy_steps(course)
    return (greedy - best.steps) / (best.best_steps - best.steps), puzzle.medals_for(greedy)


@pytest.mark.parametrize("number", range(len(CHAPTERS)))
def test_greed_does_ever_worse_and_from_the_third_chapter_earns_at_most_one_medal(number):
    shares, medals = zip(*(greed_in(entry, CHAPTERS[number]) for entry in BOOK.chapters[number]), strict=True)
    assert list(shares) == sorted(shares, reverse=True)
    assert max(medals) <= max(3 - number, 1)


def test_greed_goes_on_when_only_one_twin_is_delayed():
    twins = make_course(
        level("#######", "#.....#", "S.....E", "#.....#", "#######", header="format: 2\nrival: twins\nblocks: 2")
    )
    alone = [prospect(twins, (), tile) for tile in tiles_on_routes(prospect(twins, ()))]
    assert max(each.steps for each in alone) == prospect(twins, ()).steps < greedy_steps(twins)


@pytest.mark.parametrize("week", [0, 51, 103, 104])
def test_the_daily_gets_harder_from_monday_to_sunday(week):
    days = [FIRST_GRADED_DAY + timedelta(7 * week + day) for day in range(7)]
    shares = [greed_in(BOOK.daily(day), WEEK[day.weekday()])[0] for day in days]
    assert days[0].weekday() == 0
    assert all(today > tomorrow for today, tomorrow in pairwise([1, *shares]))


def test_no_placing_beats_a_lone_robots_stored_answer():
    for entry in chain(*BOOK.chapters[:4], *(days[:2] for days in BOOK.week[:5])):
        found = longest_detour(make_course(entry.level, engine=fastest()), len(entry.blocks))
        assert (found.best_steps, len(found.blocks)) == (entry.puzzle.solution.best_steps, len(entry.blocks))


@pytest.mark.parametrize("entry", [BOOK.chapters[4][0], BOOK.chapters[5][-1]])
def test_no_placing_that_keeps_one_of_the_twins_answers_blocks_beats_it(entry):
    course, best = entry.puzzle
    tiles = [tile for tile in map(tuple, np.argwhere(free_tiles(course.maze)).tolist()) if tile != entry.blocks[0]]
    outlooks = (prospect(course, [entry.blocks[0], *pair]) for pair in combinations(tiles, 2))
    assert max(each.steps for each in outlooks if each.steps >= best.best_steps and not each.refusal) == best.best_steps


def test_released_puzzles_never_change_and_no_two_are_alike():
    graded = [fingerprint(entry.level) for entry in chain(*BOOK.chapters, *BOOK.week)]
    assert len(set(graded)) == len(graded)
    assert sha256("".join(graded).encode()).hexdigest()[:16] == "ad756d67ca1193c4"
    dealt = [deal_puzzle(seed) for seed in (1, 2, 1020270103)]
    assert [(fingerprint(each.course.level), each.targets) for each in dealt] == [
        ("b3178756a6a5362c5407", [51, 63, 69]),
        ("da01432d348cfad4e100", [44, 54, 60]),
        ("34508cabc5b43232e905", [52, 66, 74]),
    ]
