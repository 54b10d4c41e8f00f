import pytest

from game.formats import level_files, load
from game.modes.campaign import Campaign, Lock, at_difficulty, hint_after
from game.race.course.difficulty import DIFFICULTIES
from game.race.make_course import make_course
from game.race.medals import MEDALS
from game.storage.bundled import CAMPAIGN

campaign = Campaign([load(path) for path in level_files(CAMPAIGN)])
GARDEN_BOSS, FIRST_OF_TOMB, ARCHITECT = 15, 16, 26


def holding(indices, medals=("win",)):
    return [medals if index in indices else () for index in range(64)]


def open_levels(held):
    return [index for index in range(64) if not campaign.lock(index, held)]


def test_at_first_the_garden_is_open_but_for_its_boss():
    assert open_levels(holding([])) == list(range(GARDEN_BOSS))


def test_eight_wins_open_a_boss():
    assert campaign.lock(GARDEN_BOSS, holding(range(7))) == Lock(wins=1)
    assert not campaign.lock(GARDEN_BOSS, holding(range(8)))


def test_medals_open_a_world():
    assert campaign.lock(FIRST_OF_TOMB, holding(range(12))) == Lock(medals=2)
    assert open_levels(holding(range(7), MEDALS[:2])) == [*range(15), *range(16, 31)]


def test_a_level_that_is_won_stays_open_in_a_shut_world():
    assert open_levels(holding([62, 63])) == [*range(15), 62, 63]


def test_two_medals_a_level_lead_through_the_whole_campaign_in_order():
    for index in range(64):
        assert campaign.to_resume(holding(range(index), MEDALS[:2])) == index


def test_calls_are_off_until_one_has_been_made():
    def taking(held):
        return [index for index in range(64) if campaign.takes_calls(index, held)]

    assert taking(holding([])) == [ARCHITECT]
    assert taking(holding([ARCHITECT])) == list(range(ARCHITECT, 64))


def test_only_a_puzzle_keeps_its_hint_back():
    race, puzzle = campaign.levels[0], campaign.levels[2]
    assert [hint_after(losses, puzzle) for losses in range(3)] == ["", "", puzzle.hint]
    assert hint_after(0, race) == race.hint


@pytest.mark.parametrize("index", [0, 2])
def test_each_difficulty_gives_less_time_than_the_last(index):
    deadlines = [make_course(at_difficulty(campaign.levels[index], each), each).deadline for each in DIFFICULTIES]
    assert deadlines == sorted(set(deadlines), reverse=True)
